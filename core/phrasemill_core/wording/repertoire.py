"""All that a trained generator may say: a finite list of sentences, each with its evidence."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from phrasemill_core.wording.parts import Template

Status = Literal["used", "suggested", "dropped"]


class Quotation(NamedTuple):
    """A sentence of the training copy, and its row."""

    row: int
    text: str


@dataclass(frozen=True)
class LearnedSentence:
    parts: Template
    # Each part as the network's tokens. Only a used sentence has them.
    tokens: tuple[tuple[int, ...], ...] = ()
    status: Status = "used"
    reason: str = ""
    # The examples that hold it, as it is or with more around it.
    support: int = 0
    quotations: tuple[Quotation, ...] = ()
    # "There is a flight ..." can only come first.
    introduces: bool = False
    # "It" may not follow a sentence that turns to another thing, such as "the return flight".
    has_pronoun: bool = False
    turns_away: bool = False
    # Each type and value class that the examples never put in these words.
    unsuited: tuple[tuple[str, str], ...] = ()


class Fallback(NamedTuple):
    """A sentence as `templates.yaml` would have it, for what no learned one can say."""

    say: str
    when: dict[str, list[str]]


@dataclass(frozen=True)
class Repertoire:
    # Best supported first.
    sentences: list[LearnedSentence]
    # To be tried in order.
    fallbacks: list[Fallback]
    # Whole texts that examples followed, and how many did, commonest first.
    templates: list[tuple[Template, int]]
    # Those of the model that this one continues, so that their names go on working.
    retired: list[Template] = field(default_factory=list)


@dataclass(frozen=True)
class SearchSettings:
    """Saved with a model, since they change its texts. Chosen on validation sets."""

    beam: int = 4
    # A text that falls this far behind the best one, in nats, leaves the beam.
    margin: float = 12.0
    # Offsets what each further token costs in probability.
    token_bonus: float = 0.0
    # Every text earns this once for each record, so it only keeps the beam from putting them off.
    slot_bonus: float = 1.0
    # The unknown token stands for many words, so each has only a share of its probability.
    unknown_cost: float = 5.0
    # For a record that no sentence of a text says. Where content is selected, it is far lower.
    omission_cost: float = 30.0
