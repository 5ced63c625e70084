"""The search against brute force, and the network's part in what is said."""

import itertools
import random
import shutil
from dataclasses import asdict, replace

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

import phrasemill
from benchmarks.generate_ablation import with_fresh_weights
from phrasemill_core.model_folder import SETTINGS, WEIGHTS, Manifest, write_json
from phrasemill_core.wording.repertoire import SearchSettings
from phrasemill_core.wording.vocabulary import END
from phrasemill_export.generator import generator_graphs
from phrasemill_export.graphs import write_graph
from phrasemill_handlers.generate.learned.automaton import Automaton, Entry, States, segment_tokens
from phrasemill_handlers.generate.learned.network import Network
from phrasemill_handlers.generate.learned.search import Goal, search
from phrasemill_handlers.handler import HandlerOptions
from phrasemill_training.generator.hsmm.network import Hsmm, NetworkSettings
from tests.generate.tiny import learn

# Padding, the unknown word, the end, four words, and a slot of each of three types.
OWNERS = [-1, -1, 3, -1, -1, -1, -1, 0, 1, 2]
FREE, EMITTERS, COLUMNS = 2, 6, "abc"
EXACT = SearchSettings(beam=10_000, margin=1e9, token_bonus=0.3, slot_bonus=0.0)


@pytest.fixture(
    scope="module",
    params=[
        ({}, "onnx", 1, 3),
        ({"ties": 2}, "torchscript", 1, 3),
        ({"autoregressive": False}, "onnx", 1, 3),
        ({"ties": 2}, "onnx", 0, 1),
        ({"autoregressive": False}, "torchscript", 0, 1),
    ],
    ids=["autoregressive", "tied", "plain", "release 1", "release 1, plain"],
)
def tiny(request, tmp_path_factory):
    """A random network: in torch, and as a bundle of its format runs it."""
    settings, runtime, pull, version = request.param
    folder = tmp_path_factory.mktemp("network")
    torch.manual_seed(0)
    model = Hsmm(NetworkSettings(OWNERS, 4, FREE, width=8, longest_segment=3, **settings))
    for weights in model.eval().requires_grad_(False).parameters():
        weights *= 2
    torch.nn.init.normal_(model.pulls.weight, std=pull)
    write_json(folder / SETTINGS, asdict(model.settings))
    save_file(model.state_dict(), folder / WEIGHTS)
    for spec in generator_graphs(folder):
        write_graph(spec, folder, runtime)
    manifest = Manifest("generator", format_version=version)
    return model, Network(folder, manifest, HandlerOptions(runtime))


def random_sentence(rng, number, ties):
    """As its entry, with its segments for a unit."""

    def state(emitter):
        return emitter + EMITTERS * rng.randrange(ties)

    says, segments = rng.sample(COLUMNS, rng.choice([1, 1, 2])), []
    for name in says:
        index = COLUMNS.index(name)
        words = [rng.randrange(3, 6) for _ in range(rng.randint(1, 3))]
        segments += [(words, state(rng.randrange(FREE))), ([7 + index], state(FREE + index))]
    segments.append(([6], state(0)))
    return Entry((number, segments), segment_tokens(segments), tuple(says), 0, rng.random())


def joint(model, records, entries):
    """From the lattice that training uses."""
    segments = [*(each for entry in entries for each in entry.unit[1]), ([END], EMITTERS - 1)]
    tokens = torch.tensor([[token for words, _ in segments for token in words]])
    emissions = model.emissions(torch.tensor([records]), tokens)[0]
    moves = model.transitions(torch.tensor([records]))[0]
    total, start, before = 0.0, 0, -1
    for words, state in segments:
        total += float(moves[before, state] + emissions[start, len(words) - 1, state])
        start, before = start + len(words), state
    return total + EXACT.token_bonus * (start - 1) - sum(entry.cost for entry in entries)


def goal_for(seed, ties):
    rng = random.Random(seed)
    entries = [random_sentence(rng, number, ties) for number in range(7)]
    # Each column can stand alone, so that no way is a dead end.
    while len(alone := {each.says for each in entries if len(each.says) == 1}) < len(COLUMNS):
        if (entry := random_sentence(rng, len(entries), ties)).says not in alone:
            entries.append(entry)
    automaton = Automaton(entries, States(EMITTERS, FREE))
    records = [(kind, rng.randrange(1, 4)) for kind in (1, 2, 3)][: 2 + seed % 2]
    return Goal(records, [(automaton, automaton.every)], frozenset(COLUMNS), "", EXACT), entries


def every_text(entries):
    texts = (text for size in (2, 3) for text in itertools.permutations(entries, size))
    return [
        text for text in texts if sorted(name for one in text for name in one.says) == [*COLUMNS]
    ]


def numbers(entries):
    return tuple(entry.unit[0] for entry in entries)


