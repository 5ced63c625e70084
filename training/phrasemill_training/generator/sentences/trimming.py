"""Takes out of each noun phrase the claims that it is whole without."""

from collections.abc import Callable

from phrasemill_core.dictionary import takes_article
from phrasemill_core.english import singular
from phrasemill_core.wording.grammar import DETERMINERS, GENERIC_NOUNS
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.generator.sentences.labels import Labels
from phrasemill_training.generator.sentences.mentions import IN_KIND, NO_VERB, Mention, kind_units
from phrasemill_training.generator.sentences.naming import Naming, is_copula
from phrasemill_training.generator.sentences.statements import (
    Noun,
    Phrase,
    Statement,
    Topic,
    Words,
    said_types,
    slot_types,
    word,
)
from phrasemill_training.generator.sentences.word_classes import MODALS


def with_kinds(statement: Statement, naming: Naming) -> Statement:
    """Marks the noun phrases that say what the thing is."""
    if statement.topic not in (Topic.THING, Topic.EXISTENCE):
        return statement

    def kind(noun: Noun) -> Noun:
        words, head = noun.words, noun.words[-1]
        if words[0].key != "a" or not words[1:] or any(piece.key == "of" for piece in words):
            is_plural = head.key == naming.kind_noun != singular(head.key)
            return noun._replace(is_kind=is_plural and words[0].key not in DETERMINERS)
        # A kind that the row does not give still shows how the copy words one that it does.
        if (own := naming.kind_values.get(head.key, -1)) not in (-1, *said_types(statement)):
            return noun._replace(words=(*words[:-1], Piece("", True, 0, own)), is_kind=True)
        if naming.names_kind(head) or not naming.kind_noun:
            return noun._replace(is_kind=naming.names_kind(head))
        # Some values are nouns ("a shooter") and some are not ("a racing"). With the noun, all are.
        is_cut = head.type < 0
        return Noun(
            (*words[: len(words) - is_cut], word(naming.kind_noun)), noun.trailer, True, is_cut
        )

    def marked(phrase: Phrase) -> Phrase:
        # What "can be a first person game" is not one.
        is_sure = is_copula(phrase) and phrase.lead[0].key not in MODALS
        objects = tuple(map(kind, phrase.objects)) if is_sure else phrase.objects
        is_kind = any(noun.is_kind for noun in objects) and phrase.lead[0].key in ("is", "was")
        lead = (
            (word("was" if naming.is_past else "is"), *phrase.lead[1:]) if is_kind else phrase.lead
        )
        return Phrase(phrase.role, lead, objects, tuple(map(marked, phrase.tails)), phrase.joint)

    subject = statement.subject._replace(is_kind=len(statement.subject.words) > 1)
    return statement._replace(subject=subject, predicates=tuple(map(marked, statement.predicates)))


def map_nouns(statement: Statement, change: Callable[[Noun], Noun]) -> Statement:
    def phrases(some: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
        return tuple(
            one._replace(objects=tuple(map(change, one.objects)), tails=phrases(one.tails))
            for one in some
        )

    return Statement(
        statement.topic,
        change(statement.subject) if statement.subject.is_kind else statement.subject,
        *map(phrases, (statement.predicates, statement.fronts, statement.asides)),
    )


class Trimmer:
    def __init__(self, lexicon: Lexicon, naming: Naming, labels: Labels) -> None:
        self._grammar, self._subject = lexicon.grammar, lexicon.subject
        self._naming, self._labels = naming, labels

    def __call__(self, noun: Noun) -> Noun:
        if noun.is_kind:
            words = tuple(one for unit in kind_units(noun.words) for one in self._of_kind(*unit))
            return noun._replace(words=words)
        return self._of_value(noun) if slot_types(noun.words) else noun

    def _of_kind(self, words: Words, is_head: bool) -> Words:
        if is_head:
            return words
        if not set(slot_types(words)) - {self._subject}:
            return tuple(
                piece
                for at, piece in enumerate(words)
                if piece.type >= 0
                or piece.key in self._naming.kind_modifiers
                or (piece.key in DETERMINERS and not at)
            )
        mention = Mention(Noun(words), IN_KIND)
        claims = [
            piece
            for at, piece in enumerate(words)
            if piece.key in GENERIC_NOUNS | {",", "and"} or self._labels.of_noun(mention, words, at)
        ]
        is_bare = any(piece.text[0].isalnum() and self._labels.is_unit(piece) for piece in claims)
        # A value that would lose its unit goes with it.
        return () if is_bare else tuple(piece for piece in words if piece not in claims)

    def _of_value(self, noun: Noun) -> Noun:
        mention, labels = Mention(noun, NO_VERB), self._labels
        kept: list[Piece] = []
        is_cut = noun.is_cut
        for at, piece in enumerate(noun.words):
            following = noun.words[at + 1] if at + 1 < len(noun.words) else None
            is_claim = labels.of_noun(mention, noun.words, at) and not labels.is_unit(piece)
            if not (is_claim and following and following.spaced):
                kept.append(piece)
            elif following.type >= 0:
                # "on floor {n}" may have needed it, and "a stunning {colour} finish" did not.
                is_cut = is_cut or not self._grammar.is_evaluation(piece.key)
            elif not any(labels.content([following])):
                kept.append(piece)
            else:
                # "the largest flat in {town}" is not "the flat in {town}".
                is_cut = is_cut or (at == 1 and noun.words[0].key == "the")
        trailer = noun.trailer
        if any(labels.of_noun(mention, trailer, at) for at in range(len(trailer))) or not any(
            labels.content(trailer)
        ):
            is_cut, trailer = is_cut or bool(trailer), ()
        # A note's "Comes with case" needs its article once it has a subject.
        if len(kept) == 1 and kept[0].value and takes_article(kept[0].text):
            kept.insert(0, word("a"))
        return Noun(tuple(kept), trailer, False, is_cut)
