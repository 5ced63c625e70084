"""Fills a template with values and finishes it: capitals, a/an, number and stops.

A copied value is never changed. The model's own words give way to it further than an editor's do.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.english import ABBREVIATIONS, indefinite_article, singular
from phrasemill_core.formats import Trained
from phrasemill_core.wording.lexicon import Lexicon, RecordType
from phrasemill_core.wording.parts import Part, Template
from phrasemill_core.wording.repertoire import Repertoire
from phrasemill_core.wording.tokens import SENTENCE_ENDS
from phrasemill_handlers.generate.counts import Edit
from phrasemill_handlers.generate.facts import ONE, Fact
from phrasemill_handlers.generate.mending import Frame
from phrasemill_handlers.generate.templates import capitalised

_LAST_WORD = re.compile(r"( [^\W\d_]+) $")
_FIRST_WORD = re.compile(r"[ -][^\W\d_]+")
_INNER_ARTICLE = re.compile(r"(?<= )an?(?= (\S+))")
_PLURAL_LABEL = re.compile(r" (?:in|for|on|of|the) ([a-z]+s) $")
_YEAR = re.compile(r"(?:19|20)\d\d")
_PAST_EVENT = re.compile(r"(?:ed|born|out|due) on $")


def _with_inner_articles(text: str) -> str:
    if " a" not in text:
        return text
    return _INNER_ARTICLE.sub(lambda match: indefinite_article(match.group(1)), text)


def _counted(kind: RecordType, lexicon: Lexicon) -> str:
    return "" if lexicon.type_index(kind.name) == lexicon.subject else kind.name


class _LearnedFrame(Frame):
    """Words that the model took from examples about other values."""

    def __init__(
        self, before: str, after: str, kind: RecordType, lexicon: Lexicon, nouns: Collection[str]
    ) -> None:
        grammar = lexicon.grammar
        super().__init__(before, after, _counted(kind, lexicon), grammar.is_english, nouns)
        # The type's labels, and other words that seldom follow any value but one of its own.
        own = (
            word[2:] for word, share in kind.neighbours.items() if word[0] == "_" and share > 0.7
        )
        self._labels = frozenset([*kind.labels, *(() if kind.is_list else own)]) - grammar.neutral
        # A word that the examples' values end in stood before these: "Delta Airlines flight".
        self._endings = self._labels - {one.rpartition(" ")[2].lower() for one in kind.examples}
        if last := _LAST_WORD.search(self.before):
            self._last = last[1]
            self.mends.append(self._one_opening)
        if (first := _FIRST_WORD.match(self.after)) and first[0][1:] not in grammar.neutral:
            self._first = first[0]
            self.mends.append(self._one_label)
        if grammar.is_english and _PAST_EVENT.search(self.before):
            self.mends.append(self._in_a_year)
        if grammar.is_english and kind.is_list and (label := _PLURAL_LABEL.search(self.before)):
            self._plural = label[1]
            self.mends.append(self._one_item)

    def _one_opening(self, value: str, _: bool) -> Iterable[Edit]:
        """For "near" and "near the river", but not "Near East Café"."""
        is_doubled = value.startswith(self._last[1:] + " ")
        return (Edit(-len(self._last) - 1, self._last, ""),) if is_doubled else ()

    def _one_label(self, value: str, _: bool) -> Iterable[Edit]:
        """The value may end in the next word, or in one for it: "vegan cuisine" food."""
        word, (rest, _space, last) = self._first[1:].lower(), value.rpartition(" ")
        is_label = word in self._labels and not any(map(str.isdigit, value))
        # "Hidden Costs costs $5" needs both.
        is_doubled = singular(last.lower() if is_label else last) == singular(word)
        if rest and (is_doubled or (is_label and last.lower() in self._endings)):
            return (Edit(0, self._first, ""),)
        return ()

    def _in_a_year(self, value: str, _: bool) -> Iterable[Edit]:
        return (Edit(-3, "on", "in"),) if _YEAR.fullmatch(value) else ()

    def _one_item(self, value: str, is_several: bool) -> Iterable[Edit]:
        edit = Edit(-len(self._plural) - 1, self._plural, singular(self._plural))
        return () if is_several else (edit,)


# The words before and after a slot, its type, and whether the model learned those words.
_FrameKey = tuple[str, str, int, bool]


def _frame_size(key: _FrameKey, _: Frame) -> int:
    return 2_000 + 4 * len(key[0] + key[1])


class Prose:
    def __init__(self, lexicon: Lexicon, trained: Trained | None) -> None:
        self._lexicon, self._is_english = lexicon, lexicon.grammar.is_english
        entries = trained.vocabulary.entries if trained else ()
        self._known_words = frozenset(word for name, word in entries if not name)
        self._trained = trained
        self._frames = SizedCache(self._new_frame, _frame_size, 4 * MEGABYTE)

    @cached_property
    def _own_parts(self) -> frozenset[Part]:
        repertoire = self._trained.repertoire if self._trained else Repertoire([], [], [])
        used = (each.parts for each in repertoire.sentences if each.status == "used")
        return frozenset(part for template in (*used, *repertoire.retired) for part in template)

    def write(self, template: Template, facts: Mapping[str, Fact]) -> list[str]:
        """Each part's text, with the space before it. A part may end up empty."""
        # A pattern's parts have no state.
        is_learned = all(part.state or part.type or part in self._own_parts for part in template)
        # Each part's words, and after them its value if it copies one.
        cells = [cell for part in template for cell in (part.text, "")]
        runs, places = [""], []
        for index, part in enumerate(template):
            runs[-1] += part.text
            if part.type and not part.value:
                runs.append("")
                places.append(index)
        for number, index in enumerate(places):
            fact = facts[template[index].type]
            frame = self._frames[runs[number], runs[number + 1], fact.type, is_learned]
            cells[2 * index + 1] = fact.text
            frame.mend(cells, 2 * index + 1, fact.text, fact.shape != ONE)
        texts = [words + value for words, value in zip(cells[::2], cells[1::2], strict=True)]
        self._finish(texts, template, is_learned)
        return texts

    def _new_frame(self, key: _FrameKey) -> Frame:
        before, after, kind, is_learned = key
        record_type = self._lexicon.types[kind]
        if is_learned:
            return _LearnedFrame(before, after, record_type, self._lexicon, self._known_words)
        return Frame(before, after, _counted(record_type, self._lexicon), self._is_english)

    def _finish(self, texts: list[str], template: Template, is_learned: bool) -> None:
        opens_sentence = True
        for index, part in enumerate(template):
            text, following = texts[index], template[index + 1 : index + 2]
            if text.endswith(" ") and following:
                # A dropped word left its space, which belongs before the next part.
                text, texts[index + 1] = text[:-1], " " + texts[index + 1].removeprefix(" ")
            if not part.type or part.value:
                if self._is_english and is_learned:
                    text = _with_inner_articles(text)
                has_article = text.endswith((" a", " an")) or text in (" A", " An")
                if self._is_english and has_article and following:
                    text = self._with_article(text, following[0], is_learned, opens_sentence)
                text = capitalised(text) if opens_sentence else text
            texts[index] = text
            opens_sentence = (opens_sentence and not text) or (
                not part.type
                and part.text[-1] in SENTENCE_ENDS
                and (is_learned or part.text[:-1].rpartition(" ")[2] not in ABBREVIATIONS)
            )

    @staticmethod
    def _with_article(text: str, following: Part, is_learned: bool, opens_sentence: bool) -> str:
        """Suits a last "a" to the next phrase. A copied value's frame has done so already."""
        is_open = following.value or (is_learned and not following.type)
        if not is_open or (text[1] == "A" and len(text) <= 3 and not opens_sentence):
            return text
        return text.rpartition(" ")[0] + " " + indefinite_article(following.text.lstrip())
