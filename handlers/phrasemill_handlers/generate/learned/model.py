"""A trained model's parts, built once and wired together."""

from collections.abc import Iterable
from pathlib import Path

from phrasemill_core.formats import Trained
from phrasemill_core.model_folder import Manifest
from phrasemill_handlers.generate.facts import Fact, classes_of
from phrasemill_handlers.generate.learned.completing import Completer
from phrasemill_handlers.generate.learned.composing import STYLES, Brief, Composer
from phrasemill_handlers.generate.learned.network import Network
from phrasemill_handlers.generate.learned.pinning import Pinner
from phrasemill_handlers.generate.learned.segmenting import Segmenter
from phrasemill_handlers.generate.plans import Plan, SentencePlanner
from phrasemill_handlers.generate.prose import Prose
from phrasemill_handlers.generate.rules import Rules
from phrasemill_handlers.handler import HandlerOptions

# Where content is selected, a type is offered if this share of the examples that have it say it.
SELECTED_SHARE = 0.4


class Learned:
    def __init__(
        self,
        folder: Path,
        manifest: Manifest,
        trained: Trained,
        rules: Rules,
        planner: SentencePlanner,
        prose: Prose,
        options: HandlerOptions,
    ) -> None:
        self._lexicon, network = trained.lexicon, Network(folder, manifest, options)
        self.composer = Composer(trained, network, rules, planner, options)
        self.completer = Completer(rules, planner, prose)
        self.pinner = Pinner(trained, self.composer, self.completer, rules)
        self.segmenter = Segmenter(trained, network, self.pinner, prose)

    def brief(self, facts: Iterable[Fact], plan: Plan | None, lot: int | None) -> Brief:
        """What to search for. The editor's `plan` has the first claim on each record."""
        lexicon, offered, beside = self._lexicon, list[Fact](), list[Fact]()
        for fact in facts:
            if fact.type >= 0:
                (beside if plan and fact.column.name in plan.says else offered).append(fact)
        if lexicon.selects_content:
            usual = [one for one in offered if lexicon.types[one.type].said_share >= SELECTED_SHARE]
            offered = usual or offered
        style = 0 if lot is None else 1 + (lot >> 32) % STYLES
        return Brief(classes_of(offered, lexicon), classes_of(beside, lexicon), plan, style)
