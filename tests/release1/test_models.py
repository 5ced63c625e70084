"""Release 1's bundles, checkpoints, template ids and templates.yaml open whole."""

import json
import shutil
from pathlib import Path

import pytest

import phrasemill
from tests.release1.commands import TRAIN, run
from tests.release1.frozen_files import FROZEN, frozen_json

TEXTS, EDITED = frozen_json("texts.json"), frozen_json("edited.json")
SENTENCE = "The old council opened the new hall on Monday after a long debate."


def assert_says_the_same(model, cases):
    said = [model.generate(case["records"], template_id=case["template"]).text for case in cases]
    assert said and said == [case["text"] for case in cases]


def assert_compresses(folder):
    """Wordings may improve, so only the promises are held."""
    words = phrasemill.load(folder).compress(SENTENCE, ratio=0.7).text.lower().rstrip(".").split()
    source = iter(SENTENCE.lower().rstrip(".").split())
    assert 0 < len(words) <= 10
    assert all(word in source for word in words)


def test_ids_and_short_names_give_their_texts(unpacked):
    assert_says_the_same(phrasemill.load(unpacked / "store/bags"), TEXTS["bags"])


def test_ids_outlive_the_bundled_model_that_gave_them():
    ids = [case for case in TEXTS["e2e"] if case["template"].startswith("t1.")]
    assert_says_the_same(phrasemill.load("e2e"), ids)


def test_a_generator_still_says_every_record_unpinned(unpacked):
    records = TEXTS["bags"][0]["records"]
    reply = phrasemill.load(unpacked / "store/bags").generate(records)
    assert all(value in reply.text for value in records.values())


def test_every_key_of_templates_yaml_keeps_its_meaning(workspace):
    shutil.copy(FROZEN / "templates.yaml", "store/bags")
    model = phrasemill.load("store/bags")
    assert_says_the_same(model, EDITED["texts"])
    unlisted = next(case for case in TEXTS["bags"] if "Meet" in case["text"])
    with pytest.raises(phrasemill.FailedPreconditionError, match="approved"):
        model.generate(unlisted["records"], template_id=unlisted["template"])

    rules = Path("store/bags/templates.yaml")
    rules.write_text(rules.read_text().replace("approved_only: true", "approved_only: false"))
    model = phrasemill.load("store/bags")
    assert_says_the_same(model, [unlisted])
    for banned in EDITED["banned"]:
        with pytest.raises(phrasemill.FailedPreconditionError, match="ban"):
            model.generate(EDITED["records"], template_id=banned)


def test_a_compressor_serves_within_its_budget(unpacked):
    assert_compresses(unpacked / "store/notices")


def test_checkpoints_export(workspace):
    run("export checkpoints/bags --out bags")
    assert_says_the_same(phrasemill.load("bags"), TEXTS["bags"])
    run("export checkpoints/notices --out notices")
    assert_compresses("notices")


def test_a_stopped_compressor_run_goes_on_from_its_second_epoch(workspace):
    printed = run(TRAIN["compressor"])
    assert "Resuming" in printed
    assert "epoch 2/2" in printed and "epoch 1/2" not in printed


def test_a_finished_generator_run_is_not_trained_again(workspace):
    weights = Path("checkpoints/bags/weights.safetensors")
    before = weights.read_bytes()
    assert "Resuming" in run(TRAIN["generator"])
    assert weights.read_bytes() == before


def test_a_generator_trains_on_from_a_bundle_and_keeps_its_rules(workspace):
    shutil.copy(FROZEN / "templates.yaml", "store/bags")
    run("train generator bags.csv --from store/bags --out next --ignore-column sku --epochs 1")
    run("export next --out bags")
    assert_says_the_same(phrasemill.load("bags"), EDITED["texts"])


def test_a_compressor_trains_on_from_a_checkpoint(workspace):
    run(
        "train compressor sentences.txt --pairs pairs.tsv --from checkpoints/notices --out next "
        "--without autoencoder --epochs 1"
    )
    before, after = (Path(name, "vocabulary.json") for name in ("checkpoints/notices", "next"))
    assert json.loads(after.read_bytes()) == json.loads(before.read_bytes())
