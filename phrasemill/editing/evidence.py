"""The sentences of a version, with where each comes from and how it reads on the table's rows."""

import json
from collections import Counter
from dataclasses import asdict
from functools import cached_property
from typing import Any

from phrasemill.arguments import generate_request
from phrasemill.editing.products import Products, Reader
from phrasemill.editing.sentences import Sentence
from phrasemill.editing.working_copy import Version
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb

_TRIED, _SHOWN = 40, 2
_USED, _BANNED = pb.Template.STATUS_USED, pb.Template.STATUS_BANNED
_SUGGESTED = pb.Template.STATUS_SUGGESTED


def _listed(version: Version, most: int, **filters: Any) -> tuple[list[pb.Template], int]:
    """The first matches, and how many there are."""
    request, found = pb.ListTemplatesRequest(page_size=most, **filters), []
    while True:
        reply = version.answer(request)
        found += reply.templates
        if len(found) >= most or not reply.next_page_token:
            return found, reply.total
        request.page_token = reply.next_page_token


def _sentence(template: pb.Template) -> Sentence:
    return Sentence.of(json.loads(template.entry))


def own_listings(version: Version) -> list[pb.Template]:
    """What the generator says of each item of `sentences`, which it lists before all others."""
    own = version.document.sentences
    found, _ = _listed(version, len(own) or 1, statuses=[_USED, _BANNED])
    by_identity = {_sentence(template).identity: template for template in reversed(found)}
    return [by_identity.get(sentence.identity, pb.Template()) for sentence in own]


class Evidence:
    def __init__(self, version: Version, products: Products | None) -> None:
        self._version = version
        self._rows: list[tuple[int, Any]] = []
        if products:
            places = products.spread(_TRIED)
            readings = Reader(products, version.model, True).read(places)
            self._rows = [
                (products.number(place), records)
                for place, records in zip(places, readings, strict=True)
                if isinstance(records, list)
            ]

    def own(self) -> list[dict[str, Any]]:
        pairs = zip(self._version.document.sentences, own_listings(self._version), strict=True)
        return [self._card(*pair) for pair in pairs]

    def learned(self, status: str, containing: str, most: int) -> dict[str, Any]:
        own = {sentence.identity for sentence in self._version.document.sentences}
        statuses = [f"STATUS_{status.upper()}"]
        # An approved sentence is listed twice: as the editor's, and as it was learned.
        wanted = most + 2 * len(own)
        found, total = _listed(self._version, wanted, statuses=statuses, containing=containing)
        others = [each for each in found if _sentence(each).identity not in own]
        cards = [self._card(_sentence(each), each) for each in others[:most]]
        return {"total": total - len(found) + len(others), "cards": cards}

    def samples(self, name: str) -> dict[str, Any]:
        """Of the tried rows: how many a sentence fits and is used for, and how it reads."""
        said = self._replies(pb.GenerateRequest(template_id=name, text_only=True))
        first_rows = {reply.text: number for number, reply in reversed(said)}
        samples = sorted((number, text) for text, number in first_rows.items())[:_SHOWN]
        return {
            "tried": len(self._rows),
            "fits": len(said),
            "uses": self._uses[name],
            "samples": [{"row": number, "text": text} for number, text in samples],
        }

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        ids = Counter(reply.template_id for _, reply in self._replies(pb.GenerateRequest()))
        for template_id, count in ids.items():
            request = pb.ListTemplatesRequest(template_id=template_id, statuses=[_USED])
            uses.update({each.name: count for each in self._version.answer(request).templates})
        return uses

    def _replies(self, defaults: pb.GenerateRequest) -> list[tuple[int, pb.GenerateResponse]]:
        requests = [generate_request(records, defaults) for _, records in self._rows]
        return [
            (number, reply)
            for (number, _), reply in zip(self._rows, self._version.answers(requests), strict=True)
            if not isinstance(reply, PhrasemillError)
        ]

    def _card(self, sentence: Sentence, template: pb.Template) -> dict[str, Any]:
        card = asdict(sentence) | {
            "name": template.name,
            "is_banned": template.status == _BANNED,
            "is_spoken": template.status == _USED,
            "count": template.count,
            "reason": template.reason,
            "examples": [{"row": each.row, "text": each.text} for each in template.examples],
        }
        if not sentence.columns or template.status not in (_USED, _SUGGESTED):
            return card
        if template.status == _USED:
            return card | self.samples(template.name)
        # Its name is not spoken yet. Its id is, unless the file allows listed sentences only.
        samples = self.samples(template.id)
        return card | samples if samples["fits"] else card
