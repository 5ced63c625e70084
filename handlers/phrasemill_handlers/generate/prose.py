"""Fills a template with values and finishes it: lists, capitals, a/an, number and stops.

Only the template's own words are ever changed; a copied value never is.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache

from phrasemill_core.english import indefinite_article, plural, singular
from phrasemill_core.wording.grammar import ARTICLES, DETERMINERS
from phrasemill_core.wording.lexicon import Lexicon, RecordType
from phrasemill_core.wording.phrasebook import Template
from phrasemill_core.wording.tokens import SENTENCE_ENDS
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.templates import capitalised

_LAST_WORD = re.compile(r" ?(?:[^\W\d_]+|\S)$")
_FIRST_WORD = re.compile(r"[ -]?[^\W\d_]+|[ ]?\S")
_INNER_ARTICLE = re.compile(r"(?<= )an?(?= (\S+))")
_NUMBER_WITH_UNIT = re.compile(r"\d ?[^\W\d_]{1,6}$")
_PLURAL_LABEL = re.compile(r" (?:in|for|on|of|the) ([a-z]+s)$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_PAST_EVENT = re.compile(r"(?:ed|born|out|due) on$")
_THERE = re.compile(r"\b[Tt]here \w+$")
_SINGULAR_VERBS = {" are": " is", " were": " was"}


@lru_cache(maxsize=8192)
def _edges(text: str) -> tuple[str, str]:
    """A literal's first and last word, each with the space or hyphen before it."""
    first, last = _FIRST_WORD.match(text), _LAST_WORD.search(text)
    return first.group() if first else "", last.group() if last else ""


@lru_cache(maxsize=8192)
def _with_inner_articles(text: str) -> str:
    return _INNER_ARTICLE.sub(lambda match: indefinite_article(match.group(1)), text)


