"""Training: options, resuming, several processes, and what the report says."""

import csv
import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

import phrasemill
from phrasemill_core.model_folder import Manifest
from phrasemill_core.records import Example, Record
from phrasemill_export import graphs
from phrasemill_export.bundle import export_bundle
from phrasemill_handlers.generate.carry_over import carry_rules_over, inheritance
from phrasemill_training import loop
from phrasemill_training.generator.options import GeneratorOptions
from phrasemill_training.generator.train import train_generator
from tests.generate.tiny import bag_examples, learn, train_tiny_generator

BAG = {"name": "Zed", "colour": "red", "price": "$9.50", "has_lock": "no"}


def weights(folder):
    return torch.cat(
        [one.flatten() for _, one in sorted(load_file(folder / "weights.safetensors").items())]
    )


def served(checkpoint):
    export_bundle(checkpoint, checkpoint.with_name("bundle"))
    return phrasemill.load(checkpoint.with_name("bundle"))


@pytest.mark.parametrize("options", [{}, {"autoregressive": False, "ties": 2}])
def test_fifty_rows_give_a_usable_model_and_a_warning(tmp_path, options):
    findings = train_tiny_generator(tmp_path / "model", 50, epochs=1, **options)
    reply = served(tmp_path / "model").generate(BAG)
    assert reply.text.startswith("Zed is a red bag")
    assert not reply.omitted
    assert "thin" in findings.warnings[0]
    assert findings.unsaid_types == ["sku"]


def test_a_model_that_selects_content_lists_what_it_leaves_out(tmp_path):
    examples = [
        one if row % 4 == 0 else Example((*one.records, Record("aisle", f"{row}K")), one.text, row)
        for row, one in enumerate(bag_examples(80))
    ]
    examples += [
        Example((Record("name", f"B{n}"), Record("aisle", f"{n}K")), f"B{n} is in aisle {n}K.")
        for n in range(12)
    ]
    options = GeneratorOptions(epochs=1, states=4, select_content=True)
    train_generator(examples, tmp_path / "model", options, Manifest("generator"))
    reply = served(tmp_path / "model").generate(BAG | {"aisle": "7K"})
    assert "red" in reply.text
    assert {one.record.type: one.reason for one in reply.omitted}["aisle"] == reply.omitted[
        0
    ].REASON_NOT_SELECTED


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        (bag_examples(5), "at least 10"),
        (
            [Example(one.records, "A fine bag.") for one in bag_examples(30)],
            "do not say the values",
        ),
    ],
)
def test_data_that_teaches_nothing_is_refused_with_the_cause(tmp_path, examples, message):
    with pytest.raises(phrasemill.InvalidArgumentError, match=message):
        train_generator(examples, tmp_path / "model", GeneratorOptions(), Manifest("generator"))
    assert not (tmp_path / "model").exists()


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    step, stages, stops = loop._step, [], []

    def interrupted(model, stage, *arguments):
        if stops and stages.count(stage.name) == 13 and stage.name == stops[0]:
            stops.pop(0)
            raise KeyboardInterrupt
        stages.append(stage.name)
        step(model, stage, *arguments)

    monkeypatch.setattr(loop, "_step", interrupted)
    train_tiny_generator(tmp_path / "whole", 40)
    unbroken, stages[:], stops[:] = list(stages), [], dict.fromkeys(stages)
    monkeypatch.setattr(loop, "SAVE_EVERY_SECONDS", 0)
    for _ in "first stage", "second stage":
        with pytest.raises(KeyboardInterrupt):
            train_tiny_generator(tmp_path / "broken", 40)
        with pytest.raises(phrasemill.FailedPreconditionError, match="did not finish"):
            export_bundle(tmp_path / "broken", tmp_path / "bundle")
    train_tiny_generator(tmp_path / "broken", 40)
    assert stages == unbroken
    assert torch.equal(weights(tmp_path / "whole"), weights(tmp_path / "broken"))


def test_two_processes_learn_what_one_does(tmp_path):
    script = tmp_path / "train.py"
    script.write_text(
        "import sys, pathlib\nfrom tests.generate.tiny import train_tiny_generator\n"
        "train_tiny_generator(pathlib.Path(sys.argv[1]), 40, epochs=1, dropout=0.0)\n"
    )
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--rdzv-backend=c10d",
        "--rdzv-endpoint=127.0.0.1:0",
        "--local-addr=127.0.0.1",
    ]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    }
    subprocess.run([*launch, script, tmp_path / "two"], check=True, env=environment, timeout=240)
    train_tiny_generator(tmp_path / "one", 40, epochs=1, dropout=0.0)
    train_tiny_generator(tmp_path / "other", 40, epochs=1, dropout=0.3)
    apart = (weights(tmp_path / "one") - weights(tmp_path / "two")).abs().mean()
    assert apart < 0.01 * (weights(tmp_path / "one") - weights(tmp_path / "other")).abs().mean()


