"""Makes a given template true of a request's values, changing as little of it as possible."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from phrasemill_core.wording.alignment import says_its_value
from phrasemill_core.wording.grammar import HAVE
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.phrasebook import Part, Phrasebook, Template
from phrasemill_core.wording.tokens import Piece, join_words, tokenise
from phrasemill_handlers.generate.facts import Fact, classes_of
from phrasemill_handlers.generate.planner import Brief, Planner
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.templates import misfit_error, missing_record, sentences, slots


def _last_word(parts: Template) -> str:
    if not parts:
        return "."
    word = "<slot>" if parts[-1].type else parts[-1].text.split()[-1].lower()
    return "a" if word == "an" else word


def _without_article_after_have(parts: Template) -> Template:
    """So that an editor's "has a {lock}" can become "has no lock"."""
    words = parts[-1].text.split(" ") if parts else []
    if len(words) < 2 or words[-1] not in ("a", "an") or words[-2] not in HAVE:
        return parts
    return (*parts[:-1], parts[-1]._replace(text=" ".join(words[:-1])))


class Pinner:
    def __init__(self, book: Phrasebook, lexicon: Lexicon, planner: Planner, rules: Rules) -> None:
        self._book, self._lexicon, self._planner, self._rules = book, lexicon, planner, rules
        self._is_true = lru_cache(maxsize=1024)(self._polarities_hold)

    def fit(self, template: Template, facts: Mapping[str, Fact]) -> Template:
        """A phrase for another value is swapped. Where the words around it would then lie, as in
        "is not on {Linux}", its sentence is worded anew."""
        if missing := [name for name in slots(template) if name not in facts]:
            raise missing_record(missing[0])
        if unlearned := [name for name in slots(template) if facts[name].type < 0]:
            raise misfit_error(unlearned)
        if not any(self._misfits(part, facts) for part in template) and self._is_true(template):
            return template
        fitted: Template = ()
        for sentence in sentences(template):
            fitted += self._swapped(sentence, facts) or self.reworded(sentence, facts, not fitted)
        return fitted

    def reworded(self, sentence: Template, facts: Mapping[str, Fact], opens_text: bool) -> Template:
        said = [facts[name] for name in slots(sentence)]
        brief = Brief(classes_of(said, self._lexicon), follows=sentence, opens_text=opens_text)
        paths = [] if self._rules.approved_only else self._planner.paths(brief)
        if not paths:
            raise misfit_error(slots(sentence))
        return self._book.template(paths[0].links)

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
                if fact.items == ("no",) and not part.value:
                    parts = _without_article_after_have(parts)
                if self._lexicon.types[fact.type].phrases:
                    phrases = self._phrases_for(part, fact, _last_word(parts))
                    phrase = next((one for one in phrases if not self._rules.bans_phrase(one)), "")
                    if not phrase:
                        return ()
                    part = Part(space + phrase, part.state, part.type, fact.items[0])
                else:
                    return ()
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
        for link, source in enumerate(self._book.link_source.tolist()):
            *before, slot = self._book.template([link])
            if slot.value and says_its_value(self._piece(slot), False, self._lexicon):
                previous = _last_word(tuple(before)) if before or source < 2 else "<slot>"
                phrases[slot.type, slot.value, previous][slot.text.strip()] = None
        return phrases

    def _piece(self, slot: Part) -> Piece:
        return Piece(
            slot.text.strip() or "…", True, 0, self._lexicon.type_index(slot.type), slot.value
        )

    def _polarities_hold(self, template: Template) -> bool:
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
