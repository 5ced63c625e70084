"""Whose jobs a free worker gets: callers take turns, and slow work leaves a worker free."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from phrasemill.service.costs import Costs, Line
from phrasemill_core.errors import PhrasemillError
from phrasemill_handlers.frames import Job

# A batch stops growing at this much estimated work, which is what the next caller waits for.
QUICK_SECONDS = 0.04
# Jobs above this are slow on any machine, whoever sent them.
SLOW_SECONDS = 0.2
# A batch also stops at this size, which bounds what a worker holds and sends back.
MAX_BATCH_BYTES = 256 * 1024
# How long a worker is kept free after a quick job.
RESERVE_SECONDS = 60


@dataclass(slots=True, eq=False)
class Ticket:
    line: Line
    job: Job
    answer: asyncio.Future[bytes | PhrasemillError]
    arrived: float
    # Estimated when the job was last at the head of its line.
    seconds: float = 0
    runs_alone: bool = False

    def settle(self, outcome: bytes | PhrasemillError) -> None:
        if not self.answer.done():
            self.answer.set_result(outcome)


class Turns:
    def __init__(self, max_batch: int) -> None:
        # The jobs that wait, and their bytes.
        self.depth = self.size = 0
        self._max_batch = max_batch
        self._costs = Costs()
        # In the order of their turns, and each oldest first. None is empty.
        self._lines: OrderedDict[Line, OrderedDict[Ticket, None]] = OrderedDict()
        # When the last two lines to run a quick job did so. One of two is always another's.
        self._quick: OrderedDict[Line, float] = OrderedDict()

    def waiting_in(self, line: Line) -> int:
        return len(self._lines.get(line, ()))

    def add(self, ticket: Ticket) -> None:
        self._lines.setdefault(ticket.line, OrderedDict())[ticket] = None
        self.depth += 1
        self.size += len(ticket.job.request)

    def hand_back(self, batch: Sequence[Ticket]) -> None:
        """The jobs return to the heads of their lines, to run one by one."""
        for ticket in reversed(batch):
            if not ticket.answer.done():
                ticket.runs_alone = True
                self.add(ticket)
                self._lines[ticket.line].move_to_end(ticket, last=False)

    def remove(self, ticket: Ticket) -> None:
        waiting = self._lines.get(ticket.line)
        if waiting and ticket in waiting:
            del waiting[ticket]
            self.depth -= 1
            self.size -= len(ticket.job.request)
            if not waiting:
                del self._lines[ticket.line]

    def remove_all(self) -> list[Ticket]:
        tickets = [ticket for waiting in self._lines.values() for ticket in waiting]
        self._lines.clear()
        self.depth = self.size = 0
        return tickets

    def take(self, others: Sequence[Ticket | None]) -> list[Ticket]:
        """A free worker's batch, if any. `others` has the first job that each other worker runs."""
        heads = map(self._head, self._lines)
        first = next((ticket for ticket in heads if not self._must_wait(ticket, others)), None)
        if first is None:
            return []
        alike = [line for line in self._lines if line.work == first.line.work]
        share = math.ceil(sum(map(self.waiting_in, alike)) / (len(others) + 1))
        batch = self._fill(
            [first.line, *(line for line in alike if line != first.line)],
            1 if first.runs_alone else min(share, self._max_batch),
        )
        if first.seconds <= QUICK_SECONDS:
            self._quick[first.line] = time.monotonic()
            self._quick.move_to_end(first.line)
            if len(self._quick) > 2:
                self._quick.popitem(last=False)
        return batch

    def learn(self, batch: Sequence[Ticket], cpu_seconds: float) -> None:
        if estimated := sum(ticket.seconds for ticket in batch):
            self._costs.learn(
                [(ticket.line, len(ticket.job.request), ticket.seconds) for ticket in batch],
                cpu_seconds / estimated,
            )

    def _head(self, line: Line) -> Ticket:
        ticket = next(iter(self._lines[line]))
        ticket.seconds = self._costs.estimate(line, len(ticket.job.request))
        return ticket

    def _must_wait(self, ticket: Ticket, others: Sequence[Ticket | None]) -> bool:
        """Whether slow work would then hold every worker, while another caller's is quick."""
        if not others or not all(other and _crowd(ticket, other) for other in others):
            return False
        lately = time.monotonic() - RESERVE_SECONDS
        return any(line != ticket.line and when > lately for line, when in self._quick.items())

    def _fill(self, lines: Iterable[Line], count: int) -> list[Ticket]:
        """A job from each line in turn. A line whose job does not fit keeps its turn."""
        batch: list[Ticket] = []
        turns, seconds, size = deque(lines), 0.0, 0
        while turns and len(batch) < count and size < MAX_BATCH_BYTES:
            ticket = self._head(turns.popleft())
            if batch and (ticket.runs_alone or seconds + ticket.seconds > QUICK_SECONDS):
                continue
            batch.append(ticket)
            seconds, size = seconds + ticket.seconds, size + len(ticket.job.request)
            self.remove(ticket)
            if ticket.line in self._lines:
                self._lines.move_to_end(ticket.line)
                # Until one of its jobs has been measured, a line could hide a costly batch.
                if self._costs.is_measured(ticket.line, len(ticket.job.request)):
                    turns.append(ticket.line)
        return batch


def _crowd(one: Ticket, other: Ticket) -> bool:
    """A job between quick and slow is held against its own connection alone."""
    is_own = one.line.connection == other.line.connection
    return min(one.seconds, other.seconds) > (QUICK_SECONDS if is_own else SLOW_SECONDS)
