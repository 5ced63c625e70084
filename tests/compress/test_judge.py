"""Training a judge, from an encoder and on texts that the tests make up."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

import phrasemill
from phrasemill.cli.train_compressor import train_compressor
from phrasemill_core.bundled import bundled_compressor
from phrasemill_core.compression.judge_settings import JUDGE_WEIGHTS, JudgeSettings
from phrasemill_core.compression.tokens import split_message
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import Manifest, read_manifest
from phrasemill_export.bundle import export_bundle
from phrasemill_training.judge import train as training
from phrasemill_training.judge.network import Judge
from phrasemill_training.judge.pretrained import pretrained_judge
from phrasemill_training.judge.shrinking import shrunk
from phrasemill_training.judge.spans import label, parse_marks
from phrasemill_training.judge.train import Job, train
from tests.compress.tiny import made_up_pairs

COMPRESSOR = Manifest("compressor")


def marked(sentence):
    """Only the second adjective may go, which no judge of real English would say."""
    return re.sub(r"(?<= the )(\w+ )", r"[1 \1]", sentence, count=1)


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = {word for pair in made_up_pairs(100) for word in re.findall(r"\w+|\.", pair[0])}
    ids = {word: index for index, word in enumerate(["[UNK]", "[CLS]", "[SEP]", *sorted(words)])}
    tokenizer = Tokenizer(models.WordLevel(ids, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 128, "num_attention_heads": 4}
    config = BertConfig(vocab_size=len(ids), num_hidden_layers=2, initializer_range=0.1, **sizes)
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def job(encoder, tmp_path_factory):
    lines = [marked(sentence) for sentence, _ in made_up_pairs(400)]
    spans = write_lines(tmp_path_factory.mktemp("spans") / "spans.txt", lines)
    return Job([spans], bundled_compressor(), encoder, epochs=8)


@pytest.fixture(scope="module")
def teacher(job, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    assert train(job, folder, COMPRESSOR) > 0.95
    return folder


def assert_follows_the_marks(checkpoint, bundle):
    export_bundle(checkpoint, bundle)
    model = phrasemill.load(bundle)
    for sentence, _ in made_up_pairs(10, seed=1):
        reply = model.compress(sentence, max_words=len(sentence.split()) - 1, keep=["The", "the"])
        assert reply.text == re.sub(r"\[1 .*\]", "", marked(sentence))


def test_marks_teach_what_may_go(teacher, tmp_path):
    assert_follows_the_marks(teacher, tmp_path)


def test_a_smaller_judge_learns_from_a_teacher_and_resumes(job, teacher, tmp_path, capsys):
    few = write_lines(tmp_path / "few.txt", job.spans[0].read_text().splitlines()[:21])
    plain = write_lines(tmp_path / "plain.txt", [text for text, _ in made_up_pairs(400, seed=2)])
    job = replace(job, spans=[few], teacher=teacher, sentences=plain, shrink=0.6, epochs=5)
    out = tmp_path / "student"
    train(job, out, COMPRESSOR)
    heads, units = map(sum, zip(*JudgeSettings.load(out).layers, strict=True))
    assert heads < 8 and units < 256
    assert_follows_the_marks(out, tmp_path / "bundle")
    weights = (out / JUDGE_WEIGHTS).read_bytes()
    capsys.readouterr()
    train(job, out, COMPRESSOR)
    assert "epoch" not in capsys.readouterr().err
    assert (out / JUDGE_WEIGHTS).read_bytes() == weights


def test_the_network_computes_what_its_encoder_does(encoder):
    judge, reader = pretrained_judge(encoder)
    judge.eval().heads = torch.nn.Identity()
    reading = reader.read(split_message("The old club sold the hall.").tokens)
    pieces, forms, firsts = (torch.tensor([ids]) for ids in reading)
    expected = BertModel.from_pretrained(encoder)(pieces).last_hidden_state
    # With two pieces of padding, which must change nothing.
    padded = (torch.nn.functional.pad(ids, (0, 2)) for ids in (pieces, forms))
    assert torch.allclose(judge(*padded, firsts), expected, atol=0.03)


def test_shrinking_removes_what_has_no_effect():
    torch.manual_seed(0)
    judge = Judge(JudgeSettings(10, 32, 8, 1e-5, [(4, 128)])).eval()
    with torch.no_grad():
        judge.layers[0].attended.weight[:, 8:16] = 0
        judge.layers[0].narrow.weight[:, ::2] = 0
    inputs = torch.randint(10, (4, 9)), torch.randint(9, (4, 9)), torch.arange(9).repeat(4, 1)
    smaller = shrunk(judge, 0.58, [judge(*inputs)[0].square().sum()]).eval()
    assert smaller.settings.layers == [(3, 64)]
    assert torch.allclose(smaller(*inputs)[0], judge(*inputs)[0], atol=1e-5)


def test_a_team_adds_its_own_lines_to_the_bundled_judge(tmp_path, capsys):
    lines = [marked(sentence) for sentence, _ in made_up_pairs(24)]
    spans, out = write_lines(tmp_path / "ours.txt", lines), tmp_path / "ours"
    train_compressor(out=out, spans=[spans], start_from="news", epochs=1)
    assert "Average precision" in capsys.readouterr().err
    assert "--spans ours.txt --from news" in read_manifest(out).training_command
    ours, bundled = (Judge.load(folder).state_dict() for folder in (out, bundled_compressor()))
    change = max(float((ours[name] - bundled[name]).abs().max()) for name in ours)
    assert 0 < change < 0.01


def test_adjacent_and_equivalent_stretches_are_labelled_too():
    one = label(*parse_marks("Go[2 , [1 very ]fast][3 , now], ok [x]."))
    assert one.text == "Go, very fast, now, ok [x]."
    assert one.jumps == {(2, 3), (1, 4), (4, 6), (1, 6), (2, 5), (5, 7), (2, 7)}
    assert one.ranks[:7] == [3, 1, 0, 1, 2, 2, 3]


def test_average_precision_by_hand():
    scored = torch.tensor([[0.9, 1], [0.8, 0], [0.7, 1], [0.1, 0]])
    assert training.average_precision(scored) == pytest.approx(np.mean([1, 2 / 3]))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["Fine [1 text].", "Not [2 closed."], r"line 2: .*not closed"),
        (["Never] opened."], r"line 1: .*closes nothing"),
        (["No marks at all."] * 30, "0 lines have a marked stretch"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(job, tmp_path, lines, message):
    spans = write_lines(tmp_path / "bad.txt", lines)
    with pytest.raises(InvalidArgumentError, match=f"bad.txt.*{message}"):
        train(replace(job, spans=[spans]), tmp_path / "out", COMPRESSOR)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "give SENTENCES"),
        ({"sentences": "a.txt", "encoder": "x"}, "--encoder needs --spans"),
        ({"spans": ["a.txt"], "pairs": "b.tsv"}, "--pairs is for SEQ3"),
        ({"spans": ["a.txt"], "teacher": "news"}, "go together"),
        ({"spans": ["a.txt"], "shrink": 0}, "--shrink must"),
    ],
)
def test_options_that_do_not_go_together_are_refused(tmp_path, options, message):
    with pytest.raises(InvalidArgumentError, match=message):
        train_compressor(out=tmp_path, **options)
