"""Mixed precision for training."""

import torch


def mixed_precision(device: torch.device, is_wanted: bool) -> torch.autocast:
    """A processor without bfloat16 trains in 32 bits, since its LSTM would fail."""
    is_able = device.type != "cpu" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=is_wanted and is_able)
