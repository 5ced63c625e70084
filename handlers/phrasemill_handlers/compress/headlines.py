"""A message's tokens with fewer articles or none, and in headline style with short forms too."""

from collections.abc import Collection, Sequence
from pathlib import Path

import yaml

from phrasemill_core.compression.tokens import Kind, Token, split_message
from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_handlers.compress.constraints import quoted_tokens

_OURS = Path(__file__).with_name("short_forms.yaml")
_ARTICLES = ("a", "an", "the")

Forms = dict[tuple[str, ...], str]


class Headlines:
    def __init__(self, bundle: Path) -> None:
        ours = yaml.safe_load(_OURS.read_bytes())
        self._forms = _by_words(ours["short_forms"]) | _by_words(_editors_forms(bundle))
        self._numbered = _by_words(ours["beside_a_number"])
        self._article_stays_before = frozenset(ours["article_stays_before"])
        self._longest = max(map(len, self._forms))

    def without_articles(self, tokens: Sequence[Token], pinned: Collection[int]) -> list[str]:
        spelled = [token.text for token in tokens]
        for index, token in enumerate(tokens[:-1]):
            if token.text.lower() not in _ARTICLES or index in pinned:
                continue
            after, before = tokens[index + 1], tokens[max(0, index - 2) : index]
            # "The Hague", "vitamin A".
            is_name = token.text.istitle() and bool(before) and before[-1].kind == Kind.WORD
            is_rate = token.text.lower() != "the" and any(one.text[-1].isdigit() for one in before)
            stays = after.kind == Kind.MARK or after.text.lower() in self._article_stays_before
            if not (is_name or is_rate or stays):
                spelled[index] = ""
        return spelled

    def spare_articles(self, tokens: Sequence[Token], pinned: Collection[int]) -> list[int]:
        """Those that even a sentence can do without, outside quotations and titles: first any that
        opens one, and then each "the". Elsewhere "a" is often missed."""
        spelled, quoted = self.without_articles(tokens, pinned), quoted_tokens(tokens)
        articles = [at for at, word in enumerate(spelled) if not word and at not in quoted]
        opening = {
            at
            for at in articles
            if not at or tokens[at].space == "\n" or tokens[at - 1].text in ".!?"
        }
        spare = [at for at in articles if at in opening or tokens[at].text.lower() == "the"]
        return sorted(spare, key=lambda at: at not in opening)

    def shortened(
        self, tokens: Sequence[Token], pinned: Collection[int]
    ) -> tuple[list[str], list[int]]:
        """Also gives the gaps inside phrases that became one word, where no cut may fall."""
        spelled = self.without_articles(tokens, pinned)
        inner_gaps: list[int] = []
        words = [
            "" if index in pinned else token.text.lower() for index, token in enumerate(tokens)
        ]
        start = 0
        while start < len(tokens):
            end, form = self._form_at(words, start)
            if form:
                first = tokens[start].text
                form = form[0].upper() + form[1:] if first[0].isupper() else form
                spelled[start:end] = [form.upper() if first.isupper() else form] + [""] * (
                    end - start - 1
                )
                inner_gaps += range(start + 1, end)
            start = end
        return spelled, inner_gaps

    def _form_at(self, words: list[str], start: int) -> tuple[int, str]:
        """The end of the longest phrase that starts here and has a short form, and that form."""
        for end in range(min(len(words), start + self._longest), start, -1):
            phrase = tuple(words[start:end])
            if phrase in self._forms:
                return end, self._forms[phrase]
            around = words[max(0, start - 1) : end + 1]
            if phrase in self._numbered and any(word[:1].isdigit() for word in around):
                return end, self._numbered[phrase]
        return start + 1, ""


def _by_words(forms: dict[str, str]) -> Forms:
    return {
        tuple(token.text for token in split_message(phrase.lower()).tokens): form
        for phrase, form in forms.items()
    }


def _editors_forms(bundle: Path) -> dict[str, str]:
    path = bundle / EDITOR_FILE
    if not path.is_file():
        return {}
    try:
        # BaseLoader reads every value as text, so that "no" and "24" stay what was typed.
        forms = (yaml.load(path.read_bytes(), yaml.BaseLoader) or {}).get("short_forms") or {}
        return {phrase: form.strip() for phrase, form in forms.items() if phrase.strip()}
    except (yaml.YAMLError, AttributeError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise FailedPreconditionError(
            f"{place}: expected short_forms, and under it lines such as 'appointment: appt'",
            "BAD_TEMPLATES_FILE",
        ) from error
