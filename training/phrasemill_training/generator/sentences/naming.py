"""What the copy calls the thing that it describes: its name, a pronoun, and its kind."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from phrasemill_core.english import singular
from phrasemill_core.wording.grammar import BE, GENERIC_NOUNS, PERSON
from phrasemill_core.wording.lexicon import Lexicon, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.sentences.statements import (
    Noun,
    Phrase,
    Role,
    Statement,
    Topic,
    Words,
    said_types,
    slot_types,
    word,
)
from phrasemill_training.generator.sentences.word_classes import (
    IRREGULAR_PASTS,
    MODALS,
    PERSONAL_PRONOUNS,
    SPEAKERS,
)

# A word says what every row is if this share of the texts that name a kind have it.
SHARED = 0.9
# A type says the kind by itself if it ends this share of the noun phrases for one that hold it.
HEADS_ALONE = 0.6


class Parsed(NamedTuple):
    """An example's statements, and all of its words."""

    statements: Sequence[Statement]
    keys: frozenset[str]


def is_copula(phrase: Phrase) -> bool:
    return phrase.role is Role.PREDICATE and phrase.lead[-1].key in BE | {"not"}


def _is_plural(verb: Piece) -> bool | None:
    if verb.key in (MODALS - {"do", "does"}) | IRREGULAR_PASTS or verb.key.endswith("ed"):
        return None
    return not verb.key.endswith("s")


@dataclass(frozen=True)
class Naming:
    # "{name}" or "the {name}". Empty if the copy names nothing.
    name: Words
    name_is_plural: bool
    pronoun: Piece
    # The noun that every row is, if any, and the words that always stand before it.
    kind_noun: str
    kind_modifiers: frozenset[str]
    # Nouns that some rows are.
    kind_words: frozenset[str]
    # The types whose values say the kind: "a {eatType}".
    kind_types: frozenset[int]
    # Their common values, each with its type.
    kind_values: Mapping[str, int]
    # Whether most things "were" of their kind.
    is_past: bool

    def agrees(self, subject: Words, verb: Piece) -> bool:
        is_plural = self.name_is_plural if subject == self.name else subject[0].key == "they"
        return _is_plural(verb) in (None, is_plural)

    def names_kind(self, piece: Piece) -> bool:
        is_noun = piece.key in GENERIC_NOUNS or piece.key == self.kind_noun
        return is_noun or piece.type in self.kind_types

    def with_topic(self, statement: Statement) -> Statement:
        words, first = statement.subject.words, statement.predicates[0]
        keys = [piece.key for piece in words]
        is_named = bool(self.name) and self.name[-1].type in slot_types(words)
        head = words[-1]
        is_kind = self.names_kind(head) or head.key in self.kind_words
        # "The return flight" is another flight, and "this long flight" is not.
        is_plain = all(one.type >= 0 or one.key in self.kind_modifiers for one in words[1:-1])
        topic = Topic.OTHER
        if keys[0] in SPEAKERS | {"there"}:
            nouns = [noun.words for noun in first.objects if noun.words[0].key == "a"]
            if len(nouns) == 1 and (
                self.names_kind(nouns[0][-1]) or nouns[0][-1].key in self.kind_words
            ):
                there_is = first._replace(lead=(word("is"),))
                predicates = (there_is, *statement.predicates[1:] * (keys[0] == "there"))
                return Statement(
                    Topic.EXISTENCE, Noun((word("there"),)), predicates, statement.fronts
                )
        elif (
            (len(keys) == 1 and keys[0] in PERSONAL_PRONOUNS | {"this", "that"})
            or (is_named and (head.type >= 0 or is_kind) and "'s" not in keys)
            or (is_kind and (keys[0] == "this" or (keys[0] in ("the", "that") and is_plain)))
        ):
            topic = Topic.THING
        return statement._replace(topic=topic)


def _kind_phrases(statement: Statement, subject: int) -> Iterator[Words]:
    """The noun phrases in the places where a writer says what the thing is."""
    words = statement.subject.words
    is_named = subject in slot_types(words)
    if (words[0].key == "this" or is_named) and words[1:] and subject not in slot_types(words[-1:]):
        yield words
    if is_named or words[0].key in PERSONAL_PRONOUNS | {"there", "this"}:
        for predicate in filter(is_copula, statement.predicates):
            for noun in predicate.objects:
                is_plural = (
                    predicate.lead[0].key == "are"
                    and singular(noun.words[-1].key) != noun.words[-1].key
                )
                if noun.words[0].key == "a" or (is_plural and words[0].key != "there"):
                    yield noun.words


