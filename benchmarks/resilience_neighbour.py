"""What one client's costliest legal calls, sent in a loop, do to another client's ordinary ones."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, build_opener

import grpc

import phrasemill
from benchmarks.callers import PUB, calling, long_template_id
from benchmarks.servers import Server, running_server
from benchmarks.targets import Targets, print_table
from phrasemill import rpc
from phrasemill.channel import Connection
from phrasemill.loadtest.results import Load, Summary
from phrasemill.loadtest.runner import run_load
from phrasemill.loadtest.workload import Request, build_workload
from phrasemill_core import limits
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.outcomes import to_json

MOST_TIMES_QUIET = 10
SECONDS = 6
# Both clients have been calling for this long when the measurement starts.
LEAD_SECONDS = 1
# The neighbour calls at this share of the rate that one caller can reach.
NEIGHBOUR_SHARE = 1 / 3
# With these a costly call would be refused for nothing, and prove nothing.
ILLEGAL = ("OVER_LIMIT", "MALFORMED", "UNKNOWN_TEMPLATE", "WRONG_LANGUAGE", "INTERNAL")


class Costly(NamedTuple):
    title: str
    method: rpc.Method
    # For a batch, the request of each item.
    request: Any
    is_http: bool = False

    def message(self) -> Any:
        if not self.method.item:
            return self.request
        return self.method.request(requests=[self.request] * limits.MAX_BATCH_ITEMS)


def costly_calls() -> list[Costly]:
    def records(pairs: Any) -> list[pb.Record]:
        return [pb.Record(type=name, value=value) for name, value in pairs]

    pub = records(PUB.items())
    commas = records(("food", f"{n}, a".ljust(1999, ",")) for n in range(250))
    foods = records(("food", f"Dish {n}") for n in range(limits.MAX_RECORDS - len(pub)))
    words = 'The council, (which met on Tuesday), said: "roads/bridges won\'t re-open soon."'
    sentence = " ".join(islice(cycle(words.split()), limits.MAX_SENTENCE_WORDS))
    most = limits.MAX_ALTERNATIVES
    compress = pb.CompressRequest(
        sentence=sentence,
        max_chars=len(sentence) // 2,
        num_alternatives=most,
        mode=pb.CompressRequest.MODE_REWRITE,
        style=pb.CompressRequest.STYLE_HEADLINE,
    )
    marks = pb.CompressRequest()
    marks.CopyFrom(compress)
    marks.sentence = "the;dog; " * (limits.MAX_SENTENCE_TOKENS // 4)
    marks.max_chars = len(marks.sentence) // 2
    others = {"food": "Thai", "near": "Pier 39", "priceRange": "high", "familyFriendly": "no"}
    searching = pb.GenerateRequest(
        records=pub + records(others.items()), num_alternatives=most, max_chars=60
    )
    wide = pb.GenerateRequest(records=pub + foods, num_alternatives=most)
    segment = pb.SegmentRequest(records=pub + commas, text="Blue Spice. " * 200)
    pinned = pb.GenerateRequest(records=pub, template_id=long_template_id("very", 4000))
    return [
        Costly("Segment: 250 long records, 200 sentences", rpc.SEGMENT, segment),
        Costly("Generate: an id of 4,000 parts", rpc.GENERATE, pinned),
        Costly("Compress: 512 words, every option", rpc.COMPRESS, compress),
        Costly("A batch of 256 of those", rpc.BATCH_COMPRESS, compress),
        Costly("Compress: 2,048 words and marks", rpc.COMPRESS, marks),
        Costly("256 Generates with a tight `max_chars`", rpc.BATCH_GENERATE, searching),
        Costly("256 Generates of 256 records", rpc.BATCH_GENERATE, wide),
        Costly("The same over HTTP", rpc.BATCH_GENERATE, wide, is_http=True),
    ]


def sender(server: Server, channel: grpc.Channel, costly: Costly) -> Callable[[float], None]:
    """Sends bytes that are ready made, so that it takes little from the neighbour's process."""
    message = costly.message()
    if costly.is_http:
        body = json.dumps(to_json(message)).encode()
        send = partial(build_opener(ProxyHandler({})).open, server.http + costly.method.route, body)
    else:
        send = partial(channel.unary_unary(costly.method.path), message.SerializeToString())

    def send_until(deadline: float) -> None:
        with suppress(grpc.RpcError, OSError):
            reply = send(timeout=max(deadline - time.monotonic(), 0.1))
            if costly.is_http:
                reply.read()

    return send_until


def one_alone(client: phrasemill.Client, costly: Costly, targets: Targets) -> str:
    started, refusal = time.perf_counter(), ""
    try:
        client._call(costly.method.item or costly.method, costly.request, SECONDS)
    except phrasemill.PhrasemillError as error:
        refusal = error.reason
    cell = f"{(time.perf_counter() - started) * 1000:,.0f} ms" + f", `{refusal}`" * bool(refusal)
    return targets.judge(cell, refusal not in ILLEGAL)


def neighbour(server: Server, requests: Iterator[Request], load: Load) -> Summary:
    return run_load(Connection(server.address), requests, load).total


def show_neighbour(targets: Targets, scale: float) -> None:
    with (
        running_server("--workers=2", "--cache-size=0") as server,
        server.client() as client,
        grpc.insecure_channel(server.address, Connection(server.address).options) as channel,
    ):
        ordinary = partial(neighbour, server, build_workload(client))
        rate = NEIGHBOUR_SHARE * ordinary(Load("concurrency", 1, LEAD_SECONDS)).ok_per_second
        load = Load("rate", rate, SECONDS * scale)
        quiet = ordinary(load).p99_ms
        assert quiet
        rows = [["None", "", f"{quiet:.0f} ms", "", ""]]
        for costly in costly_calls():
            restarts = server.metric("worker_restarts_total")
            alone, send = one_alone(client, costly, targets), sender(server, channel, costly)
            end = time.monotonic() + LEAD_SECONDS + load.seconds + 0.25
            # Two batches fill the queue.
            with calling(partial(send, end), threads=2 if costly.method.item else 4):
                ordinary(Load("rate", rate, LEAD_SECONDS))
                loaded = ordinary(load)
            restarts = server.metric("worker_restarts_total") - restarts
            p99, failed = loaded.p99_ms or float("inf"), loaded.calls - loaded.statuses.get("OK", 0)
            rows.append(
                [
                    costly.title,
                    alone,
                    f"{p99:.0f} ms",
                    targets.judge(f"{p99 / quiet:.1f}", p99 <= MOST_TIMES_QUIET * quiet),
                    targets.judge(f"{failed}, {restarts:.0f}", not (failed or restarts)),
                ]
            )
    print_table(
        [
            "Costly calls",
            "One item alone",
            f"The neighbour's p99 at {rate:.0f} calls/s",
            f"Times its quiet p99 (at most {MOST_TIMES_QUIET})",
            "Its failed calls, and restarts",
        ],
        rows,
    )
