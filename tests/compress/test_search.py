"""The search against brute force, and the constraints with a judge that allows anything."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from phrasemill_core.compression.tokens import split_message
from phrasemill_handlers.compress.budgets import sms_parts
from phrasemill_handlers.compress.constraints import barred_jumps, pinned_tokens
from phrasemill_handlers.compress.search import MOST_ARRIVALS, best_paths, likely_jumps
from phrasemill_handlers.compress.writing import Writer
from phrasemill_training.judge.spans import label, parse_marks

TOKENS = 7


def jumps_of(kept, count):
    return [(before + 1, after) for before, after in pairwise([-1, *kept, count])]


def subsets(count):
    return [list(kept) for size in range(1, count + 1) for kept in combinations(range(count), size)]


@pytest.mark.parametrize("seed", range(8))
def test_the_search_finds_the_best_path_for_each_amount(seed):
    rng = np.random.default_rng(seed)
    chances = np.log(rng.uniform(0.01, 1, (TOKENS + 1, TOKENS + 1))).astype(np.float32)
    barred = np.tri(TOKENS + 1, k=-1, dtype=bool) | (rng.random(chances.shape) < 0.2)
    barred[0, -1] = True
    np.fill_diagonal(chances, 0)
    np.fill_diagonal(barred, False)
    values, sizes = rng.random(TOKENS, np.float32), rng.integers(0, 4, TOKENS)

    def score(kept):
        return values[kept].sum() + sum(chances[jump] for jump in jumps_of(kept, TOKENS))

    best = {}
    for kept in subsets(TOKENS):
        if not any(barred[jump] for jump in jumps_of(kept, TOKENS)):
            amount = int(sizes.sum() - sizes[kept].sum())
            best[amount] = max(best.get(amount, -np.inf), score(kept))
    paths = best_paths(likely_jumps(chances, barred), values, sizes, 100)
    found = [np.flatnonzero(row).tolist() for row in paths.kept]
    assert [sizes.sum() - sizes[kept].sum() for kept in found] == sorted(best)
    assert list(map(score, found)) == pytest.approx([best[one] for one in sorted(best)], abs=1e-4)
    totals = paths.kept @ values + paths.total(paths.log_probabilities)
    assert totals == pytest.approx(list(map(score, found)), abs=1e-4)


def test_few_jumps_land_on_a_token_however_many_are_likely():
    gaps = 300
    barred = np.tri(gaps, k=-1, dtype=bool)
    jumps = likely_jumps(np.triu(np.full((gaps, gaps), -0.5, np.float32), 1), barred)
    arrivals = np.diff(jumps.bounds)
    assert arrivals[:-1].max() == MOST_ARRIVALS + 1
    assert arrivals[-1] == gaps
    assert (jumps.starts == 0).sum() == (jumps.starts == jumps.ends).sum() == gaps


def every_allowed_text(text, keep=()):
    message = split_message(text)
    pinned = pinned_tokens(message.tokens, keep)
    barred, count = barred_jumps(message.tokens, pinned), len(message.tokens)
    spelled = [token.text for token in message.tokens]
    return {
        Writer(message, pinned).write(kept, spelled)[0]
        for kept in subsets(count)
        if not any(barred[jump] for jump in jumps_of(kept, count))
    }


@pytest.mark.parametrize(
    ("text", "part", "whole"),
    [
        ("we will not sail today", "sail", "not sail"),
        ("we won’t sail today", "sail", "won’t sail"),
        ("we do n't sail", "sail", "do n't sail"),
        ("take 20 mg daily", "20", "20 mg"),
        ("pay $ 5 million now", "5", "$ 5 million"),
        ("pay 1 250 000 euros now", "250", "1 250 000 euros"),
        ("meet at 5:30\u00a0PM today", "5:30", "5:30\u00a0PM"),
        ("it is -5°C outside", "5", "-5°C"),
        ("due on Feb. 2 now", ".", "Feb."),
        ("the players' bus left", "players", "players'"),
        ("so un<b>real</b> today", "real", "un<b>real</b>"),
        ("see https://example.com/a?b=1. Now", "example", "https://example.com/a?b=1"),
        ("{n, plural, one {# new file} other {# files}} came", "new", "{n, plural, one {# new"),
        ("{{ first name }} has mail", "name", "{{ first name }}"),
        ("%(count)s of %1$s left", "count", "%(count)s"),
    ],
)
def test_no_cut_parts_what_belongs_together(text, part, whole):
    texts = every_allowed_text(text)
    assert any(part not in one for one in texts)
    assert {one for one in texts if part in one and whole not in one} == set()


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("(", ")"),
        ("[", "]"),
        ("“", "”"),
        ("‘", "’"),
        ("«", "»"),
        ('"', '"'),
        ("<b>", "</b>"),
        ('<a href="/x y">', "</a>"),
        ("**", "**"),
        ("__", "__"),
        ("[", "](https://example.com)"),
    ],
)
def test_marks_and_tags_stay_in_pairs_around_something(opening, closing):
    texts = every_allowed_text(f"go {opening}far away{closing} now")
    assert f"go {opening}far{closing} now" in texts
    assert "go now" in texts
    for text in texts:
        inside = " ".join(word for word in ("far", "away") if word in text)
        rest = text.replace(opening + inside + closing, "") if inside else text
        assert set(rest.split()) <= {"go", "now"}


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[1 Please ]call us[2  today].", "Call us."),
        ("[1 Hi, ]eBay is down.", "eBay is down."),
        ("[1 Hi, ]{name} is here.", "{name} is here."),
        ("[1 {name}, ]your bus is here.", "Your bus is here."),
        ('[1 Well, ]"it works".', '"It works".'),
        ("It shut. [1 Sadly, ]we left.", "It shut. We left."),
        ("The U.S. [1 Army ]base shut.", "The U.S. base shut."),
        ("Acme Inc.[1 , a maker of anvils,] shut.", "Acme Inc. shut."),
        ("Acme Inc. [1 (Acme) ]is shut.", "Acme Inc. is shut."),
        ("[1 Do you want to ]replace it[1 , or keep both]?", "Replace it?"),
        ("It is an [1 old ]pub and a [1 big ]inn.", "It is a pub and an inn."),
        ("Take vitamin A [1 daily ]or not.", "Take vitamin A or not."),
        ("IT IS AN [1 OLD ]PUB.", "IT IS A PUB."),
        ("It is free[1 , so why wait]?", "It is free."),
        ("If so, can you come[1 , please]?", "If so, can you come?"),
        ("Ready to go[1  now]?", "Ready to go?"),
        ("It rained,[1  so we left].", "It rained."),
        ("[1 Sadly], we left.", "We left."),
        ("We open at 9 a.m.[1  on Monday].", "We open at 9 a.m."),
        ('"We won,"[1  she said].', '"We won."'),
        ("It is[1 —we think—]shut.", "It is shut."),
        ("It is ([1 quite ]old).", "It is (old)."),
        ("Order shipped[1  today\nHappily, ]it is on time.", "Order shipped\nIt is on time."),
        ("One[1  two<br>Three ]four", "One<br>Four"),
        ("<p>It shut[1  early].</p><p>[1 So ]we left.</p>", "<p>It shut.</p> <p>We left.</p>"),
        ("<p>It shut.</p>[1 <p>Sorry.</p>]", "<p>It shut.</p>"),
        ("Save [1 big <b>only ]today</b>.", "Save <b>today</b>."),
    ],
)
def test_the_writer_mends_only_capitals_articles_and_marks(marked, expected):
    text, stretches = parse_marks(marked)
    message = split_message(text)
    kept = [index for index, rank in enumerate(label(text, stretches).ranks) if rank == 3]
    spelled = [token.text for token in message.tokens]
    assert Writer(message, ()).write(kept, spelled)[0] == expected


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("a" * 306, 2),
        ("a" * 307, 3),
        ("€[" + "a" * 156, 1),
        ("€[" + "a" * 157, 2),
        ("a" * 152 + "€" + "a" * 152, 3),
        ("ż" * 70, 1),
        ("’" + "a" * 70, 2),
        ("🎉" + "a" * 68, 1),
        ("🎉" + "a" * 69, 2),
    ],
)
def test_sms_parts_are_counted_as_a_network_counts_them(text, parts):
    assert sms_parts(text) == parts