def learn_naming(examples: Sequence[Parsed], lexicon: Lexicon) -> Naming:
    subject = lexicon.subject
    found = [
        [words for one in each.statements for words in _kind_phrases(one, subject)]
        for each in examples
    ]
    phrases = [words for some in found for words in some]
    heads = Counter(words[-1].key for words in phrases if words[-1].type < 0)
    for generic in GENERIC_NOUNS:
        del heads[generic]
    # One column's value says what some rows are, however many of them.
    values = {one.lower() for kind in lexicon.types for one in kind.examples if kind.examples[1:]}
    noun = _shared_noun(heads, examples, found)
    noun *= noun not in values
    headed = [{piece.key for piece in words[1:-1]} for words in phrases if words[-1].key == noun]
    modifiers = Counter(key for keys in headed for key in keys if key[0].isalpha())
    held = Counter(kind for words in phrases for kind in slot_types(words))
    as_head = Counter(words[-1].type for words in phrases if words[-1].type >= 0)
    statements = [one for each in examples for one in each.statements]
    said = Counter(kind for one in statements for kind in said_types(one))
    copulas = Counter(one.predicates[0].lead[-1].key for one in statements)
    kind_types = frozenset(
        kind
        for kind, count in as_head.items()
        if count >= max(2, HEADS_ALONE * held[kind], 0.2 * said[kind]) and _is_wordy(lexicon, kind)
    )
    return Naming(
        *_name(statements, subject),
        word(_pronoun(statements, examples, lexicon)),
        noun,
        frozenset(
            key
            for key, count in modifiers.items()
            if count >= SHARED * len(headed) and not lexicon.grammar.is_evaluation(key)
        ),
        frozenset(key for key, count in heads.items() if count >= 0.05 * len(phrases)),
        kind_types,
        {one.lower(): kind for kind in sorted(kind_types) for one in lexicon.types[kind].examples},
        copulas["was"] > copulas["is"],
    )


def _is_wordy(lexicon: Lexicon, kind: int) -> bool:
    values = lexicon.types[kind].examples
    return kind != lexicon.subject and not any(value[:1].isdigit() for value in values)


def _shared_noun(
    heads: Mapping[str, int], examples: Sequence[Parsed], found: Sequence[Sequence[Words]]
) -> str:
    """Where rows differ in the noun and no column tells how, it is a claim.

    A text that says "a shooter" may go on to say "the game". One that says "a vest" never says
    "the jacket".
    """
    if not heads:
        return ""
    noun = max(heads, key=heads.__getitem__)
    texts: Counter[str] = Counter()
    with_noun: Counter[str] = Counter()
    for each, phrases in zip(examples, found, strict=True):
        own = {words[-1].key for words in phrases} & heads.keys()
        texts.update(own)
        with_noun.update(own if noun in each.keys else ())
    exclusive = sum(count for other, count in texts.items() if with_noun[other] < 0.1 * count)
    is_usual = texts[noun] >= max(2, 0.1 * len(examples), 0.5 * texts.total())
    return noun if is_usual and exclusive <= (1 - SHARED) * texts.total() else ""


def _name(statements: Sequence[Statement], subject: int) -> tuple[Words, bool]:
    if subject < 0:
        return (), False
    named = [one for one in statements if subject in slot_types(one.subject.words)]
    articles = sum(one.subject.words[0].key in ("the", "this", "these") for one in named)
    plurals = Counter(_is_plural(one.predicates[0].lead[0]) for one in named)
    article = (word("the"),) * (articles > len(named) / 2)
    # Among bands and solo acts, only a singular verb suits every name.
    return (*article, Piece("", True, 0, subject)), plurals[True] > 4 * plurals[False]


def _pronoun(statements: Sequence[Statement], examples: Sequence[Parsed], lexicon: Lexicon) -> str:
    """No record tells "he" from "she", so both become "this person", or "it" of an animal."""
    names = {one for kind in lexicon.types for one in type_words(kind.name)}
    someone = PERSON if names.isdisjoint(("animal", "breed", "species")) else "it"
    counts = Counter({"it": 0, someone: sum("born" in each.keys for each in examples)})
    for statement in statements:
        if (key := statement.subject.words[0].key) in PERSONAL_PRONOUNS:
            counts[someone if key in ("he", "she") else key] += 1
    return counts.most_common(1)[0][0]
