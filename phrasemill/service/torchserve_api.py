"""The two calls of TorchServe's gRPC API that we make, without its generated code."""

import json
from typing import Any

import grpc
from google.protobuf.wrappers_pb2 import BytesValue

from phrasemill.service.torchserve_process import MAX_FRAME_BYTES

PREDICT = "/org.pytorch.serve.grpc.inference.InferenceAPIsService/Predictions"
DESCRIBE = "/org.pytorch.serve.grpc.management.ManagementAPIsService/DescribeModel"
ARCHIVE = "store"

_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_FRAME_BYTES),
    ("grpc.enable_http_proxy", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 100),
)


class TorchServeApi:
    def __init__(self, inference_address: str, management_address: str) -> None:
        self._channels = [
            grpc.aio.insecure_channel(address, _OPTIONS)
            for address in (inference_address, management_address)
        ]
        # Each reply is a single field numbered 1, which is what a BytesValue is.
        self._predict: Any = self._channels[0].unary_unary(PREDICT, None, BytesValue.FromString)
        self._describe: Any = self._channels[1].unary_unary(DESCRIBE, None, BytesValue.FromString)

    async def until_listening(self) -> None:
        for channel in self._channels:
            await channel.channel_ready()

    async def predict(self, model_index: int, frame: bytes) -> bytes:
        request = prediction_request(ARCHIVE, str(model_index), frame)
        return bytes((await self._predict(request)).value)

    async def ready_workers(self, timeout: float) -> set[int]:
        """The process ids of the workers that have loaded the models."""
        reply = await self._describe(_field(1, ARCHIVE.encode()), timeout=timeout)
        workers = json.loads(reply.value)[0]["workers"]
        return {worker["pid"] for worker in workers if worker["status"] == "READY"}

    async def close(self) -> None:
        for channel in self._channels:
            await channel.close()


def prediction_request(model: str, name: str, content: bytes) -> bytes:
    """`string model_name = 1`, and one entry of `map<string, bytes> input = 3`."""
    return _field(1, model.encode()) + _field(3, _field(1, name.encode()) + _field(2, content))


def _field(number: int, content: bytes) -> bytes:
    """A length-delimited protobuf field: a BytesValue's, under another number."""
    return bytes([number << 3 | 2]) + (BytesValue(value=content).SerializeToString()[1:] or b"\0")
