"""Sends requests at a fixed rate or from a fixed number of callers, on one thread.

run_load(Connection("localhost:50051"), cycle(requests), Load("rate", 200, seconds=10))
"""

import asyncio
import json
import math
import selectors
from collections.abc import Iterator
from itertools import islice
from time import perf_counter
from typing import Any

import grpc
from google.protobuf.message import Message

from phrasemill import rpc
from phrasemill.channel import SERVICE_CONFIG, Connection
from phrasemill.loadtest.results import OK, Load, Step, Tally
from phrasemill_core.errors import UnavailableError

# The status of a call that the generator was too slow to send.
NOT_SENT = "NOT_SENT"
# A generator this far behind its schedule gives up, so that a step ends on time.
GRACE_SECONDS = 1.0
# Overdue calls leave this many at a time: one for each turn of a busy loop would never catch up.
CATCH_UP_CALLS = 64

_METHODS = {method.request: method for method in rpc.METHODS}


def run_load(connection: Connection, requests: Iterator[Message], load: Load) -> Step:
    """Runs one step on requests of any RPC. It ends within `load.seconds` plus one timeout."""
    with asyncio.Runner(loop_factory=_precise_loop) as runner:
        return runner.run(_run(connection, requests, load))


def _precise_loop() -> asyncio.AbstractEventLoop:
    # epoll rounds every sleep up to a millisecond, which would be counted as the server's latency.
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


def _open_channel(to: Connection) -> grpc.aio.Channel:
    # Retries would hide the refusals that a load test is there to count.
    no_retries = {name: part for name, part in SERVICE_CONFIG.items() if name != "methodConfig"}
    options = list({**dict(to.options), "grpc.service_config": json.dumps(no_retries)}.items())
    if to.credentials:
        return grpc.aio.secure_channel(to.target, to.credentials, options)
    return grpc.aio.insecure_channel(to.target, options)


async def _run(connection: Connection, requests: Iterator[Message], load: Load) -> Step:
    async with _open_channel(connection) as channel:
        try:
            await asyncio.wait_for(channel.channel_ready(), max(connection.timeout, 5))
        except TimeoutError:
            raise UnavailableError(f"no server is ready at {connection.target}") from None
        sender = _Sender(channel, connection)
        started = perf_counter()
        drive = _at_fixed_rate if load.mode == "rate" else _at_fixed_concurrency
        await drive(sender, requests, load, started)
        return sender.tally.step(load, max(load.seconds, perf_counter() - started))


class _Sender:
    def __init__(self, channel: grpc.aio.Channel, connection: Connection) -> None:
        self.tally = Tally()
        self._options = connection.call_options(None)
        # Replies stay bytes: only their status and time matter.
        self._stubs: dict[rpc.Method, Any] = {
            method: channel.unary_unary(method.path) for method in rpc.METHODS
        }

    async def send(self, request: Message, scheduled: float) -> None:
        method = _METHODS[type(request)]
        send_lag = perf_counter() - scheduled
        try:
            await self._stubs[method](request.SerializeToString(), **self._options)
            status = OK
        except grpc.aio.AioRpcError as failure:
            status = failure.code().name
        self.tally.record(method.name, status, perf_counter() - scheduled, send_lag)


async def _at_fixed_rate(
    sender: _Sender, requests: Iterator[Message], load: Load, started: float
) -> None:
    """No call waits for an earlier one, so a stall is charged to every call that it delays."""
    give_up = started + load.seconds + GRACE_SECONDS
    planned = islice(requests, math.ceil(load.level * load.seconds))
    async with asyncio.TaskGroup() as calls:
        for index, request in enumerate(planned):
            now = perf_counter()
            if now > give_up:
                sender.tally.count(_METHODS[type(request)].name, NOT_SENT)
                continue
            scheduled = started + index / load.level
            if scheduled > now or index % CATCH_UP_CALLS == 0:
                await asyncio.sleep(scheduled - now)
            calls.create_task(sender.send(request, scheduled))


async def _at_fixed_concurrency(
    sender: _Sender, requests: Iterator[Message], load: Load, started: float
) -> None:
    async def call_in_turn() -> None:
        for request in requests:
            await sender.send(request, perf_counter())
            if perf_counter() >= started + load.seconds:
                break

    await asyncio.gather(*(call_in_turn() for _ in range(int(load.level))))
