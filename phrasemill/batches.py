"""Splits any number of items into batch calls that keep the limits, and collects the results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from google.protobuf.message import Message

from phrasemill import rpc
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.limits import MAX_BATCH_ITEMS, MAX_MESSAGE_BYTES, check_limit
from phrasemill_handlers.outcomes import error_from_message

# A field's tag and length, around each item of a batch.
ITEM_FRAMING_BYTES = 5


class Batch:
    """Holds, in `results`, each item's request until its reply or error takes its place."""

    def __init__(
        self,
        method: rpc.Method,
        items: Iterable[Any],
        build: Callable[[Any, Any], Message],
        defaults: Message,
    ) -> None:
        if isinstance(items, str | Mapping):
            raise InvalidArgumentError(
                "a batch takes a list of items, not a single one", "MALFORMED", field="requests"
            )
        self.method = method
        self.results: list[Any] = []
        self._unanswered: deque[int] = deque()
        self._sent: list[int] = []
        for index, item in enumerate(items):
            try:
                request = item if isinstance(item, type(defaults)) else build(item, defaults)
                check_limit("request", _framed_size(request), MAX_MESSAGE_BYTES, "bytes")
            except PhrasemillError as error:
                self.results.append(error)
            else:
                self.results.append(request)
                self._unanswered.append(index)

    def chunks(self) -> Iterator[list[Any]]:
        """Yields the requests of one call at a time. Answer each before taking the next."""
        while self._unanswered:
            self._sent, room = [], MAX_MESSAGE_BYTES
            while self._unanswered and len(self._sent) < MAX_BATCH_ITEMS:
                room -= _framed_size(self.results[self._unanswered[0]])
                if room < 0:
                    break
                self._sent.append(self._unanswered.popleft())
            yield [self.results[index] for index in self._sent]

    def answer(self, outcomes: Iterable[object]) -> None:
        for index, outcome in zip(self._sent, outcomes, strict=True):
            if isinstance(outcome, PhrasemillError) and outcome.reason == rpc.REPLY_FULL:
                self._unanswered.append(index)
            else:
                self.results[index] = outcome


def outcomes_of(response: Any) -> list[Any]:
    return [
        error_from_message(result.error) if result.HasField("error") else result.response
        for result in response.results
    ]


def _framed_size(request: Message) -> int:
    return request.ByteSize() + ITEM_FRAMING_BYTES