class Prose:
    def __init__(self, lexicon: Lexicon, known_words: Collection[str]) -> None:
        self._joints = lexicon.list_joints
        self._grammar = lexicon.grammar
        self._lists = {
            kind.name for kind in lexicon.types if kind.is_list and self._grammar.is_english
        }
        self._labels = {kind.name: self._trailing_words(kind) for kind in lexicon.types}
        self._known_words = frozenset(known_words)

    def write(self, template: Template, facts: Mapping[str, Fact]) -> list[str]:
        """Each part's text, with the space before it. A part may end up empty."""
        texts = [part.text for part in template]
        copied = [bool(part.type) and not part.value for part in template]
        for index, part in enumerate(template):
            if copied[index]:
                value = self._list(facts[part.type].items)
                texts[index] += value
                if index and not template[index - 1].type:
                    self._mend_before(texts, index, value)
                    if part.type in self._lists and len(facts[part.type].items) == 1:
                        self._name_one_item(texts, index)
                if index + 1 < len(texts) and not template[index + 1].type:
                    self._mend_after(texts, index, value, self._labels[part.type])
        opens_sentence = True
        is_english = self._grammar.is_english
        for index, text in enumerate(texts):
            if is_english and not copied[index]:
                text = _with_inner_articles(text)
                last = _edges(text)[1]
                if last in (" a", " an") or (opens_sentence and text in (" A", " An")):
                    following = next((later for later in texts[index + 1 :] if later), "")
                    text = text[: 1 - len(last)] + indefinite_article(following[:41].lstrip())
            if opens_sentence and text:
                text = text if copied[index] else capitalised(text)
                opens_sentence = False
            texts[index] = text
            part = template[index]
            opens_sentence = opens_sentence or (not part.type and part.text[-1] in SENTENCE_ENDS)
        return texts

    def _trailing_words(self, kind: RecordType) -> frozenset[str]:
        """The type's labels, and other words that seldom follow any value but one of its own."""
        own = (
            word[2:] for word, share in kind.neighbours.items() if word[0] == "_" and share > 0.7
        )
        return frozenset([*kind.labels, *(() if kind.is_list else own)]) - self._grammar.neutral

    def _list(self, items: list[str]) -> str:
        if len(items) == 1:
            return items[0]
        return ", ".join(items[:-1]) + self._joints[len(items) > 2] + items[-1]

    def _mend_before(self, texts: list[str], index: int, value: str) -> None:
        """Drops what the value brings itself: its article, its currency sign, its first word."""
        before = texts[index - 1]
        last = _edges(before)[1]
        word, opening = last.strip().lower(), value.partition(" ")[0].lower()
        if not word:
            return
        is_english = self._grammar.is_english
        doubles_article = is_english and word in ARTICLES and opening in ARTICLES and " " in value
        has_currency = (
            unicodedata.category(word[0]) == "Sc" and not value.replace(" ", "")[-1:].isdigit()
        )
        doubles_sign = unicodedata.category(word[0]) == "Sc" and not value[0].isdigit()
        if doubles_article or has_currency or doubles_sign or (word == opening and " " in value):
            texts[index - 1] = before.removesuffix(last)
            texts[index] = " " * last.startswith(" ") + value
        elif (
            is_english
            and last == " on"
            and _YEAR.fullmatch(value)
            and _PAST_EVENT.search("".join(texts[:index]))
        ):
            texts[index - 1] = before.removesuffix(last) + " in"
        elif value == "1" and last in _SINGULAR_VERBS and _THERE.search("".join(texts[:index])):
            texts[index - 1] = before.removesuffix(last) + _SINGULAR_VERBS[last]

    def _name_one_item(self, texts: list[str], index: int) -> None:
        """Turns "in sizes 38" into "in size 38"."""
        if match := _PLURAL_LABEL.search("".join(texts[max(0, index - 2) : index])):
            texts[index - 1] = texts[index - 1].removesuffix(match[1]) + singular(match[1])

    def _mend_after(self, texts: list[str], index: int, value: str, labels: frozenset[str]) -> None:
        """Drops a stop, word or unit that the value ends with, and makes a count agree."""
        after = texts[index + 1]
        first = _edges(after)[0]
        word = first.lstrip(" -").lower()
        if word == "." and value.rstrip("\"'”’")[-1:] in SENTENCE_ENDS:
            texts[index + 1] = after.removeprefix(first)
        elif not word or word in self._grammar.neutral:
            return
        elif self._ends_with(value, word) or self._has_own_label(value, word, labels):
            texts[index + 1] = after.removeprefix(first)
        elif self._grammar.is_english and first[0] == " " and value[-1].isdigit():
            self._agree(texts, index, value)

    def _has_own_label(self, value: str, word: str, labels: frozenset[str]) -> bool:
        """Whether the value ends in a noun that stands for the next word: "vegan cuisine" food."""
        last = value.rpartition(" ")[2].lower()
        return (
            " " in value and word in labels and last in labels and not any(map(str.isdigit, value))
        )

    def _ends_with(self, value: str, word: str) -> bool:
        if len(word) <= 3 and word.isalpha() and _NUMBER_WITH_UNIT.search(value):
            return True  # "2 lb" has its own unit, whatever the examples used.
        last = _edges(value[-40:])[1].strip().lower()
        return singular(last) == singular(word) and len(last) < len(value) and word not in "()\"'"

    def _agree(self, texts: list[str], index: int, value: str) -> None:
        """The count governs the last noun of the words after it: "1 double room"."""
        if not value.replace(".", "", 1).isdigit():
            return
        if index and _edges(texts[index - 1])[1].strip().lower() in DETERMINERS:
            return  # "a 2 bedroom flat"
        place, noun = None, ""
        for later in range(index + 1, min(index + 3, len(texts))):
            matches = list(re.finditer(r"\S+?(?=[\s.,;:!?]|$)", texts[later]))
            for match in matches:
                if not match.group().isalpha() or match.group() in self._grammar.neutral:
                    break
                place, noun = (later, match.span()), match.group()
                if singular(noun) != noun:
                    break
            else:
                if matches:
                    continue
            break
        wanted = singular(noun) if value == "1" else plural(noun)
        if place and (value == "1" or (singular(noun) == noun and wanted in self._known_words)):
            later, (start, end) = place
            texts[later] = texts[later][:start] + wanted + texts[later][end:]
