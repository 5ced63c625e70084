"""What a user may set of a generator's training."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from phrasemill_core.columns import Column
from phrasemill_core.model_folder import read_manifest


@dataclass(frozen=True)
class GeneratorOptions:
    language: str = "en"
    list_columns: list[str] = field(default_factory=list)
    autoregressive: bool = True
    states: int = 32
    ties: int = 1
    select_content: bool = False
    epochs: int | None = None
    dropout: float = 0.1
    seed: int = 0
    device: str = "cpu"
    start_from: Path | None = None
    # How many sentences of the copy each learned one keeps as its evidence.
    quoted: int = 2
    # From the `templates.yaml` and the settings of the model to start from.
    locale: str = ""
    declared: Sequence[Column] = ()
    table_settings: Mapping[str, Any] = field(default_factory=dict)

    def identity(self) -> str:
        """Equal for two runs that learn the same, wherever they run."""
        start = self.start_from and read_manifest(self.start_from, verify=False).version
        return f"{replace(self, device='', start_from=None)}{start}"
