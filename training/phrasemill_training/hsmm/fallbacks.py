"""Plain sentences made from a type's name, for when no learned wording can say a record."""

from collections.abc import Iterator

from phrasemill_core.wording.lexicon import Lexicon, type_words
from phrasemill_core.wording.tokens import Piece
from phrasemill_training.hsmm.links import FOLLOWING, OPENING, Context, Link


def fallback_links(lexicon: Lexicon) -> Iterator[Link]:
    """For each type, a link into its slot and a link from there to a full stop."""
    is_english = lexicon.grammar.is_english
    for index, kind in enumerate(lexicon.types):
        label = " ".join(type_words(kind.name))
        if index == lexicon.subject:
            frames = [("this is" if is_english else "", Piece("", True, 0, index))]
        elif kind.phrases:
            frames = [(f"{label} :", Piece(value, True, 0, index, value)) for value in kind.classes]
        else:
            opening = f"its {label} is" if is_english and not kind.is_list else f"{label} :"
            frames = [(opening, Piece("", True, 0, index))]
        sources = [OPENING] if index == lexicon.subject else [FOLLOWING]
        sources += [OPENING] if lexicon.subject < 0 else []
        for words, slot in frames:
            context = Context(index, slot.value, governor="<fallback>", named=True)
            pieces = tuple(Piece(word, word != ":") for word in words.split())
            for source in sources:
                yield Link(source, (*pieces, slot), context)
            yield Link(context, (Piece(".", False),), FOLLOWING)
