"""Makes a given template true of a request's values, changing as little of it as possible."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.formats import Trained
from phrasemill_core.wording.alignment import says_its_value
from phrasemill_core.wording.grammar import CONJUNCTIONS, HAVE
from phrasemill_core.wording.lexicon import SHAPES, shape_of
from phrasemill_core.wording.parts import Part, Template, sentences, slots
from phrasemill_core.wording.tokens import Piece, join_words, tokenise
from phrasemill_handlers.generate.drafts import Unit, Units, joined, said_by
from phrasemill_handlers.generate.facts import Fact, classes_of
from phrasemill_handlers.generate.learned.completing import Completer
from phrasemill_handlers.generate.learned.composing import Brief, Composed, Composer
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.templates import misfit_error, missing_record, size_of, words_of


def _last_word(parts: Template) -> str:
    if not parts:
        return "."
    word = "<slot>" if parts[-1].type else parts[-1].text.split()[-1].lower()
    return "a" if word == "an" else word


def _keys(parts: Template) -> set[str]:
    return {token.key for token in tokenise(words_of(parts))}


def _settings(parts: Template) -> set[tuple[str, str, str]]:
    """Each phrase for a value, with the word before it."""
    slotted = ((at, part) for at, part in enumerate(parts) if part.value)
    return {(_last_word(parts[:at]), part.text.strip(), part.type) for at, part in slotted}


def _without_article_after_have(parts: Template) -> Template:
    """So that an editor's "has a {lock}" can become "has no lock"."""
    words = parts[-1].text.split(" ") if parts else []
    if len(words) < 2 or words[-1] not in ("a", "an") or words[-2] not in HAVE:
        return parts
    return (*parts[:-1], parts[-1]._replace(text=" ".join(words[:-1])))


