"""Whether a worker's memory settles, however many different requests it has seen."""

import random
from collections.abc import Iterator
from itertools import count, islice

from google.protobuf.message import Message

from benchmarks.callers import listed, long_template_id
from benchmarks.memory import peak_megabytes
from benchmarks.servers import PATIENCE_SECONDS, running_server
from benchmarks.targets import Targets, print_table
from phrasemill.channel import Connection
from phrasemill.loadtest.results import Load, Summary
from phrasemill.loadtest.runner import run_load
from phrasemill_core.generated import phrasemill_pb2 as pb

WARM_UP_CALLS, CALLS = 12_000, 100_000
MOST_GROWTH = 0.1
CALLERS = 32
# In every thousand calls. The costly kinds are few, so that the run is short.
MIX = {"free": 400, "seeded": 50, "pinned": 500, "long id": 2, "list": 18, "segment": 15}
MIX["compress"] = 1000 - sum(MIX.values())


def mixed_requests() -> Iterator[Message]:
    """No name, template id or sentence comes twice."""
    chance = random.Random(0)
    known = {"eatType": ["pub", "coffee shop"], "area": ["riverside", "city centre"]}
    for number in count():
        # In letters, since a template may hold no number.
        word = "".join("bakedlumop"[int(digit)] for digit in str(number))
        row = {"name": f"The {word.title()}", "near": f"Pier {number}", "food": word.title()}
        row |= {name: chance.choice(values) for name, values in known.items()}
        said = ["name", *chance.sample(list(row)[1:], chance.randint(0, 4))]
        records = [pb.Record(type=name, value=row[name]) for name in said]
        match chance.choices(list(MIX), list(MIX.values()))[0]:
            case "free":
                yield pb.GenerateRequest(records=records)
            case "seeded":
                yield pb.GenerateRequest(records=records, seed=number, num_alternatives=2)
            case "pinned":
                yield pb.GenerateRequest(records=records, template_id=long_template_id(word, 3))
            case "long id":
                yield pb.GenerateRequest(records=records, template_id=long_template_id(word, 4000))
            case "list":
                yield pb.ListTemplatesRequest(template_id=long_template_id(word, 3))
            case "segment":
                yield pb.SegmentRequest(records=records[:1], text=f"{row['name']} is so {word}.")
            case _:
                sentence = f"The shop at {row['near']} will sell {word} from Monday, staff said."
                yield pb.CompressRequest(sentence=sentence, ratio=0.7)


def show_memory(targets: Targets, scale: float) -> None:
    requests = mixed_requests()
    with running_server("--workers=1") as server:

        def send(calls: int) -> tuple[Summary, list[float]]:
            some = islice(requests, round(calls * scale))
            load = Load("concurrency", CALLERS, seconds=10 * PATIENCE_SECONDS)
            summary = run_load(Connection(server.address), some, load).total
            return summary, list(map(peak_megabytes, processes))

        processes = [*server.workers(), server.front()]
        (warm_up, before), (summary, after) = send(WARM_UP_CALLS), send(CALLS)
    growths = [late / early - 1 for early, late in zip(before, after, strict=True)]
    answered = targets.judge(listed(summary.statuses), summary.error_rate < 0.01)
    print_table(
        [
            "Memory of",
            f"After {warm_up.calls:,} calls",
            f"After {summary.calls:,} more ({answered})",
            f"Growth (under {MOST_GROWTH:.0%})",
        ],
        [
            [
                name,
                f"{early:.0f} MB",
                f"{late:.0f} MB",
                targets.judge(f"{by:.1%}", by < MOST_GROWTH),
            ]
            for name, early, late, by in zip(
                ("The worker", "The front"), before, after, growths, strict=True
            )
        ],
    )
