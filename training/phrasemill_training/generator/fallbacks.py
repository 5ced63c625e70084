"""Sentences for what no learned one can say: `init`'s where they fit, and then a plain one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from phrasemill_core.columns import Column
from phrasemill_core.drafting.sentences import Sentence
from phrasemill_core.english import singular
from phrasemill_core.records import type_key
from phrasemill_core.wording.grammar import BE, PREPOSITIONS
from phrasemill_core.wording.lexicon import Lexicon, RecordType, type_words
from phrasemill_core.wording.repertoire import Fallback
from phrasemill_core.wording.sources import escaped, slot_source
from phrasemill_training.generator.columns.learning import Columns
from phrasemill_training.generator.columns.values import format_of, written
from phrasemill_training.generator.sentences.naming import Naming
from phrasemill_training.generator.sentences.selection import Sentences, spaced_text, with_articles
from phrasemill_training.generator.sentences.statements import slot_types

_PRESENT_VERB = re.compile(r"[a-z]+(?<!oe)s")
_OPTIONAL = re.compile(r"(?<!\\)\[[^][]*\]")


def with_fallbacks(
    columns: Columns, sentences: Sentences, declared: Sequence[Column]
) -> tuple[Lexicon, list[Fallback]]:
    """A column that no used sentence says takes `init`'s format too, unless it has its own."""
    lexicon, drafted, naming = sentences.lexicon, columns.drafted, sentences.reader.naming
    learned = {kind for words in sentences.used for kind in slot_types(words)}
    fixed = {type_key(column.name) for column in declared}
    types, fallbacks, as_drafted = list(lexicon.types), list[Fallback](), set[str]()
    for index, kind in enumerate(types):
        if index == lexicon.subject:
            continue
        column = drafted.columns.get(kind.name) if kind.name not in drafted.needs else None
        units = sentences.units(index)
        # Its sentences call the thing "it".
        if column and naming.pronoun.key == "it" and (column.kind == "flag") == kind.is_yes_no:
            is_free = index not in learned and not kind.phrases and type_key(kind.name) not in fixed
            if is_free and not units and column.kind != "name":
                types[index] = kind = replace(kind, format=format_of(column))
            if kind.is_yes_no or (_writes_alike(kind, column, columns) and not units):
                as_drafted.add(kind.name)
                fallbacks += map(_as_fallback, drafted.sentences.get(kind.name, ()))
        for each in (*_denials(index, sentences), *_plain(kind, lexicon, naming, units)):
            # Two sentences with one `when` would both be said.
            if not each.when or all(one.when != each.when for one in fallbacks):
                fallbacks.append(each)
    openings = _openings(lexicon, columns, naming, as_drafted) if lexicon.subject >= 0 else ()
    return replace(lexicon, types=types), [*openings, *fallbacks]


def _as_fallback(sentence: Sentence) -> Fallback:
    return Fallback(sentence.say, {sentence.when[0]: [sentence.when[1]]} if sentence.when else {})


def _writes_alike(kind: RecordType, column: Column, columns: Columns) -> bool:
    """Whether a sentence made for that column suits the type's values as they are written."""
    if kind.format == format_of(column):
        return True
    return not kind.format and all(
        [item.lower() for item in written(column, cell, "", columns.formats)]
        == [item.lower() for item in kind.items(cell)]
        for cell in kind.examples
    )


def _openings(
    lexicon: Lexicon, columns: Columns, naming: Naming, sayable: set[str]
) -> Iterator[Fallback]:
    subject, drafted = lexicon.types[lexicon.subject].name, columns.drafted
    others = [slot_source(name)[:-1] for name in drafted.columns if name not in {subject, *sayable}]

    def is_sayable(say: str) -> bool:
        return not any(re.search(re.escape(slot) + "[:}]", say) for slot in others)

    for opening in (
        drafted.openings if subject == drafted.name and naming.pronoun.key == "it" else ()
    ):
        say = _OPTIONAL.sub(lambda part: part[0] * is_sayable(part[0]), opening.say)
        if is_sayable(say):
            yield _as_fallback(opening._replace(say=say))
    words = [
        "These are" if naming.name_is_plural else "This is",
        *(one.text for one in naming.name[:-1]),
    ]
    yield Fallback(" ".join([*words * lexicon.grammar.is_english, slot_source(subject)]) + ".", {})


def _denials(index: int, sentences: Sentences) -> Iterator[Fallback]:
    """Copy seldom says what a thing lacks, so "It comes with a towbar" is negated."""
    lexicon = sentences.lexicon
    for words in sentences.used if lexicon.types[index].is_yes_no else ():
        said = [(piece.type, piece.value) for piece in words if piece.type >= 0]
        verb = words[1].key
        if said == [(index, "yes")] and words[0].key == "it" and _PRESENT_VERB.fullmatch(verb):
            denial = f"does not {'have' if verb == 'has' else singular(verb)}"
            text = spaced_text(with_articles(words, lexicon)[2:])
            say = f"It {verb + ' not' if verb in BE else denial}{escaped(text)}"
            yield Fallback(say, {lexicon.types[index].name: ["no"]})


def _plain(
    kind: RecordType, lexicon: Lexicon, naming: Naming, units: tuple[str, str] | None
) -> Iterator[Fallback]:
    """`units` stand before and after every value in the copy."""
    words, pronoun = type_words(kind.name), naming.pronoun.key
    label = escaped(" ".join(words) or kind.name)
    if kind.is_yes_no and kind.phrases:
        yield from (Fallback(f"{label}: {value}.", {kind.name: [value]}) for value in ("yes", "no"))
        return
    before, after = map(escaped, units or ("", ""))
    slot = before + slot_source(kind.name) + after
    is_noun = words and PREPOSITIONS.isdisjoint(words[:1] + words[-1:]) and not label.endswith("ed")
    if not (lexicon.grammar.is_english and is_noun):
        yield Fallback(f"{label}: {slot}.", {})
    elif singular(words[-1]) == words[-1]:
        yield Fallback(f"{'Its' if pronoun == 'it' else 'Their'} {label} is {slot}.", {})
    elif len(words) == 1 and all(value.isdigit() for value in kind.examples):
        yield Fallback(
            f"{pronoun} {'have' if pronoun == 'they' else 'has'} {slot_source(kind.name)} {label}.",
            {},
        )
    else:
        yield Fallback(f"{'Its' if pronoun == 'it' else 'Their'} {label} are {slot}.", {})
