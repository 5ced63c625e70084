"""Where the models that ship with Phrasemill are."""

from pathlib import Path

from phrasemill_core.compression.judge_settings import JUDGE_SETTINGS, has_judge
from phrasemill_core.model_folder import Manifest

# The store's place in a wheel, beside the packages.
INSTALLED_STORE = "phrasemill/model_store"


def bundled_store() -> Path:
    """Inside the wheel, or at the top of a checkout."""
    packages = Path(__file__).parents[1]
    in_wheel = packages / INSTALLED_STORE
    return in_wheel if in_wheel.is_dir() else packages.parent / "model_store"


def bundled_compressor() -> Path:
    return bundled_store() / "news"


def borrows_judge(manifest: Manifest) -> bool:
    """A compressor that has no judge of its own is served with the bundled one."""
    return manifest.kind == "compressor" and JUDGE_SETTINGS not in manifest.checksums


def judge_folder(compressor: Path) -> Path:
    return compressor if has_judge(compressor) else bundled_compressor()
