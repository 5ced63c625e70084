"""Plain sentences made from a type's name, for when no learned wording can say a record."""

from collections.abc import Iterator

from phrasemill_core.english import singular
from phrasemill_core.wording.grammar import PREPOSITIONS
from phrasemill_core.wording.lexicon import Lexicon, RecordType, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.contexts import FOLLOWING, OPENING, Context
from phrasemill_training.hsmm.links import Link
from phrasemill_training.hsmm.tally import Tally


def fallback_links(lexicon: Lexicon, tally: Tally) -> Iterator[Link]:
    """For each type, a link into its slot and a link from there to a full stop."""
    for index in range(len(lexicon.types)):
        sources = [OPENING] if index == lexicon.subject else [FOLLOWING]
        sources += [OPENING] if lexicon.subject < 0 else []
        for before, slot, after in _frames(index, lexicon, tally):
            context = Context(index, slot.value, governor="<fallback>", named=True)
            for source in sources:
                yield Link(source, (*_pieces(before), slot), context)
            yield Link(context, _pieces(f"{after} ."), FOLLOWING)


def _pieces(words: str) -> tuple[Piece, ...]:
    return tuple(Piece(word, word not in ":.%") for word in words.split())


def _frames(index: int, lexicon: Lexicon, tally: Tally) -> list[tuple[str, Piece, str]]:
    kind, naming, is_english = lexicon.types[index], tally.naming, lexicon.grammar.is_english
    label = " ".join(type_words(kind.name))
    if index == lexicon.subject:
        words = [
            "these are" if naming.first_is_plural else "this is",
            *(word.text for word in naming.first[:-1]),
        ]
        return [(" ".join(words) * is_english, Piece("", True, 0, index), "")]
    if kind.phrases:
        return [(f"{label} :", Piece(value, True, 0, index, value), "") for value in kind.classes]
    before, after = (
        _english_frame(label, kind, naming.pronoun.key) if is_english else (f"{label} :", "")
    )
    sign, unit = tally.sign_and_unit(index)
    is_number = all(value[-1].isdigit() for value in kind.examples)
    unit *= is_number and singular(unit) not in map(singular, label.split())
    return [(f"{before} {sign}", Piece("", not sign, 0, index), after or unit)]


def _english_frame(label: str, kind: RecordType, pronoun: str) -> tuple[str, str]:
    """The words before and after a copied value."""
    words = label.split()
    if (
        kind.is_list
        or not PREPOSITIONS.isdisjoint(words[:1] + words[-1:])
        or label.endswith("ed")
        or not words
    ):
        return f"{label} :", ""
    if singular(words[-1]) == words[-1]:
        return f"{'its' if pronoun == 'it' else 'their'} {label} is", ""
    is_count = len(words) == 1 and all(value.isdigit() for value in kind.examples)
    return (
        (f"{pronoun} {'have' if pronoun == 'they' else 'has'}", label)
        if is_count
        else (f"{label} :", "")
    )
