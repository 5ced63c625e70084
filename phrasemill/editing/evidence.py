"""The sentences of a version, with where each comes from and how it reads on the table's rows."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from phrasemill.arguments import generate_request
from phrasemill.editing.products import Products, Reader
from phrasemill.editing.sentences import Sentence
from phrasemill.editing.working_copy import Version
from phrasemill_core.errors import PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb

_TRIED, _SHOWN = 40, 2
_PAGE_SIZE = 500


def listed(version: Version, statuses: list[str], containing: str = "") -> Iterator[pb.Template]:
    names = [f"STATUS_{status.upper()}" for status in statuses]
    request = pb.ListTemplatesRequest(statuses=names, containing=containing, page_size=_PAGE_SIZE)
    while True:
        reply = version.answer(request)
        yield from (template for template in reply.templates if template.entry)
        if not reply.next_page_token:
            return
        request.page_token = reply.next_page_token


def sentence_of(template: pb.Template) -> Sentence:
    return Sentence.of(json.loads(template.entry))


def own_listings(version: Version) -> list[pb.Template]:
    """What the generator says of each item of `sentences`."""
    own = [sentence.identity for sentence in version.document.sentences]
    found: dict[object, pb.Template] = {}
    for template in listed(version, ["used", "banned"]) if own else ():
        found.setdefault(sentence_of(template).identity, template)
        if found.keys() >= set(own):
            break
    return [found.get(identity, pb.Template()) for identity in own]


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
        found = ((sentence_of(t), t) for t in listed(self._version, [status], containing))
        others = [pair for pair in found if pair[0].identity not in own]
        return {"total": len(others), "cards": [self._card(*pair) for pair in others[:most]]}

    def samples(self, name: str) -> dict[str, Any]:
        """How many of the tried rows a sentence can be said of, and how it reads for a few."""
        defaults = pb.GenerateRequest(template_id=name, text_only=True)
        replies = self._version.answers(
            [generate_request(each, defaults) for _, each in self._rows]
        )
        said = [
            {"row": number, "text": reply.text}
            for (number, _), reply in zip(self._rows, replies, strict=True)
            if not isinstance(reply, PhrasemillError)
        ]
        return {"tried": len(self._rows), "fits": len(said), "samples": said[:_SHOWN]}

    def _card(self, sentence: Sentence, template: pb.Template) -> dict[str, Any]:
        card = asdict(sentence) | {
            "name": template.name,
            "is_banned": template.status == pb.Template.STATUS_BANNED,
            "count": template.count,
            "reason": template.reason,
            "examples": [{"row": each.row, "text": each.text} for each in template.examples],
        }
        is_spoken = template.status == pb.Template.STATUS_USED and bool(sentence.columns)
        return card | self.samples(template.name) if is_spoken else card
