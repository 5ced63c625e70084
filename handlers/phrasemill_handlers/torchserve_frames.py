"""The entry point of the .mar that `phrasemill serve` builds: every model, in frames.

TorchServe gives each archive its own workers, and each worker imports torch. With one archive for
the whole store, memory and the time to recover do not multiply by the number of models.
"""

import logging
from typing import Any

from phrasemill_handlers.served import ServedModels


class EntryPoint:
    def initialize(self, context: Any) -> None:
        self._models = ServedModels(**context.model_yaml_config["handler"])
        # The front logs and measures every call, and TorchServe's own lines cost throughput.
        logging.getLogger().setLevel(logging.WARNING)

    def handle(self, inputs: list[dict[str, bytearray]], context: Any) -> list[bytes]:
        """Each request has one input, a frame, whose name is the index of its model."""
        return [
            self._models.answer(int(index), bytes(frame))
            for request in inputs
            for index, frame in request.items()
        ]
