"""Plain sentences made from a type's name, for when no learned wording can say a record."""

from collections.abc import Iterator

from phrasemill_core.english import singular
from phrasemill_core.wording.grammar import PREPOSITIONS
from phrasemill_core.wording.lexicon import Lexicon, RecordType, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.contexts import FOLLOWING, OPENING, Context
from phrasemill_training.hsmm.links import Link
from phrasemill_training.hsmm.naming import Naming


def fallback_links(lexicon: Lexicon, naming: Naming) -> Iterator[Link]:
    """For each type, a link into its slot and a link from there to a full stop."""
    is_english = lexicon.grammar.is_english
    introduction = "these are" if naming.first_is_plural else "this is"
    for index, kind in enumerate(lexicon.types):
        label, after = " ".join(type_words(kind.name)), ""
        if index == lexicon.subject:
            frames = [
                (
                    " ".join([introduction, *(word.text for word in naming.first[:-1])])
                    if is_english
                    else "",
                    Piece("", True, 0, index),
                )
            ]
        elif kind.phrases:
            frames = [(f"{label} :", Piece(value, True, 0, index, value)) for value in kind.classes]
        else:
            opening, after = (
                _english_frame(label, kind, naming.pronoun.key)
                if is_english
                else (f"{label} :", "")
            )
            frames = [(opening, Piece("", True, 0, index))]
        sources = [OPENING] if index == lexicon.subject else [FOLLOWING]
        sources += [OPENING] if lexicon.subject < 0 else []
        for words, slot in frames:
            context = Context(index, slot.value, governor="<fallback>", named=True)
            pieces = tuple(Piece(word, word != ":") for word in words.split())
            for source in sources:
                yield Link(source, (*pieces, slot), context)
            yield Link(
                context,
                (*(Piece(word, True) for word in after.split()), Piece(".", False)),
                FOLLOWING,
            )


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
