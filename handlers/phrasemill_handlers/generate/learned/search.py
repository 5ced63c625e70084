"""Beam search, one token at a time, inside and across the segments of the allowed sentences.

A token's score is the emission RNN's, and a segment's first token adds the transition into its
state. So a finished text has the HSMM's joint log-probability of its words and segmentation, plus a
bonus for each token. The automaton, the outline and the records left to say only remove choices.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Generic, NamedTuple

from phrasemill_core.deadline import check_deadline
from phrasemill_core.wording.recurrence import Floats
from phrasemill_core.wording.repertoire import SearchSettings
from phrasemill_core.wording.vocabulary import END
from phrasemill_handlers.generate.learned.automaton import Automaton, Edge, Entry, Token, Unit
from phrasemill_handlers.generate.learned.network import Network, Records


@dataclass(frozen=True)
class Goal(Generic[Unit]):
    records: Records
    # Each automaton, with those of its sentences that are true of the records.
    sources: Sequence[tuple[Automaton[Unit], int]]
    # The columns to say, and the one that the first sentence must say, if any.
    wanted: frozenset[str]
    subject: str
    settings: SearchSettings
    opens_text: bool = True
    may_stop_early: bool = False
    # If given, the columns of each sentence in turn.
    outline: tuple[tuple[str, ...], ...] = ()
    character_cost: float = 0.0


class Found(NamedTuple, Generic[Unit]):
    score: float
    entries: tuple[Entry[Unit], ...]


class _Junction(Generic[Unit]):
    """The place between two sentences, with these columns still to say."""

    __slots__ = ("cost", "left", "sentences", "starts")

    def __init__(self, left: frozenset[str], sentences: list[int]) -> None:
        self.left = left
        # Of each source, those that say only such columns.
        self.sentences = sentences
        # The first edges of the sentences that may come next, each with its source and those.
        self.starts: list[tuple[Edge, tuple[_Junction[Unit], Automaton[Unit] | None, int]]] = []
        # For the columns that no sentence can say any longer.
        self.cost = 0.0


# A hypothesis: its score, its last edge, the row of its parent, the junction that its sentence
# started from (with the automaton and the sentences open to it), and the sentences before that.
_Hypothesis = tuple[float, Edge, int, tuple[Any, Any, int], tuple[Any, ...]]


class _Beam(Generic[Unit]):
    def __init__(
        self, goal: Goal[Unit], request: int, transitions: Floats, network: Network
    ) -> None:
        self._goal, self._request = goal, request
        # From each state, once asked for. Inside a segment there is no move to pay for.
        self._moves: dict[int | None, list[float]] = {None: [0.0] * len(transitions)}
        self._transitions = transitions
        self._end = Edge(Token(END, network.end_state, 0, True), network.states)
        self._junctions: dict[tuple[frozenset[str], bool], _Junction[Unit]] = {}
        self._first = self._junction(goal.wanted, [some for _, some in goal.sources], False)
        start = Edge(Token(network.no_token, len(transitions) - 1, 0, True), network.states)
        start.place = network.no_place
        self.live: list[_Hypothesis] = [(-self._first.cost, start, 0, (None, None, 0), ())]
        self.finished: list[Found[Unit]] = []
        self._best = float("-inf")
        self._asked: list[_Hypothesis] = []

    def _junction(
        self, left: frozenset[str], sentences: list[int], has_turned: bool
    ) -> _Junction[Unit]:
        goal, junction = self._goal, _Junction[Unit](left, sentences)
        is_first = left == goal.wanted
        next_in_outline = next((each for each in goal.outline if each[0] in left), None)
        sayable: set[str] = set()
        can_return = not has_turned or any(
            some & ~source.with_pronoun & ~source.turning_away
            for (source, _), some in zip(goal.sources, sentences, strict=True)
        )
        for (source, _), some in zip(goal.sources, sentences, strict=True):
            if not (is_first and goal.opens_text):
                some &= ~source.introducing
            later = some if can_return else some & ~source.with_pronoun
            sayable.update(name for name in left if later & source.saying.get(name, 0))
            if is_first and goal.subject:
                some &= source.saying.get(goal.subject, 0)
            if has_turned:
                some &= ~source.with_pronoun
            if next_in_outline:
                some &= source.in_order.get(next_in_outline, 0)
            context = junction, source, some
            junction.starts += [(edge, context) for edge in source.first if edge.sentences & some]
        junction.cost = goal.settings.omission_cost * len(left - sayable)
        if not junction.starts or (goal.may_stop_early and not is_first):
            junction.starts.append((self._end, (junction, None, 0)))
        return junction

    def _after(self, junction: _Junction[Unit], entry: Entry[Unit]) -> _Junction[Unit]:
        key = junction.left.difference(entry.says), entry.turns_away
        if (following := self._junctions.get(key)) is None:
            sources = zip(self._goal.sources, junction.sentences, strict=True)
            sentences = [source.without(some, entry.says) for (source, _), some in sources]
            following = self._junctions[key] = self._junction(key[0], sentences, key[1])
        return following

    def ask(self, hypotheses: list[int], candidates: list[int]) -> None:
        """Adds this beam's share of the network's next step."""
        asked: list[_Hypothesis] = []
        request, moves_from, cost = self._request, self._moves, self._goal.character_cost
        first_state = request * len(self._transitions)
        for score, edge, parent, context, before in self.live:
            row = len(hypotheses) // 5
            hypotheses += (parent, request, edge.token, edge.place, first_state + edge.state)
            junction, source, open_ = context
            if (moves := moves_from.get(leaving := edge.state if edge.stops else None)) is None:
                moves = moves_from[leaving] = self._transitions[edge.state].tolist()
            for onward in edge.onward:
                if onward.sentences & open_:
                    candidates += (row, onward.token, onward.place >> 1)
                    asked.append((score + moves[onward.state], onward, row, context, before))
            ended = [(self._first, score, before)] if junction is None else []
            for index in edge.endings:
                if open_ >> index & 1:
                    entry = source.entries[index]
                    following = self._after(junction, entry)
                    paid = following.cost - junction.cost + entry.cost + cost * entry.characters
                    ended.append((following, score - paid, (*before, entry)))
            for following, total, entries in ended:
                for onward, own in following.starts:
                    candidates += (row, onward.token, onward.place >> 1)
                    asked.append((total + moves[onward.state], onward, row, own, entries))
        self._asked = asked

    def tell(self, scores: list[float], start: int) -> int:
        """Takes its candidates' scores from `start` on, and returns where they end."""
        settings, asked, end = self._goal.settings, self._asked, self._end
        bonuses = settings.token_bonus, settings.token_bonus + settings.slot_bonus
        scored: list[_Hypothesis] = []
        stop = start + len(asked)
        for (total, edge, row, context, before), gain in zip(
            asked, scores[start:stop], strict=True
        ):
            if edge is end:
                self._finish(total + gain, context[0], before)
            else:
                scored.append((total + gain + bonuses[edge.is_slot], edge, row, context, before))
        scored.sort(key=itemgetter(0), reverse=True)
        least = max(self._best, scored[0][0] if scored else 0.0) - settings.margin
        self.live = [each for each in scored[: settings.beam] if each[0] >= least]
        return stop

    def _finish(
        self, score: float, junction: _Junction[Unit], entries: tuple[Entry[Unit], ...]
    ) -> None:
        goal = self._goal
        score -= goal.settings.omission_cost * len(junction.left) - junction.cost
        self._best = max(self._best, score)
        # Characters steer the search, and are no part of a text's score.
        score += goal.character_cost * sum(entry.characters for entry in entries)
        # Rounding keeps a batch's last bits from ordering two equal texts.
        self.finished.append(Found(round(score, 3), entries))


def search(goals: Sequence[Goal[Unit]], network: Network) -> list[list[Found[Unit]]]:
    """Each goal's finished texts, best first. The goals share each call of the network."""
    run = network.run([goal.records for goal in goals])
    beams = [_Beam(goal, at, run.transitions[at], network) for at, goal in enumerate(goals)]
    active = beams
    while active:
        check_deadline()
        hypotheses: list[int] = []
        candidates: list[int] = []
        for beam in active:
            beam.ask(hypotheses, candidates)
        scores, start = run.step(hypotheses, candidates), 0
        for beam in active:
            start = beam.tell(scores, start)
        active = [beam for beam in active if beam.live]
    return [sorted(beam.finished, key=itemgetter(0), reverse=True) for beam in beams]
