"""The sentences that a model learned: searches for them, or fits a given template to records."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path as FilePath

from phrasemill_core.wording.phrasebook import Phrasebook, Template
from phrasemill_core.wording.vocabulary import Vocabulary
from phrasemill_handlers.generate.drafts import Draft, outline
from phrasemill_handlers.generate.facts import Fact, classes_of
from phrasemill_handlers.generate.pinning import Pinner
from phrasemill_handlers.generate.planner import STYLES, Brief, Planner
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.generate.search import Path
from phrasemill_handlers.generate.segmenting import Segmenter
from phrasemill_handlers.generate.templates import slots
from phrasemill_handlers.handler import HandlerOptions

# What a character costs in each further search for a text within max_chars.
CHARACTER_COSTS = (0.15, 0.4, 1.5)
# Where content is selected, a type is offered if this share of the examples that have it say it.
SELECTED_SHARE = 0.4

Facts = Mapping[str, Fact]


class Learned:
    def __init__(
        self, folder: FilePath, book: Phrasebook, rules: Rules, options: HandlerOptions
    ) -> None:
        self._book, self._lexicon = book, rules.types.lexicon
        lexicon = self._lexicon
        vocabulary = Vocabulary.load(folder, lexicon)
        self.planner = Planner(folder, book, lexicon, vocabulary, rules, options)
        self._pinner = Pinner(book, lexicon, self.planner, rules)
        self.segmenter = Segmenter(folder, lexicon, vocabulary, self._pinner, options)
        words = [word for name, word in vocabulary.entries if not name]
        self._prose = Prose(lexicon, words, book.parts)

    def brief(self, facts: Iterable[Fact], lot: int | None) -> Brief | None:
        """What to search for, or None if these facts are not for learned sentences."""
        offered = [fact for fact in facts if fact.type >= 0]
        if self._lexicon.selects_content:
            types = self._lexicon.types
            offered = [
                one for one in offered if types[one.type].said_share >= SELECTED_SHARE
            ] or offered
        style = 0 if lot is None else 1 + (lot >> 32) % STYLES
        return Brief(classes_of(offered, self._lexicon), style) if offered else None

    def rounds(
        self, brief: Brief, paths: list[Path], facts: Facts, has_limit: bool
    ) -> Iterator[Iterable[Draft]]:
        """Rounds of drafts, each best first. A later round is searched only if it is needed."""
        yield self._written(paths, facts)
        wide = Brief(brief.classes, is_wide=True)
        for cost in (0.0, *CHARACTER_COSTS) if has_limit else (0.0,):
            yield self._written(self.planner.paths(wide._replace(character_cost=cost)), facts)
        yield self._styled(brief, STYLES, facts)

    def pinned(self, template: Template, facts: Facts) -> Draft:
        return self._draft(self._pinner.fit(template, facts), 0.0, facts)

    def others(self, brief: Brief, count: int, facts: Facts) -> Iterable[Draft]:
        wide = self.planner.paths(Brief(brief.classes, is_wide=True))
        return chain(self._written(wide, facts), self._styled(brief, count, facts))

    def variations(self, template: Template, facts: Facts) -> Iterator[Draft]:
        """Other words for the same slots in the same sentences."""
        said = [facts[name] for name in slots(template)]
        paths = self.planner.paths(
            Brief(classes_of(said, self._lexicon), is_wide=True, follows=template)
        )
        for draft in self._written(paths, facts):
            if outline(draft.template) == outline(template):
                yield Draft(draft.template, draft.texts, draft.score - paths[0].score)

    def _styled(self, brief: Brief, count: int, facts: Facts) -> Iterator[Draft]:
        plans = self.planner.plan(brief._replace(style=style + 1) for style in range(count))
        return self._written(sorted(chain(*plans.values()), reverse=True), facts)

    def _written(self, paths: list[Path], facts: Facts) -> Iterator[Draft]:
        return (self._draft(self._book.template(path.links), path.score, facts) for path in paths)

    def _draft(self, template: Template, score: float, facts: Facts) -> Draft:
        return Draft(template, self._prose.write(template, facts), score)
