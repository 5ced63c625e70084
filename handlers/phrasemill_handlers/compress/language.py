"""Refuses text in another language, where the judge would cut a negation as soon as a filler."""

import re
from collections.abc import Container, Sequence

import pycld2

from phrasemill_core.compression.tokens import Kind, Token
from phrasemill_core.errors import InvalidArgumentError

# The detector errs on short texts full of names, so it is asked only where fewer words than this
# are known. English texts that it mistook had more, and foreign ones that it knew had fewer.
KNOWN_SHARE = 0.75
_UNKNOWN = "un"
_LETTERS = re.compile(r"[^\W\d_]+")


def check_language(tokens: Sequence[Token], known: Container[str], language: str) -> None:
    text = " ".join([token.text for token in tokens if token.kind == Kind.WORD])
    words = _LETTERS.findall(text)
    # A name is in no language, unless every word has a capital.
    common = [word for word in words if not word[0].isupper()] or words
    if sum(word.lower() in known for word in common) >= KNOWN_SHARE * len(common):
        return
    (name, code), (_, without_names) = _detect(words), _detect(common)
    if code not in (language, _UNKNOWN) and without_names != language:
        raise InvalidArgumentError(
            f"sentence reads as {name.replace('_', ' ').title()}, and this model's language is "
            f"{language}",
            "WRONG_LANGUAGE",
            field="sentence",
            language=code,
        )


def _detect(words: list[str]) -> tuple[str, str]:
    """The likeliest language's name and code."""
    name, code, *_ = pycld2.detect(" ".join(words), isPlainText=True, bestEffort=True)[2][0]
    return name, code
