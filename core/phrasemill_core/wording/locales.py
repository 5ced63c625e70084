"""The formats of a model whose editor names no locale."""

from phrasemill_core.columns import Formats
from phrasemill_core.wording.grammar import grammar_of


def default_formats(language: str) -> Formats:
    try:
        return Formats(language)
    except ValueError:
        return Formats("en_US" if grammar_of(language, (), ()).is_english else "root")
