"""Picks a reply's text and its alternatives among drafts."""

import hashlib
from collections.abc import Iterable, Mapping

from phrasemill_core.errors import FailedPreconditionError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.model_folder import EDITOR_FILE
from phrasemill_handlers.generate.drafts import Draft
from phrasemill_handlers.generate.facts import Fact
from phrasemill_handlers.generate.rules import Rules, banned_error

# A seed picks among the wordings that score within this of the best one at hand.
SEED_MARGIN = 2.0
# The network finds a text this far below the chosen one too unlikely to offer.
ALTERNATIVE_MARGIN = 11.0


def draw(seed: int, facts: Mapping[str, Fact]) -> int:
    """Depends on the values too, so that one seed varies a whole catalogue."""
    content = repr((seed, sorted((name, list(fact.items)) for name, fact in facts.items())))
    return int.from_bytes(hashlib.blake2b(content.encode(), digest_size=8).digest())


class Chooser:
    def __init__(
        self, request: pb.GenerateRequest, rules: Rules, facts: Mapping[str, Fact]
    ) -> None:
        self._request, self._rules, self._facts = request, rules, facts
        self._refused_lengths: list[int] = []

    def choose(self, rounds: Iterable[Iterable[Draft]], lot: int | None) -> Draft:
        """From the first round that has a usable draft: the best, or a good one by `lot`."""
        for drafts in rounds:
            usable = filter(self._is_usable, drafts)
            if (best := next(usable, None)) is None:
                continue
            if lot is None:
                return best
            good = [best, *(draft for draft in usable if draft.score >= best.score - SEED_MARGIN)]
            return good[lot % len(good)]
        raise self._no_wording()

    def alternatives(self, chosen: Draft, drafts: Iterable[Draft]) -> list[Draft]:
        """Other texts for the same records. Those built differently come before rewordings."""
        texts, outlines = {chosen.text}, {chosen.outline}
        fresh: list[Draft] = []
        reworded: list[Draft] = []
        for draft in sorted(drafts, key=lambda draft: -draft.score):
            is_close = chosen.score - ALTERNATIVE_MARGIN < draft.score <= chosen.score
            is_alike = (
                is_close
                and draft.said == chosen.said
                and draft.wording.is_html == chosen.wording.is_html
            )
            if is_alike and draft.text not in texts and self._is_usable(draft):
                (reworded if draft.outline in outlines else fresh).append(draft)
                texts.add(draft.text)
                outlines.add(draft.outline)
        picked = [*fresh, *reworded][: self._request.num_alternatives]
        return sorted(picked, key=lambda draft: -draft.score)

    def _is_banned(self, draft: Draft) -> bool:
        rules, phrases = self._rules, self._rules.banned_phrases
        if not (phrases or rules.banned_templates or rules.banned_sentences):
            return False
        is_listed = rules.bans(draft.flat) or rules.bans(draft.learned)
        return is_listed or bool(phrases and draft.says(phrases, self._facts))

    def _is_usable(self, draft: Draft) -> bool:
        if self._is_banned(draft):
            return False
        if len(draft.text) > (self._request.max_chars or len(draft.text)):
            self._refused_lengths.append(len(draft.text))
            return False
        return True

    def _no_wording(self) -> FailedPreconditionError:
        if self._refused_lengths:
            shortest = min(self._refused_lengths)
            return FailedPreconditionError(
                f"max_chars is {self._request.max_chars}, and the shortest text found for these "
                f"records has {shortest} characters",
                "BUDGET_TOO_SMALL",
                field="max_chars",
                min_chars=shortest,
            )
        if self._request.template_id:
            return banned_error()
        return FailedPreconditionError(
            f"{EDITOR_FILE} bans every wording found for these records", "TEMPLATE_BANNED"
        )
