"""The network's sizes, saved with it, and the presets that a run starts from."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path

from phrasemill_core.model_folder import SETTINGS, read_json, write_json


@dataclass(frozen=True)
class Settings:
    # The encoder knows `input_words`; the softmax spans the commonest `output_words` of them.
    input_words: int
    output_words: int
    embedding: int
    encoder: int
    encoder_layers: int
    decoder: int
    decoder_layers: int
    attention: int
    language_model: int
    dropout: float

    @classmethod
    def load(cls, folder: Path) -> "Settings":
        saved = read_json(folder / SETTINGS)
        return cls(**{field.name: saved[field.name] for field in fields(cls)})

    def save(self, folder: Path) -> None:
        write_json(folder / SETTINGS, asdict(self), indent=2)


@dataclass(frozen=True)
class Preset:
    settings: Settings
    epochs: int
    batch_size: int
    learning_rate: float
    loss_weights: dict[str, float]


PRESETS = {
    "small": Preset(
        Settings(
            input_words=20_000,
            output_words=4_000,
            embedding=64,
            encoder=128,
            encoder_layers=2,
            decoder=96,
            decoder_layers=1,
            attention=64,
            language_model=128,
            dropout=0.1,
        ),
        epochs=3,
        batch_size=64,
        learning_rate=3e-3,
        loss_weights={"reconstruction": 1.0, "prior": 0.1, "topic": 1.0, "length": 0.1},
    ),
    "paper": Preset(
        Settings(
            input_words=15_000,
            output_words=15_000,
            embedding=100,
            encoder=300,
            encoder_layers=2,
            decoder=300,
            decoder_layers=2,
            attention=300,
            language_model=300,
            dropout=0.0,
        ),
        epochs=5,
        batch_size=128,
        learning_rate=3e-4,
        loss_weights={"reconstruction": 1.0, "prior": 0.1, "topic": 1.0, "length": 0.01},
    ),
}