class Pinner:
    def __init__(
        self, trained: Trained, composer: Composer, completer: Completer, rules: Rules
    ) -> None:
        self._lexicon, self._rules = trained.lexicon, rules
        self._composer, self._completer = composer, completer
        checked = SizedCache(self._polarities_hold, lambda key, _: size_of(key), 2 * MEGABYTE)
        self._is_true = checked.__getitem__

    def fit(self, template: Template, facts: Mapping[str, Fact], opens_text: bool) -> Units:
        """A phrase for another value is swapped. Where the words around it would then lie, as in
        "is not on {Linux}", its sentence is worded anew."""
        if missing := [name for name in slots(template) if name not in facts]:
            raise missing_record(missing[0])
        if unlearned := [name for name in slots(template) if facts[name].type < 0]:
            raise misfit_error(unlearned)
        if not any(self._misfits(part, facts) for part in template) and self._is_true(template):
            return (template,)
        fitted: list[Unit] = []
        for sentence in sentences(template):
            if swapped := self._swapped(sentence, facts):
                fitted.append(swapped)
            else:
                fitted += self.reworded(sentence, facts, opens_text and not fitted)
        return joined(fitted)

    def reworded(
        self, sentence: Template, facts: Mapping[str, Fact], opens_text: bool, is_kept: bool = False
    ) -> Units:
        """The same records: in the same order and in like words, if the model can.

        A wording that `is_kept` for other records must suit any value, and not only these.
        """
        names = slots(sentence)
        if self._rules.approved_only:
            raise misfit_error(names)
        classes = classes_of([facts[name] for name in names], self._lexicon)
        if is_kept:
            classes = tuple((kind, self._as_unseen(kind, own)) for kind, own in classes)
        brief = Brief(classes, is_wide=True, outline=(tuple(names),), opens_text=opens_text)
        found = self._composer.wordings(brief)
        # Where phrases shared a sentence, each keeps its own small word if it can.
        phrased = _settings(sentence)
        settings = phrased if len(phrased) > 1 else set()
        if len(found[0].said) < len(names):
            found = self._composer.wordings(Brief(classes, opens_text=opens_text))
        elif settings:
            # Apart, a denial of one cannot be read as one of the next.
            apart = self._composer.wordings(brief._replace(outline=tuple(zip(names))))
            found = [*(each for each in apart if len(each.said) == len(names)), *found]
        own = _keys(sentence) - CONJUNCTIONS

        def likeness(composed: Composed) -> tuple[int, int]:
            runs = [run for run in composed.before + composed.after if isinstance(run, tuple)]
            shared = own & set[str]().union(*map(_keys, runs))
            return sum(len(settings & _settings(run)) for run in runs), len(shared)

        best = max(found, key=likeness)
        rest = self._completer.rest(best, facts, names)
        units = self._completer.units(best, rest.first if rest else ())
        if not said_by(units).issuperset(names):
            raise misfit_error(names)
        return units

    def _as_unseen(self, kind: int, value_class: int) -> int:
        own = self._lexicon.types[kind]
        is_vague = own.needs_label and value_class >= len(SHAPES)
        return shape_of(own.classes[value_class]) if is_vague else value_class

    def _misfits(self, part: Part, facts: Mapping[str, Fact]) -> bool:
        if not part.type:
            return False
        fact = facts[part.type]
        return part.value != (fact.items[0] if self._lexicon.types[fact.type].phrases else "")

    def _swapped(self, sentence: Template, facts: Mapping[str, Fact]) -> Template:
        parts: Template = ()
        for part in sentence:
            if self._misfits(part, facts):
                space = " " * part.text.startswith(" ")
                fact = facts[part.type]
                if not self._lexicon.types[fact.type].phrases:
                    return ()
                if fact.items == ("no",) and not part.value:
                    parts = _without_article_after_have(parts)
                phrases = self._phrases_for(part, fact, _last_word(parts))
                phrase = next((one for one in phrases if not self._rules.bans_phrase(one)), "")
                if not phrase:
                    return ()
                part = Part(space + phrase, part.state, part.type, fact.items[0])
            parts += (part,)
        return parts if self._is_true(parts) else ()

    def _phrases_for(self, part: Part, fact: Fact, previous: str) -> Iterator[str]:
        """Phrases that examples put after that word; for an editor's open slot, any phrase."""
        value = fact.items[0]
        own = part.text.strip()
        seen = self._phrases_after.get((part.type, value, previous), {})
        yield from sorted(
            seen, key=lambda phrase: not (own.endswith(phrase) or phrase.endswith(own))
        )
        if part.value:
            return
        kind = self._lexicon.types[fact.type]
        yield from (
            self._phrases_after.get((part.type, value, "is"), {}) if previous not in HAVE else ()
        )
        if kind.is_yes_no and value == "no" and self._lexicon.grammar.is_english:
            negator = "no" if previous in HAVE else "non" if previous == "a" else "not"
            yield from (
                f"{negator} {phrase}" for phrase, said in kind.phrases.items() if said == "yes"
            )
        yield from (phrase for phrase, said in kind.phrases.items() if said == value)

    @cached_property
    def _phrases_after(self) -> dict[tuple[str, str, str], dict[str, None]]:
        """For a type, a value and the word before: the phrases that say it with no help."""
        phrases: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
        for sentence in self._composer.sentences:
            for index, slot in enumerate(sentence.parts):
                if slot.value and says_its_value(self._piece(slot), False, self._lexicon):
                    previous = _last_word(sentence.parts[:index])
                    phrases[slot.type, slot.value, previous][slot.text.strip()] = None
        return phrases

    def _piece(self, slot: Part) -> Piece:
        return Piece(
            slot.text.strip() or "…", True, 0, self._lexicon.type_index(slot.type), slot.value
        )

    def _polarities_hold(self, template: Template) -> bool:
        if not any(part.value for part in template):
            return True
        pieces = [
            piece
            for part in template
            for piece in ([self._piece(part)] if part.type else join_words(tokenise(part.text)))
        ]
        scopes = self._lexicon.grammar.negation_scopes(pieces)
        return all(
            says_its_value(piece, negated, self._lexicon)
            or (piece.text == piece.value and index and pieces[index - 1].key == ":")
            for index, (piece, negated) in enumerate(zip(pieces, scopes, strict=True))
            if piece.value
        )
