"""An editor's sentences as an automaton, so that the network can word, group and order them."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from phrasemill_core.caches import MEGABYTE, SizedCache
from phrasemill_core.formats import Trained
from phrasemill_core.wording.grammar import PRONOUNS
from phrasemill_core.wording.tokens import SENTENCE_ENDS, Piece, join_words, tokenise
from phrasemill_core.wording.vocabulary import UNKNOWN
from phrasemill_handlers.generate.drafts import Unit
from phrasemill_handlers.generate.learned.automaton import Automaton, Entry, segment_tokens
from phrasemill_handlers.generate.learned.network import Network
from phrasemill_handlers.generate.plans import Plan, SentencePlanner
from phrasemill_handlers.generate.sentences.picking import Place
from phrasemill_handlers.generate.sentences.syntax import Slot
from phrasemill_handlers.generate.sentences.writing import Clause

# Past these, the editor's order decides.
MOST_PLACES, MOST_CHARACTERS = 16, 600
# The wordings tried of one sentence for one set of its columns, and in all.
WORDINGS, MOST_WORDINGS = 8, 256
_EVERY_GROUPING_UP_TO = 4


class Arrangement(NamedTuple):
    """How the sentences of one plan are said."""

    automaton: Automaton[Unit]
    # What the automaton must say: columns, and a mark for each sentence that has a `when`.
    wanted: frozenset[str]
    # Those of columns that the network has never seen follow in the editor's order.
    rest: tuple[Place, ...]


class Arranger:
    def __init__(self, trained: Trained, network: Network, planner: SentencePlanner) -> None:
        self._trained, self._network, self._planner = trained, network, planner
        self._entries = SizedCache(self._new_entry, lambda clause, _: 3 * clause.size, 4 * MEGABYTE)

    def in_order(self, plan: Plan) -> Arrangement:
        return Arrangement(Automaton([], self._network.states), frozenset(), tuple(plan.places))

    def arrange(self, plan: Plan) -> Arrangement:
        lexicon = self._trained.lexicon
        known = [
            place
            for place in plan.places
            if any(lexicon.type_index(name) >= 0 for name in place.first.says)
        ]
        is_long = any(len(place.allowed.sentence.source) > MOST_CHARACTERS for place in known)
        if is_long or len(known) > MOST_PLACES or plan.passage.is_html:
            return self.in_order(plan)
        entries: list[Entry[Unit]] = []
        for number, place in enumerate(known):
            is_conditional = bool(place.allowed.sentence.when)
            for clause in place.wordings(WORDINGS):
                entry = self._entries[clause]
                entries.append(
                    entry._replace(says=(*entry.says, *[f"\0{number}"] * is_conditional))
                )
        wanted = frozenset(name for entry in entries for name in entry.says)
        free = frozenset().union(
            *(one.allowed.fills for one in known if not one.allowed.sentence.when)
        )
        entries += map(
            self._entries.__getitem__, islice(self._regrouped(plan, free), MOST_WORDINGS)
        )
        automaton = Automaton(list(dict.fromkeys(entries)), self._network.states)
        return Arrangement(automaton, wanted, tuple(one for one in plan.places if one not in known))

    def _regrouped(self, plan: Plan, free: frozenset[str]) -> Iterator[Clause]:
        """Each sentence's wordings for any of the columns that the plan's plain sentences fill."""
        for sentence in plan.passage.sentences:
            own = [name for name in sentence.columns if name in free]
            if sentence.when or len(sentence.source) > MOST_CHARACTERS:
                continue
            sizes = range(len(own), 0, -1) if len(own) <= _EVERY_GROUPING_UP_TO else (len(own), 1)
            for columns in (each for size in sizes for each in combinations(own, size)):
                yield from islice(
                    self._planner.saying(plan, sentence, frozenset(columns)), WORDINGS
                )

    def _new_entry(self, clause: Clause) -> Entry[Unit]:
        lexicon, vocabulary = self._trained.lexicon, self._trained.vocabulary
        pieces: list[Piece] = []
        for node in clause.nodes:
            if isinstance(node, Slot):
                pieces.append(Piece("\0", True, 0, lexicon.type_index(node.column)))
            elif isinstance(node, str):
                pieces += join_words(tokenise(node))
        tokens = vocabulary.encode_typed(pieces)
        records = vocabulary.encode_records((piece.type, 0) for piece in pieces if piece.type >= 0)
        stops = (index for index, piece in enumerate(pieces) if piece.key in SENTENCE_ENDS)
        segments = self._network.segments(records, tokens, stops)
        return Entry(
            clause,
            segment_tokens((tokens[at : at + size], state) for at, size, state in segments),
            tuple(slot.column for slot in clause.slots),
            sum(len(node) for node in clause.nodes if isinstance(node, str)),
            self._trained.search.unknown_cost * tokens.count(UNKNOWN),
            has_pronoun=pieces[0].key in PRONOUNS,
        )
