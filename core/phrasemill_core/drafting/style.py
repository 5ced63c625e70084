"""A language's stock sentences and word lists."""

from importlib.resources import files
from typing import Any

from phrasemill_core.exports.vocabulary import read_data

_PACKAGE = __name__.rpartition(".")[0]


class Style:
    def __init__(self, language: str) -> None:
        self.is_stocked = files(_PACKAGE).joinpath(f"{language}.yaml").is_file()
        self.is_english = language == "en"
        self._data = read_data(_PACKAGE, f"{language if self.is_stocked else 'any'}.yaml")

    def __getitem__(self, key: str) -> Any:
        return self._data.get(key, {})

    def spelled(self, text: str, locale: str) -> str:
        for word, spelling in (
            self["outside the US"].items() if locale not in ("en", "en_US") else ()
        ):
            text = text.replace(word, spelling)
        return text

    def words(self, *path: str) -> list[str]:
        """The list at a path of keys, or none."""
        entry = self._data
        for key in path:
            entry = entry.get(key, {})
        return entry.split(", ") if entry else []
