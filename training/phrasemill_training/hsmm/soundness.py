"""Judges whether the words between two slots stay true and whole in any other text."""

from dataclasses import dataclass
from itertools import pairwise

from phrasemill_core.wording.grammar import (
    ARTICLES,
    BE,
    DETERMINERS,
    HAVE,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
)
from phrasemill_core.wording.lexicon import SHAPES
from phrasemill_training.hsmm.contexts import FOLLOWING, OPENING, Context, Parse

MAX_LINK_WORDS = 9
_LEAD_ON = BE | HAVE | {":", "also"}
_JOIN_VERBS = RELATIVES | {"and", "but", "or", "does", "can", "will"}


@dataclass(frozen=True)
class Stretch:
    """The words from `start` up to `end`, where the target's slot or a full stop stands."""

    parse: Parse
    source: Context
    start: int
    end: int
    target: Context

    @property
    def keys(self) -> list[str]:
        return self.parse.keys[self.start : self.end]

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    def is_sound(self) -> bool:
        if len(self.keys) > MAX_LINK_WORDS or not all(self.parse.supported[self.start : self.end]):
            return False
        if self._is_slip() or self._misnames() or self._runs_on() or self._leaves_value_bare():
            return False
        if not self._keeps_polarity():
            return False
        if self.target == FOLLOWING:
            return self._stops_well()
        if self.source.type < 0:
            return self._opens_well()
        return not (self._borrows_verb() or self._extends_list() or self._describes_another())

    def _is_slip(self) -> bool:
        """Such as "is is", "the near", or a value that trails the thing's noun with no word."""
        if "–" in self.keys and not self.target.in_brackets:
            return True
        if (
            self.source.type in self.parse.claims.kind_types
            and self.target.type >= 0
            and not self.keys
        ):
            return self.target.type not in self.parse.claims.kind_types
        return any(
            first == second
            or (first, second) == ("(", ")")
            or (first in ARTICLES and second in PREPOSITIONS | {"near"})
            for first, second in pairwise(self.keys)
        )

    def _misnames(self) -> bool:
        """Such as "there is a {name}", or "is a {memory} memory" of a laptop."""
        parse = self.parse
        if self.target.type == parse.lexicon.subject and self.target.previous_word == "a":
            return parse.grammar.is_english
        if self.target.type == parse.lexicon.subject and self.keys == ["there", "is"]:
            return True
        if self.target.type in parse.claims.kind_types and self.target.previous_word in HAVE:
            return True
        if self.target == FOLLOWING and parse.lacks_kind[self.end]:
            return True
        return any(parse.lacks_kind[at] and parse.ends_noun_phrase(at) for at in self.places)

    def _runs_on(self) -> bool:
        """Whether a second subject or verb comes with nothing to join it to the first."""
        parse = self.parse
        if parse.verb[self.start] != "main":
            is_named = self.source.named and self.source.type >= 0 and not parse.verb[self.start]
            return is_named and not PRONOUNS.isdisjoint(self.keys)
        for at in filter(parse.is_finite_verb, self.places):
            before = [key for key in parse.keys[self.start : at] if key != "also"]
            if _JOIN_VERBS.isdisjoint(before) and before[-1:] != [","]:
                return True
        return False

    def _leaves_value_bare(self) -> bool:
        if self.source.labelled or self.source.type not in self.parse.claims.labels.never_bare:
            return False
        labelled = (slot for at in self.places for slot in self.parse.labels.get(at, ()))
        return self.start - 1 not in labelled

    def _keeps_polarity(self) -> bool:
        """A negation reaches only phrases that need it, and "or" and "but" go only with one."""
        parse, keys = self.parse, self.keys
        negators = parse.grammar.negators
        negates = not negators.isdisjoint(keys)
        in_scope = self.target != FOLLOWING and parse.negated[self.end]
        if (in_scope and not self.target.value) or (negates and not in_scope):
            return False
        if not parse.grammar.is_english:
            return True
        opens_own = parse.pieces[self.end].text.lower().split()[0] in negators
        if in_scope and not (negates or opens_own or "or" in keys or keys == [","]):
            return False
        if "or" in keys and not (self.source.negated and in_scope):
            return False
        if "and" in keys and "also" in keys and self.target.negated:
            return False
        return "but" not in keys or self.source.negated != self.target.negated

    def _borrows_verb(self) -> bool:
        """Whether "by {value}" hangs on another record's verb: "released in {year} by {maker}"."""
        parse = self.parse
        verbs = list(filter(parse.is_verb, range(self.start))) if self.keys == ["by"] else []
        labels = parse.lexicon.types[self.target.type].labels
        return bool(verbs) and verbs[-1] in parse.labels and parse.keys[verbs[-1]] not in labels

    def _describes_another(self) -> bool:
        """In "near {landmark} that is cheap", the landmark would seem to be meant."""
        lexicon = self.parse.lexicon
        kind = lexicon.types[self.source.type]
        is_name = len(kind.classes) == len(SHAPES) and kind.examples[0][0].isupper()
        first = next((key for key in self.keys if key != ","), "")
        trails = first in RELATIVES or (first == "with" and self.source.last_verb != "")
        return is_name and trails and self.source.previous_word in {"by", "near", "to"}

    def _extends_list(self) -> bool:
        """What follows a list by a bare comma or "and" would read as more of its items."""
        lexicon = self.parse.lexicon
        joints = {",", *lexicon.list_joints[0].split()}
        return (
            lexicon.types[self.source.type].is_list and bool(self.keys) and set(self.keys) <= joints
        )

    def _opens_well(self) -> bool:
        parse, keys = self.parse, self.keys
        slot, subject = parse.pieces[self.end], parse.lexicon.subject
        if not keys:
            # A copy keeps its case, so only a capitalised one can open a sentence.
            return slot.type == subject or bool(slot.value) or not slot.text[0].islower()
        if keys[0] in parse.grammar.boundaries - {"with"}:
            return False
        if not parse.grammar.is_english:
            return True
        if parse.is_finite_verb(0):
            return False
        if self.source == OPENING:
            return keys[0] not in PRONOUNS | {"a", "its", "their"} or subject < 0
        # These would bring in a second thing, unless the noun is a label: "a night costs".
        is_label = self.end in parse.labels.get(1, ())
        return keys[:3] != ["there", "is", "a"] and (keys[0] != "a" or is_label)

    def _stops_well(self) -> bool:
        parse = self.parse
        if self.source.type < 0 or not self.source.named:
            return False
        if parse.keys[self.end] == "?" or parse.is_bracketed(self.end):
            return False
        # A label of the next value would dangle, and so would an article or a preposition.
        if any(at in parse.labels and self.start - 1 not in parse.labels[at] for at in self.places):
            return False
        danglers = (parse.grammar.boundaries - {")"}) | DETERMINERS | PREPOSITIONS | _LEAD_ON
        if not danglers.isdisjoint(self.keys[-1:]):
            return False
        if not parse.grammar.is_english:
            return True
        # Of a name alone, nothing is known but what kind of thing it is.
        if self.source.type == parse.lexicon.subject and not self.source.verb:
            return (
                parse.verb[self.end] == "main"
                and parse.keys[self.end - 1] == parse.claims.kind_noun
            )
        return parse.verb[self.end] == "main"
