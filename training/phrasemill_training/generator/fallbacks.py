"""Sentences for what no learned one can say: `init`'s where they fit, and then details."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from phrasemill_core.columns import Column
from phrasemill_core.dictionary import is_adjective, is_noun
from phrasemill_core.drafting.frames import spelled
from phrasemill_core.drafting.sentences import Sentence
from phrasemill_core.english import plural, singular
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
    lexicon, drafted, naming = sentences.lexicon, columns.drafted, sentences.reader.naming
    types, as_drafted = _with_formats(columns, sentences, declared)
    others = [index for index in range(len(types)) if index != lexicon.subject]
    # Its sentences call the thing "it".
    worded = as_drafted if naming.pronoun.key == "it" else set()
    prose = [each for name, some in drafted.sentences.items() if name in worded for each in some]
    fallbacks = [*_sayable(drafted.joint, worded, columns), *map(_as_fallback, prose)]
    fallbacks += (each for index in others for each in _denials(index, sentences))
    # No "It" follows "The venue is ...", which it would seem to stand for.
    fallbacks.sort(key=lambda each: not re.search(r"\bIts?\b", each.say))
    for index in sorted(others, key=lambda at: (types[at].is_yes_no, not _is_money(types[at]))):
        kind = types[index]
        if kind.name in as_drafted and kind.name in drafted.details:
            fallbacks.append(_as_fallback(drafted.details[kind.name]))
        else:
            fallbacks += _details(kind, sentences.units(index), lexicon.grammar.is_english)
    # Two sentences with one `when` would both be said.
    firsts = {repr(each.when or each.say): each for each in reversed(fallbacks)}
    fallbacks = [each for each in fallbacks if firsts[repr(each.when or each.say)] is each]
    openings = _openings(lexicon, columns, naming, worded) if lexicon.subject >= 0 else ()
    return replace(lexicon, types=types), [*openings, *fallbacks]


def _with_formats(
    columns: Columns, sentences: Sentences, declared: Sequence[Column]
) -> tuple[list[RecordType], set[str]]:
    """The types, and the names of those that `init`'s sentences suit.

    A column that no used sentence says takes `init`'s format too, unless it has its own.
    """
    lexicon, drafted = sentences.lexicon, columns.drafted
    learned = {kind for words in sentences.used for kind in slot_types(words)}
    fixed = {type_key(column.name) for column in declared}
    types, as_drafted = list(lexicon.types), set[str]()
    for index, kind in enumerate(lexicon.types):
        column = drafted.columns.get(kind.name)
        if index == lexicon.subject or not column or (column.kind == "flag") != kind.is_yes_no:
            continue
        # A unit that the header gives needs no word of the copy's.
        has_units = bool(sentences.units(index)) and not column.unit
        is_fixed = index in learned or kind.phrases or type_key(kind.name) in fixed
        if not (is_fixed or has_units or column.kind == "name" or kind.name in drafted.needs):
            types[index] = replace(kind, format=format_of(column))
        if kind.is_yes_no or (_writes_alike(types[index], column, columns) and not has_units):
            as_drafted.add(kind.name)
    return types, as_drafted


def _is_money(kind: RecordType) -> bool:
    return kind.format.get("kind") == "money"


def _as_fallback(sentence: Sentence) -> Fallback:
    return Fallback(sentence.say, {sentence.when[0]: [sentence.when[1]]} if sentence.when else {})


def _writes_alike(kind: RecordType, column: Column, columns: Columns) -> bool:
    """Whether a sentence made for that column suits the type's values as they are written."""
    if kind.format == format_of(column) or (_is_money(kind) and column.kind == "money"):
        return True
    return not kind.format and all(
        [item.lower() for item in written(column, cell, "", columns.formats)]
        == [item.lower() for item in kind.items(cell)]
        for cell in kind.examples
    )


def _sayable(
    sentences: Sequence[Sentence], names: set[str], columns: Columns
) -> Iterator[Fallback]:
    """Those that need no other column, without the optional parts that do."""
    others = [slot_source(name)[:-1] for name in columns.drafted.columns if name not in names]

    def is_sayable(say: str) -> bool:
        return not any(re.search(re.escape(slot) + "[:}]", say) for slot in others)

    for sentence in sentences:
        say = _OPTIONAL.sub(lambda part: part[0] * is_sayable(part[0]), sentence.say)
        if is_sayable(say):
            yield _as_fallback(sentence._replace(say=say))


def _openings(
    lexicon: Lexicon, columns: Columns, naming: Naming, sayable: set[str]
) -> Iterator[Fallback]:
    subject = lexicon.types[lexicon.subject].name
    if subject == columns.drafted.name and naming.pronoun.key == "it":
        yield from _sayable(columns.drafted.openings, {subject, *sayable}, columns)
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


def _details(
    kind: RecordType, units: tuple[str, str] | None, is_english: bool
) -> Iterator[Fallback]:
    """`units` stand before and after every value in the copy."""
    words = type_words(kind.name)
    label = " ".join(words) or kind.name
    label = escaped(spelled(label) if is_english else label)
    if kind.is_yes_no and kind.phrases:
        yes, no = _answers(label, words) if is_english and words else ("", "")
        yield Fallback(yes or f"{label}: yes.", {kind.name: ["yes"]})
        yield Fallback(no or f"{label}: no.", {kind.name: ["no"]})
        return
    before, after = units or ("", "")
    # The copy's "12-month warranty" is one of 12 months.
    after = f" {plural(after[1:])}" if after[:1] == "-" and after[1:].isalpha() else after
    after = "" if after.strip() in words else after
    yield Fallback(f"{label}: {escaped(before)}{slot_source(kind.name)}{escaped(after)}.", {})


def _answers(label: str, words: Sequence[str]) -> tuple[str, str]:
    """A flag's yes and no as a note would put them, where its name allows."""
    if words[0] in ("one", "has", "is") or not PREPOSITIONS.isdisjoint(words):
        return "", ""
    if is_noun(words[-1]) and not words[-1].endswith("ed"):
        # "Free delivery" needs no "yes", and "Pets" does.
        return f"{label}." * (len(words) > 1), f"No {label}."
    return (f"{label}.", f"Not {label}.") if is_adjective(words[-1]) else ("", "")
