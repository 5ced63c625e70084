"""Starts a judge from a Hugging Face encoder of the BERT or RoBERTa family."""

import json

import torch
from tokenizers import Tokenizer

from phrasemill_core.compression.judge_settings import JudgeSettings
from phrasemill_core.compression.pieces import LONGEST_READING, PieceReader
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_training.judge.network import Judge

# RoBERTa's first two positions are for padding.
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
_LAYER_NAMES = {
    "query_key_value": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "attended": ("attention.output.dense",),
    "attention_norm": ("attention.output.LayerNorm",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
    "output_norm": ("output.LayerNorm",),
}


def pretrained_judge(name_or_folder: str) -> tuple[Judge, PieceReader]:
    from transformers import AutoModel, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name_or_folder)
        encoder = AutoModel.from_pretrained(name_or_folder, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise InvalidArgumentError(
            f"{name_or_folder} is no Hugging Face model that loads", field="encoder"
        ) from error
    config, theirs = encoder.config, encoder.float().state_dict()
    first = _FIRST_POSITION.get(config.model_type)
    if first is None or config.max_position_embeddings < first + LONGEST_READING:
        raise InvalidArgumentError(
            f"{name_or_folder} is a {config.model_type} model; a judge needs one of "
            f"{', '.join(_FIRST_POSITION)} that reads {LONGEST_READING} pieces",
            field="encoder",
        )
    table = theirs["embeddings.word_embeddings.weight"]
    heads = config.num_attention_heads
    judge = Judge(
        JudgeSettings(
            pieces=len(table),
            width=config.hidden_size,
            head_size=config.hidden_size // heads,
            epsilon=config.layer_norm_eps,
            layers=[(heads, config.intermediate_size)] * config.num_hidden_layers,
        )
    )
    # Rounded as a checkpoint rounds them.
    scales = (table.abs().amax(1, keepdim=True) / 127).clamp(min=1e-4).half().float()
    positions = theirs["embeddings.position_embeddings.weight"][first : first + LONGEST_READING]
    ours = {
        "pieces": (table / scales).round().clamp(-127, 127),
        "piece_scales": scales,
        "positions.weight": positions + theirs["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        ours[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
        for layer in range(config.num_hidden_layers):
            for name, sources in _LAYER_NAMES.items():
                parts = [theirs[f"encoder.layer.{layer}.{source}.{kind}"] for source in sources]
                ours[f"layers.{layer}.{name}.{kind}"] = torch.cat(parts)
    judge.load_state_dict(judge.state_dict() | ours)
    # Sentence encoders come set to pad and cut every text to one length.
    saved = json.loads(tokenizer.backend_tokenizer.to_str()) | {"padding": None, "truncation": None}
    return judge, PieceReader(Tokenizer.from_str(json.dumps(saved)))