def test_an_unbounded_beam_finds_every_text_with_its_joint_probability(tiny):
    model, network = tiny
    cases = [goal_for(seed, model.settings.ties) for seed in range(3)]
    expected = [
        {numbers(text): joint(model, goal.records, text) for text in every_text(entries)}
        for goal, entries in cases
    ]
    for found, scores in zip(search([goal for goal, _ in cases], network), expected, strict=True):
        assert {numbers(each.entries): each.score for each in found} == pytest.approx(
            scores, abs=2e-3
        )
        assert numbers(found[0].entries) == max(scores, key=scores.get)


def test_the_joint_that_retold_texts_train_is_one_term_of_the_lattice(tiny):
    model = tiny[0]
    goal, entries = goal_for(5, model.settings.ties)
    text = [entry._replace(cost=0.0) for entry in entries[:3]]
    tokens = [*(each for entry in text for each in entry.tokens), (END, EMITTERS - 1, 0, True)]
    ids, states, offsets, _ = torch.tensor([tokens]).unbind(-1)
    own = float(model.joint(torch.tensor([goal.records]), ids, states, offsets))
    bonus = EXACT.token_bonus * (len(tokens) - 1)
    assert own + bonus == pytest.approx(joint(model, goal.records, text), abs=2e-3)


def test_a_subject_and_an_outline_only_remove_texts(tiny):
    model, network = tiny
    goal, entries = goal_for(4, model.settings.ties)
    outline = ("b",), ("a",), ("c",)
    named, outlined = search([replace(goal, subject="c"), replace(goal, outline=outline)], network)
    texts = every_text(entries)
    assert {numbers(each.entries) for each in named} == {
        numbers(text) for text in texts if "c" in text[0].says
    }
    assert {numbers(each.entries) for each in outlined} == {
        numbers(text) for text in texts if tuple(entry.says for entry in text) == outline
    }


def test_a_narrow_beam_still_says_every_column_once(tiny):
    model, network = tiny
    for seed in range(10):
        goal, _ = goal_for(seed, model.settings.ties)
        ((best, *_),) = search([replace(goal, settings=replace(EXACT, beam=1))], network)
        assert sorted(name for entry in best.entries for name in entry.says) == [*COLUMNS]


def shoe(rng, name):
    """Most writers word a price by its band, and put it after the weight."""
    band, grams = rng.choice(["budget", "premium"]), rng.randrange(200, 900)
    is_before = (band == "budget") == (rng.random() < 0.93)
    price = f"It has a {band} price." if is_before else f"The price is {band}."
    facts = [f"It weighs {grams} g.", price]
    values = {"name": name, "price": band, "weight": f"{grams} g"}
    return values, " ".join([f"{name} is a shoe.", *facts[:: 1 if rng.random() < 0.8 else -1]])


@pytest.fixture(scope="module")
def shoes(tmp_path_factory):
    return learn(shoe, tmp_path_factory.mktemp("shoes"), rows=300, epochs=8)


def texts_of(bundle):
    model = phrasemill.load(bundle)
    rows = ({"name": "Zed", "price": band, "weight": "1 g"} for band in ("budget", "premium"))
    return [model.generate(row).text for row in rows]


USUAL = [
    "Zed is a shoe. It weighs 1 g. It has a budget price.",
    "Zed is a shoe. It weighs 1 g. The price is premium.",
]


def test_the_trained_network_chooses_wording_and_order_and_an_untrained_one_cannot(shoes, tmp_path):
    assert texts_of(shoes) == USUAL
    assert texts_of(with_fresh_weights(shoes, tmp_path / "fresh")) != USUAL


def test_the_network_words_groups_and_orders_an_editors_sentences(shoes, tmp_path):
    bundle = shutil.copytree(shoes, tmp_path / "edited")
    (bundle / "templates.yaml").write_text(
        "sentences:\n"
        "- (Pay a {price} sum|The price is {price}|It has a {price} price).\n"
        "- It weighs {weight}[ and is {price}].\n"
    )
    assert texts_of(bundle) == USUAL
    assert texts_of(with_fresh_weights(bundle, tmp_path / "fresh")) != USUAL
    (bundle / "templates.yaml").write_text("sentences: ['It is a {price} buy.']\n")
    assert "It is a budget buy." in texts_of(bundle)[0]


def test_a_batch_shares_the_networks_calls(shoes, monkeypatch):
    from phrasemill_handlers.generate.learned.network import Run

    sizes, step = [], Run.step
    monkeypatch.setattr(Run, "step", lambda *given: sizes.append(len(given[1])) or step(*given))
    model = phrasemill.load(shoes, cache_size=0)
    rows = [{"name": "Zed"} | more for more in ({}, {"price": "budget"}, {"weight": "1 g"})]
    alone = [(model.generate(row), len(sizes), sizes.clear())[1] for row in rows]
    model.generate_batch(rows)
    assert len(sizes) == np.max(alone)
