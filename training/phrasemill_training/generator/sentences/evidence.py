"""Counts how the examples say each record, and judges a wording by those counts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from phrasemill_core.wording.alignment import Values
from phrasemill_core.wording.grammar import PREPOSITIONS
from phrasemill_core.wording.lexicon import SHAPES, Lexicon, shape_of, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.columns.echoes import echoes
from phrasemill_training.generator.sentences.labels import NEARLY_ALWAYS, Doubt, Labels
from phrasemill_training.generator.sentences.mentions import (
    AS_KIND,
    HAS,
    IN_KIND,
    IS,
    ON_NOUN,
    Mention,
)
from phrasemill_training.generator.sentences.statements import Words, slot_types, word

# The share of a record's mentions that must be in the same words, with a label and with none; and
# that must also follow the same verb. Rarer wordings are often slips.
USUAL_LABELLED, USUAL_BARE, USUAL_SETTING = 0.02, 0.06, 0.01
# Beside the commonest form of a verb, as "is serve" is beside "serves".
USUAL_FORM = 0.2
# The share of an amount's mentions that must end with it, for a sentence to end there.
USUAL_ENDING = 0.1
# The examples that must call a thing by a column of many values, for any value to be used so.
NOUN_EXAMPLES = 8
# Of the uses of some words among columns with like values, the share that must be this column's.
OWN_SHARE = 0.75
# In nats: how unlikely it must be that the values stood in these words by chance.
SURPRISE = 7.0
# A value class is not put in words where it has less than this share of its expected uses.
SUITED = 0.4
# A record tells of a thing to come if few examples say it, and they hold most uses of "will".
FEW_EXAMPLES, MOST_USES = 0.3, 0.7
# "A lamp by {brand}" implies "It is by {brand}", and "a flight for {price}" nothing of the kind.
_PLACING = frozenset({"by", "from", "in", "near"})
_AMOUNT = re.compile(r"\W?\d")
_BOUNDS = frozenset({"about", "around", "at least", "near", "over", "under", "up to", "within"})

# The shapes that "a {value} lamp" and "a {value}" take only where examples show it.
_UNWIELDY = {IN_KIND: ("<words>", "<list>"), AS_KIND: ("<list>",)}

Said = tuple[int, str]


class Seen(NamedTuple):
    """One record of one example."""

    value_class: int
    # The shape that an unseen value like it would have.
    shape: int
    # The log of one over the share of rows that have its value.
    surprise: float
    # A list may be said in part.
    is_whole: bool


def _wording(mention: Mention) -> tuple[object, ...]:
    place = mention.verb if mention.verb in (AS_KIND, IN_KIND) else ""
    return place, mention.preposition, _unspaced(mention.noun.words), mention.noun.trailer


def _setting(mention: Mention) -> tuple[object, ...]:
    is_direct = bool(mention.lead) and bool(mention.preposition)
    return _wording(mention), mention.verb, is_direct, mention.subject, mention.host


def _unspaced(words: Words) -> Words:
    return (words[0]._replace(spaced=True), *words[1:])


def _said(slot: Piece) -> Said:
    return slot.type, slot.value


class Evidence:
    def __init__(
        self,
        seen: Iterable[tuple[Mention, Sequence[dict[int, Seen]]]],
        lexicon: Lexicon,
        labels: Labels,
    ) -> None:
        """`seen` has each mention with the records of the examples that hold it."""
        self._lexicon, self._labels = lexicon, labels
        self._totals: Counter[Said] = Counter()
        self._wordings: Counter[object] = Counter()
        # Of those, the ones that no preposition follows.
        self._endings: Counter[object] = Counter()
        self._settings: Counter[object] = Counter()
        self._surprises: dict[object, float] = defaultdict(float)
        self._classes: Counter[tuple[object, int, int]] = Counter()
        self._copied: Counter[tuple[int, int]] = Counter()
        self._owners: dict[object, Counter[int]] = defaultdict(Counter)
        self._forms: dict[object, Counter[Words]] = defaultdict(Counter)
        self._siblings: dict[object, Counter[object]] = defaultdict(Counter)
        self._labelled: Counter[int] = Counter()
        self._bounded: Counter[tuple[int, str]] = Counter()
        # The mentions that have "will": in all, and in the examples that say each type.
        self._foretold: Counter[int | None] = Counter()
        self._beside: dict[object, set[int]] = defaultdict(set)
        for mention, examples in seen:
            self._add(mention, examples)
        self.doubt, self.unsuited = cache(self._find_doubt), cache(self._find_unsuited)

    def _add(self, mention: Mention, examples: Sequence[dict[int, Seen]]) -> None:
        slots, wording = mention.slots, _wording(mention)
        examples = [each for each in examples if all(slot.type in each for slot in slots)]
        whole = [each for each in examples if all(each[slot.type].is_whole for slot in slots)]
        counted = [] if mention.noun.is_cut or mention.is_in_doubt else whole
        for slot in slots:
            self._totals[_said(slot)] += len(whole)
            self._owners[self._cue(mention)][slot.type] += len(examples)
            self._bounded[slot.type, self._bound(mention, slot)] += len(whole)
            self._labelled[slot.type] += len(whole) * self._has_label(mention, slot.type)
            self._copied.update((slot.type, each[slot.type].value_class) for each in examples)
            for each in counted:
                record = each[slot.type]
                self._surprises[wording] += record.surprise
                for index in {record.value_class, record.shape}:
                    self._classes[wording, slot.type, index] += 1
                    self._classes[None, slot.type, index] += 1
        self._beside[wording, mention.lead].update(*counted)
        if any(piece.key == "will" for piece in mention.lead):
            self._foretold.update(kind for each in examples for kind in (None, *each))
        self._wordings[wording] += len(counted)
        self._endings[wording] += 0 if mention.goes_on else len(counted)
        self._settings[_setting(mention)] += len(counted)
        self._siblings[self._kin(mention)][wording] += len(counted)
        if mention.is_finite:
            self._forms[_form_key(mention)][mention.lead] += len(examples)

    def _kin(self, mention: Mention) -> object:
        """What wordings share that differ in small words alone: "leaves from", "leaves"."""
        own = mention._replace(subject=(), lead=(), preposition=())
        is_lexical = mention.verb in (AS_KIND, IN_KIND) or (
            mention.lead and mention.verb not in (IS, HAS)
        )
        slots = tuple(piece._replace(spaced=True) for piece in mention.slots)
        return slots, self._labels.stems(own), mention.verb if is_lexical else ""

    def _cue(self, mention: Mention) -> object:
        """What tells a reader which column is meant."""
        return self._labels.stems(mention), mention.preposition

    def _is_amount(self, slot: Piece) -> bool:
        return not slot.value and bool(_AMOUNT.match(self._lexicon.types[slot.type].examples[0]))

    def _bound(self, mention: Mention, slot: Piece) -> str:
        """The words that make an amount a limit or a guess, as "up to" does, if any."""
        kind = self._lexicon.types[slot.type]
        if not self._is_amount(slot):
            return ""
        before = [
            piece.key for piece in mention.words[: mention.words.index(slot)] if piece.key.isalpha()
        ]
        is_money = kind.format.get("kind") == "money" or not kind.examples[0][0].isdigit()
        bounds = _BOUNDS | {"from"} if is_money else _BOUNDS
        return next((each for each in (" ".join(before[-2:]), *before[-1:]) if each in bounds), "")

    def _has_label(self, mention: Mention, kind: int) -> bool:
        name = self._lexicon.types[kind].name
        return any(echoes(piece.key, name) for piece in self._labels.content(mention.words))

    def finite_form(self, verb: str, kind: int) -> Words:
        """How the copy says a verb of the thing itself, before a type: "serves", "was released"."""
        forms = self._forms.get(((), verb, False, kind))
        return forms.most_common(1)[0][0] if forms else ()

    def needs_label(self, kind: int) -> bool:
        """Whether writers label its values, of which some would not show their type: "high"."""
        values = self._lexicon.types[kind].examples
        is_vague = any(one[:1].isdigit() or self._is_shared(kind, one.lower()) for one in values)
        return is_vague and self._labelled[kind] >= 0.5 * self._totals[kind, ""] > 0

    def _is_shared(self, kind: int, value: str) -> bool:
        others = (each for index, each in enumerate(self._lexicon.types) if index != kind)
        return any(value in each.classes[len(SHAPES) :] for each in others)

    def _find_doubt(self, mention: Mention) -> Doubt | None:
        """The gravest, if any."""
        doubts = [*self._labels.doubts(mention), *self._doubts(mention)]
        return min(doubts, key=lambda doubt: doubt.status, default=None)

    def _doubts(self, mention: Mention) -> Iterator[Doubt]:
        if mention.is_in_doubt:
            yield Doubt("dropped", "part of it may be read as said of another thing")
        for slot in mention.slots:
            if slot.type != self._lexicon.subject:
                yield from self._doubts_of(mention, slot)
        forms = self._forms.get(_form_key(mention)) if mention.is_finite else None
        if forms and forms[mention.lead] < USUAL_FORM * max(forms.values()):
            yield Doubt("suggested", "the examples mostly use another form of its verb")

    def _doubts_of(self, mention: Mention, slot: Piece) -> Iterator[Doubt]:
        types, stems = self._lexicon.types, self._labels.stems(mention)
        name, total = types[slot.type].name, self._totals[_said(slot)]
        if lacking := [each for each in self._labels.required(slot.type) if each not in stems]:
            yield Doubt("suggested", f"nearly every example says {name} with “{lacking[0]}…”")
        if slot.value and (lacking := self._unsaid_relation(mention, name)):
            yield Doubt("dropped", f"it lacks the “{lacking[0]}” of {name}")
        bound = self._bound(mention, slot)
        if bound and self._bounded[slot.type, bound] < NEARLY_ALWAYS * total:
            yield Doubt("suggested", f"only some examples say {name} with “{bound}”")
        owners = self._owners.get(self._cue(mention), Counter())
        rivals = [
            other
            for other in self._labels.alike.get(slot.type, ())
            if owners[other]
            and not any(
                echoes(each, name) and not echoes(each, types[other].name) for each in stems
            )
        ]
        if rivals and owners[slot.type] < OWN_SHARE * sum(owners[k] for k in (slot.type, *rivals)):
            rival = types[max(rivals, key=owners.__getitem__)].name
            yield Doubt("dropped", f"its words do not tell {name} from {rival}")
        count, is_labelled = self._wordings[_wording(mention)], self._has_label(mention, slot.type)
        least = USUAL_LABELLED if is_labelled or stems or slot.value else USUAL_BARE
        # With no word of its own, as in "It has {airline}", only its verb tells what it is.
        is_bare = len(mention.noun.words) == 1 and not (stems or mention.preposition or slot.value)
        in_setting, siblings = self._in_setting(mention), self._siblings.get(self._kin(mention))
        if siblings and siblings[_wording(mention)] < USUAL_FORM * max(siblings.values()):
            yield Doubt("suggested", f"the examples mostly say {name} with other small words")
        elif self._lacks_its_end(mention, slot):
            yield Doubt("suggested", f"the examples go on after {name}, and may need to")
        elif self._is_seldom_noun(mention, slot):
            yield Doubt("suggested", f"few examples use {name} as a noun")
        elif self._has_idle_article(mention):
            yield Doubt("suggested", f"“the” suits only some values of {name}")
        elif count < max(2, least * total) or in_setting < max(
            2, (least if is_bare else USUAL_SETTING) * total
        ):
            count = min(count, in_setting)
            share = f"only {count}" if count else "none"
            yield Doubt("suggested", f"{share} of the {total} mentions of {name} read like it")
        elif not (is_labelled or slot.value) and self._may_be_chance(mention, slot.type):
            yield Doubt("suggested", f"{name} may stand in these words by chance")

    def _unsaid_relation(self, mention: Mention, name: str) -> list[str]:
        """In `good_with_kids`, the words before the preposition say what the flag means."""
        own = type_words(name)
        end = next((at for at, each in enumerate(own) if each in PREPOSITIONS), 0)
        said = [piece.text for piece in mention.words]
        needed = self._labels.content(map(word, own[:end]))
        return [
            one.key
            for one in needed
            if not any(echoes(part, one.key) for text in said for part in text.lower().split())
        ]

    def _lacks_its_end(self, mention: Mention, slot: Piece) -> bool:
        """As "{distance} miles" does, where writers always add "from {town}"."""
        if not self._is_amount(slot) or mention.goes_on or mention.verb in (AS_KIND, IN_KIND):
            return False
        wording = _wording(mention)
        return self._endings[wording] < USUAL_ENDING * self._wordings[wording]

    def _is_seldom_noun(self, mention: Mention, slot: Piece) -> bool:
        """Of many styles, "a salsa" is a sauce and "a smoky" is none, and none can be checked."""
        is_open = not slot.value and len(self._lexicon.types[slot.type].classes) == len(SHAPES)
        least = max(NOUN_EXAMPLES, USUAL_FORM * self._totals[_said(slot)])
        return mention.verb == AS_KIND and is_open and self._wordings[_wording(mention)] < least

    def _has_idle_article(self, mention: Mention) -> bool:
        """As in "the Mosel", where writers mostly put such a name without it."""
        first, *rest = mention.noun.words
        if first.key != "the" or len(rest) != 1 or rest[0].value:
            return False
        bare = mention._replace(noun=mention.noun._replace(words=tuple(rest)))
        is_name = self._lexicon.types[rest[0].type].examples[0][:1].isupper()
        return is_name and self._wordings[_wording(bare)] >= self._wordings[_wording(mention)]

    def _in_setting(self, mention: Mention) -> int:
        settings = [mention, mention._replace(host="")]
        if mention.verb == IS and mention.preposition and mention.preposition[0].key in _PLACING:
            settings.append(mention._replace(verb=ON_NOUN, lead=()))
        return max(self._settings[_setting(each)] for each in settings)

    def _may_be_chance(self, mention: Mention, kind: int) -> bool:
        """A word that every row has is no chance. A number that every row has may be."""
        is_word = not self._lexicon.types[kind].examples[0][:1].isdigit()
        surprise, count = self._surprises[_wording(mention)], self._wordings[_wording(mention)]
        return surprise < SURPRISE and not (is_word and surprise < 0.2 * count)

    def _find_unsuited(self, mention: Mention) -> tuple[tuple[str, str], ...]:
        found = []
        for index in slot_types(mention.noun.words):
            kind = self._lexicon.types[index]
            if not kind.phrases and index != self._lexicon.subject:
                classes = enumerate(kind.classes)
                found += [
                    (kind.name, one) for at, one in classes if not self._suits(mention, index, at)
                ]
        return (*found, *self._too_early(mention))

    def _too_early(self, mention: Mention) -> Iterator[tuple[str, str]]:
        """Beside "will be released on {date}", "is available on {platforms}" would be untrue. So
        with such a record, a wording needs an example that has it too."""
        shown = self._beside.get((_wording(mention), mention.lead), ())
        for index in self._coming if mention.verb not in (IN_KIND, AS_KIND) else ():
            kind = self._lexicon.types[index]
            yield from ((kind.name, one) for one in kind.classes if index not in shown)

    @cached_property
    def _coming(self) -> list[int]:
        least = max(5, MOST_USES * self._foretold[None])
        few = FEW_EXAMPLES * max(self._totals.values())
        return [
            index
            for index in range(len(self._lexicon.types))
            if index != self._lexicon.subject
            and self._foretold[index] >= least
            and 0 < self._totals[index, ""] <= few
        ]

    def _suits(self, mention: Mention, kind: int, value_class: int) -> bool:
        classes = self._lexicon.types[kind].classes
        if not self._has_label(mention, kind) and mention.verb != AS_KIND:
            # A reader knows "riverside" for an area, and may not know "Soho".
            is_unseen = value_class < len(SHAPES) < len(classes)
            has_labels = self._labelled[kind] >= 0.15 * self._totals[kind, ""]
            if has_labels and (is_unseen or self._is_shared(kind, classes[value_class])):
                return False
        wording = _wording(mention)
        is_unwieldy = classes[value_class] in _UNWIELDY.get(mention.verb, ())
        # With no label, the value itself must fit: "a red" is a wine, and "a dessert" is none.
        is_known = value_class >= len(SHAPES)
        is_alone = len(mention.noun.words) == 1 and not (
            mention.preposition or mention.verb == IN_KIND
        )
        needs_example = is_unwieldy or (is_known and (is_alone or mention.verb == AS_KIND))
        if needs_example and not self._classes[wording, kind, value_class]:
            return False
        # Writers reword a value such as "none" or "both", and never copy it.
        if is_known and not self._copied[kind, value_class]:
            return False
        total = sum(self._classes[None, kind, shape] for shape in range(len(SHAPES)))
        expected = self._classes[None, kind, value_class] * self._wordings[wording] / max(1, total)
        return expected < 4 or self._classes[wording, kind, value_class] >= SUITED * expected


def _form_key(mention: Mention) -> object:
    is_denied = any(piece.key == "not" for piece in mention.lead)
    return mention.subject, mention.verb, is_denied, mention.slots[0].type


def seen_records(
    rows: Sequence[tuple[Values, Sequence[Piece]]], lexicon: Lexicon
) -> list[dict[int, Seen]]:
    """Of each example's values, and its text with the records marked."""
    counts = Counter((kind, tuple(items)) for values, _ in rows for kind, items in values.items())
    present = Counter(kind for values, _ in rows for kind in values)

    @cache
    def classes(kind: int, items: tuple[str, ...]) -> tuple[int, int, float]:
        own = lexicon.types[kind]
        surprise = math.log(present[kind] / counts[kind, items])
        return own.value_class(list(items)), shape_of(own.class_name(list(items))), surprise

    def seen(slot: Piece, items: list[str]) -> Seen:
        letters = sum(map(str.isalnum, "".join(items)))
        is_whole = len(items) == 1 or sum(map(str.isalnum, slot.text)) >= letters
        return Seen(*classes(slot.type, tuple(items)), is_whole)

    return [
        {slot.type: seen(slot, values[slot.type]) for slot in pieces if slot.type >= 0}
        for values, pieces in rows
    ]
