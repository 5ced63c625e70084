"""A judge's sizes, saved as `judge.json`."""

from dataclasses import asdict, dataclass
from pathlib import Path

from phrasemill_core.model_folder import read_json, write_json

JUDGE_SETTINGS = "judge.json"
JUDGE_WEIGHTS = "judge.safetensors"
JUDGE_TOKENIZER = "judge-tokenizer.json"
JUDGE_FILES = (JUDGE_SETTINGS, JUDGE_WEIGHTS, JUDGE_TOKENIZER)
# A token is in a stretch of rank 1, 2 or 3, or in none.
RANKS = 4
# The most tokens that the judge reads at once.
WINDOW = 96


@dataclass(frozen=True)
class JudgeSettings:
    pieces: int
    width: int
    head_size: int
    epsilon: float
    # Each layer's attention heads and inner size.
    layers: list[tuple[int, int]]

    @classmethod
    def load(cls, folder: Path) -> "JudgeSettings":
        saved = read_json(folder / JUDGE_SETTINGS)
        # Older judges have a scale of confidence, which the appraisal has replaced.
        saved.pop("calibration", None)
        return cls(**saved)

    def save(self, folder: Path) -> None:
        write_json(folder / JUDGE_SETTINGS, asdict(self))


def has_judge(folder: Path) -> bool:
    return (folder / JUDGE_SETTINGS).is_file()
