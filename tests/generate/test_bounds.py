"""What one caller can make a generator spend, counted in calls and bytes."""

import gc
import sys
import time
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phrasemill
from phrasemill_core.caches import SizedCache
from phrasemill_core.deadline import DeadlinePassedError, working_until
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.wording.parts import Part
from phrasemill_handlers.generate.templates import packed_id, template_id
from phrasemill_handlers.handler import HandlerOptions, load_handler

PUB = [("name", "Kiln"), ("eatType", "pub")]


def calls_of(action):
    count = 0

    def note(_frame, event, _argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        action()
    except phrasemill.PhrasemillError:
        pass
    finally:
        sys.setprofile(None)
    return count


CELLS = st.sampled_from(["{n}, a,", "a{n} ", "({n}, ", "Kiln {n} ", "{n} ", "a, b{n}; "])
SENTENCES = st.sampled_from(["Kiln. ", "a, ", "Kiln is a pub. ", "a1 is 7. ", "not ", "Kiln, "])


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(CELLS, SENTENCES, st.booleans())
def test_segment_costs_the_sum_of_records_and_text_and_not_their_product(
    e2e, shop, cell, sentence, is_learned
):
    model, own, name = (e2e, PUB, "food") if is_learned else (shop, [("title", "Kiln")], "material")
    cell = cell if is_learned else cell.replace(",", "|")

    def cost(records, sentences):
        cells = ("".join(cell.format(n=row * 50 + n) for n in range(25)) for row in range(records))
        given = [*own, *((name, each) for each in cells)]
        return calls_of(lambda: model.segment(given, "Kiln is a pub. " + sentence * sentences))

    # Once to fill the caches, so that no call pays for another's words.
    cost(40, 80)
    assert cost(40, 80) < 2 * (cost(40, 1) + cost(1, 80))


@pytest.mark.parametrize("is_learned", [True, False])
def test_distinct_large_ids_do_not_pile_up(e2e, shop, is_learned):
    def call(number):
        word = "".join(chr(97 + int(digit)) for digit in str(number))
        if is_learned:
            parts = (Part(" ", 0, "name"), *[Part(f" {word}")] * 1_000, Part("."))
            return e2e.generate(PUB, template_id=template_id(parts))
        rows = ",".join(f'["{word} {"so " * 300}{chr(97 + row)}.",{{}}]' for row in range(20))
        return shop.generate(
            {"title": "Tor"}, template_id=packed_id("t2.", f'[[["{{title}}",{{}}],{rows}],0,0,[]]')
        )

    def held(numbers):
        for number in numbers:
            call(number)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        warm, later = held(range(30)), held(range(30, 60))
    finally:
        tracemalloc.stop()
    assert later - warm < 300_000


def test_distinct_long_lists_do_not_pile_up(shop):
    def objects_after(rows):
        for row in rows:
            cell = "|".join(f"m{row}x{item}" for item in range(200))
            shop.generate({"title": "Tor", "material": cell}, text_only=True)
        gc.collect()
        return sys.getallocatedblocks()

    warm = objects_after(range(200))
    assert objects_after(range(200, 400)) - warm < 5_000


def test_a_cache_forgets_its_oldest_entries_by_size():
    cache = SizedCache(lambda length: "x" * length, lambda _, text: len(text), 10_000)
    assert [len(cache[length]) for length in (4_000, 3_000, 20, 5_000)] == [4_000, 3_000, 20, 5_000]
    assert list(cache) == [3_000, 20, 5_000]
    assert len(cache[50_000]) == 50_000
    assert not cache


def test_a_search_stops_at_its_deadline_and_spoils_nothing(bags_training, monkeypatch):
    handler = load_handler(bags_training[0], HandlerOptions())
    request = pb.GenerateRequest(
        records=[{"type": "name", "value": "Zed"}, {"type": "colour", "value": "red"}]
    )
    ticks = iter(range(100))
    with monkeypatch.context() as patched:
        patched.setattr(time, "monotonic", lambda: next(ticks))
        with working_until(2.5), pytest.raises(DeadlinePassedError):
            handler.handle([request])
    assert handler.handle([request])[0].text == "Zed is a red bag."
