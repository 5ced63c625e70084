"""One version's texts for a table's products, each worded when it is first needed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from phrasemill.arguments import generate_request
from phrasemill.editing.products import Products, Reader, Reading
from phrasemill.editing.working_copy import Version
from phrasemill_core.columns import Column, UnreadableError, read_cell
from phrasemill_core.columns.column import AMOUNTS
from phrasemill_core.errors import FailedPreconditionError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.records import type_key
from phrasemill_handlers.outcomes import to_json

_TOO_LITTLE = FailedPreconditionError("there is nothing to say but its name", "TOO_LITTLE")


class Wording(NamedTuple):
    """What `generate` takes as --template and --seed."""

    template: str = ""
    seed: int | None = None


class Omitted(NamedTuple):
    column: str
    value: str
    reason: str
    message: str
    # The key that the column lacks for this value to be read, if that is the cause.
    needs: str


class Text(NamedTuple):
    text: str = ""
    is_html: bool = False
    omitted: tuple[Omitted, ...] = ()
    error: Mapping[str, Any] | None = None


class Texts:
    def __init__(self, products: Products, version: Version, wording: Wording) -> None:
        self.version, self.wording = version, wording
        self.reader = Reader(products, version.model, bool(wording.template))
        self.known: dict[int, Text] = {}
        self._defaults = pb.GenerateRequest(
            template_id=wording.template, seed=wording.seed, text_only=True
        )
        self._declared = {type_key(name): keys for name, keys in version.document.columns.items()}

    def of(self, places: Sequence[int]) -> list[Text]:
        if missing := [place for place in places if place not in self.known]:
            self.known.update(zip(missing, self._worded(self.reader.read(missing)), strict=True))
        return [self.known[place] for place in places]

    def _worded(self, readings: list[Reading]) -> Iterator[Text]:
        requests = [
            generate_request(each, self._defaults) for each in readings if isinstance(each, list)
        ]
        replies = iter(self.version.answers(requests))
        for reading in readings:
            outcome = next(replies) if isinstance(reading, list) else reading or _TOO_LITTLE
            if isinstance(outcome, PhrasemillError):
                yield Text(error=to_json(outcome)["error"])
                continue
            news = filter(self.reader.catalogue.is_news, outcome.omitted)
            once = {omission.record.type: omission for omission in news}
            yield Text(outcome.text, outcome.is_html, tuple(map(self._omitted, once.values())))

    def _omitted(self, omission: pb.Omission) -> Omitted:
        name, value = omission.record.type, omission.record.value
        keys, needs = self._declared.get(type_key(name), {}), ""
        is_unread = omission.reason == pb.Omission.REASON_UNKNOWN_VALUE
        if is_unread and keys.get("kind") in (*AMOUNTS, "date"):
            settings = ("kind", "currency", "unit", "order", "decimal")
            column = Column(name, **{key: keys[key] for key in settings if key in keys})
            try:
                read_cell(column, value, self.version.document.locale)
            except UnreadableError as error:
                needs = error.key
        reason = pb.Omission.Reason.Name(omission.reason)
        return Omitted(name, value[:200], reason, omission.message, needs)