def test_export_writes_nothing_if_a_graph_differs(bags_training, tmp_path, monkeypatch):
    write_graph = graphs.write_graph

    def write_then_drift(spec, folder, runtime):
        write_graph(spec, folder, runtime)
        spec.module.model.type_bias.data += 1

    monkeypatch.setattr(graphs, "write_graph", write_then_drift)
    with pytest.raises(phrasemill.FailedPreconditionError, match="differs"):
        export_bundle(bags_training[0], tmp_path / "bundle")
    assert not list(tmp_path.iterdir())


def test_retraining_carries_names_and_bans_and_reports_the_rest(edited, bags, tmp_path):
    stored = bags.list_templates(record_types=["name", "colour", "price"]).templates[0]
    old = edited(
        f"templates:\n- name: usual\n  id: {stored.name}\n- name: roomy\n"
        "  pattern: '{name} has {pockets} pockets.'\nban:\n  phrases: [made for]\n"
    )
    examples = [
        Example(tuple(record for record in one.records if record.type != "pockets"), one.text)
        for one in bag_examples(60, seed=2)
    ]
    options = GeneratorOptions(epochs=1, states=6, start_from=tmp_path / "bags")
    train_generator(examples, tmp_path / "new", options, Manifest("generator"))
    (loss,) = carry_rules_over(inheritance(tmp_path / "bags").rules, tmp_path / "new")
    new = served(tmp_path / "new")
    assert "'roomy' was not carried over" in loss
    for template in "usual", stored.id:
        assert (
            new.generate(BAG, template_id=template).text
            == old.generate(BAG, template_id="usual").text
        )
    assert "made for" not in new.generate({"name": "Zed", "uses": "work"}).text


def test_the_command_ends_with_a_report(tmp_path):
    rows = [dict(one.records) | {"text": one.text} for one in bag_examples(60)]
    with (tmp_path / "bags.csv").open("w", newline="") as file:
        table = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        table.writeheader()
        table.writerows([*rows, {"name": "Zed"}])
    command = [
        sys.executable,
        "-m",
        "phrasemill",
        "train",
        "generator",
        "bags.csv",
        "--out",
        "model",
        "--epochs",
        "1",
    ]
    report = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout
    for expected in (
        "has_lock = no: {name}",
        "uses (a list)",
        "does not say them: sku",
        "sleek (",
        "no text: row 62",
        "thin",
    ):
        assert expected in report


def test_the_names_of_an_earlier_model_s_sentences_go_on_working(tmp_path):
    def saying(verb):
        def row(rng, name):
            price = f"${rng.randrange(10, 99)}"
            return {"name": name, "price": price}, f"{name} is a lamp. It {verb} {price}."

        return row

    first = learn(saying("costs"), tmp_path / "first")
    listed = (
        phrasemill.load(first).list_templates(statuses="used", containing="} costs").templates[0]
    )
    second = phrasemill.load(learn(saying("is priced at"), tmp_path / "second", start_from=first))
    records = {"name": "Zed", "price": "$5"}
    assert "priced" in second.generate(records).text
    assert second.generate(records, template_id=listed.name).text == "Zed costs $5."


def test_an_earlier_template_s_name_works_where_it_has_become_one_sentence_of_many(tmp_path):
    def copy(more):
        def row(rng, name):
            price, town = f"${rng.randrange(10, 99)}", rng.choice(["Ely", "York", "Bath"])
            records = {"name": name, "price": price} | ({"town": town} if more else {})
            return records, f"{name} costs {price}." + f" It ships from {town}." * more

        return row

    first = learn(copy(False), tmp_path / "first")
    stored = phrasemill.load(first).list_templates(containing="} costs").templates[0]
    assert stored.name.startswith("t-")
    second = phrasemill.load(learn(copy(True), tmp_path / "second", start_from=first))
    reply = second.generate({"name": "Zed", "price": "$5"}, template_id=stored.name)
    assert reply.text == "Zed costs $5."
