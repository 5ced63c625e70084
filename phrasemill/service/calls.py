"""One call from its arrival to its reply, whichever front it came through."""

import asyncio
import itertools
import json
import logging
import re
import secrets
import time
from types import TracebackType
from typing import Self

from phrasemill import rpc
from phrasemill.service import log
from phrasemill.service.metrics import NO_MODEL, Metrics
from phrasemill_core.errors import PhrasemillError
from phrasemill_handlers.served import trace_of

REQUEST_ID_KEY = "x-request-id"
_SAFE_REQUEST_ID = re.compile(r"[A-Za-z0-9._:-]{1,128}")
# A caller gives up a little before our deadline: its timeout is rounded up, and takes time to come.
_DEADLINE_SLACK_SHARE, _DEADLINE_SLACK_SECONDS = 0.02, 0.02


class Ledger:
    """Counts the calls that are open, and measures and logs each as it ends."""

    def __init__(self, metrics: Metrics) -> None:
        self.open_calls = 0
        self._metrics = metrics
        self._quoted = {model: json.dumps(model) for _, model in metrics.request_seconds}
        self._id_prefix = secrets.token_hex(6)
        self._serials = itertools.count(1)

    def request_id(self, offered: str | None) -> str:
        if offered and _SAFE_REQUEST_ID.fullmatch(offered):
            return offered
        return f"{self._id_prefix}-{next(self._serials)}"

    def record(self, call: "Call", status: str, reason: str) -> None:
        seconds, method = time.monotonic() - call.arrived, call.method.name
        self._metrics.requests[method, call.model, status].inc()
        # Refusals take no time, and would make an overloaded server look fast.
        if reason != "QUEUE_FULL":
            self._metrics.request_seconds[method, call.model].observe(seconds)
        if log.wants_calls():
            log.call(
                f'"request_id": "{call.request_id}", "protocol": "{call.protocol}", '
                f'"method": "{method}", "model": {self._quoted[call.model]}, '
                f'"items": {call.items}, "status": "{status}", "reason": "{reason}", '
                f'"ms": {seconds * 1000:.3f}'
            )


class Call:
    """A block that records how it ended, and from which only a `PhrasemillError` escapes."""

    __slots__ = (
        "_ledger",
        "arrived",
        "connection",
        "deadline",
        "items",
        "method",
        "model",
        "protocol",
        "request_id",
    )

    def __init__(
        self,
        ledger: Ledger,
        method: rpc.Method,
        protocol: str,
        connection: str,
        request_id: str | None,
        seconds_left: float | None = None,
    ) -> None:
        self._ledger = ledger
        self.method = method
        self.protocol = protocol
        self.connection = connection
        self.request_id = ledger.request_id(request_id)
        self.arrived = time.monotonic()
        self.deadline = float("inf") if seconds_left is None else self.arrived + seconds_left
        self.model = NO_MODEL
        self.items = 1

    def __enter__(self) -> Self:
        self._ledger.open_calls += 1
        return self

    def __exit__(self, _: object, fault: BaseException | None, __: TracebackType | None) -> None:
        self._ledger.open_calls -= 1
        if fault is None:
            self._ledger.record(self, "OK", "")
        elif isinstance(fault, PhrasemillError):
            self._ledger.record(self, fault.status, fault.reason)
        elif isinstance(fault, asyncio.CancelledError):
            allowed = (self.deadline - self.arrived) * (1 - _DEADLINE_SLACK_SHARE)
            late = time.monotonic() - self.arrived > allowed - _DEADLINE_SLACK_SECONDS
            self._ledger.record(self, "DEADLINE_EXCEEDED" if late else "CANCELLED", "")
        else:
            log.event("fault", logging.ERROR, request_id=self.request_id, trace=trace_of(fault))
            self._ledger.record(self, "INTERNAL", "INTERNAL")
            raise PhrasemillError("the server failed; its log has the trace") from None
