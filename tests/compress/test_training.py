"""Training SEQ3, on sentences that the tests make up."""

from dataclasses import replace

import pytest
import torch

import phrasemill
from phrasemill.cli.train_compressor import Loss, train_compressor
from phrasemill_core.bundled import bundled_compressor
from phrasemill_core.compression.judge_settings import JUDGE_WEIGHTS
from phrasemill_core.compression.vocabulary import FIRST_WORD, ID_COLUMNS, Vocabulary
from phrasemill_core.compression.words import split_words
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import Manifest, read_manifest
from phrasemill_export.bundle import export_bundle
from phrasemill_training.seq3.autoencoder import sample_compression, seq3_losses
from phrasemill_training.seq3.corpus import build_vocabulary
from phrasemill_training.seq3.embeddings import load_embeddings
from phrasemill_training.seq3.network import Seq3
from phrasemill_training.seq3.settings import PRESETS
from phrasemill_training.seq3.train import Job, train
from tests.compress.tiny import TINY, made_up_pairs, write_corpus

SMALL_SETTINGS = replace(TINY.settings, input_words=40, output_words=30)


def trained(folder, job):
    train(job, folder / "checkpoint", Manifest("compressor"))
    export_bundle(folder / "checkpoint", folder / "bundle")
    return phrasemill.load(folder / "bundle")


@pytest.mark.parametrize("rewrite", [False, True], ids=["pointer", "softmax"])
@pytest.mark.parametrize("loss", PRESETS["paper"].loss_weights)
def test_each_loss_reaches_the_compressor(loss, rewrite):
    torch.manual_seed(0)
    model = Seq3(SMALL_SETTINGS)
    ids = torch.randint(FIRST_WORD, FIRST_WORD + 40, (4, 10, ID_COLUMNS))
    source = model.source(ids, model.encoder(ids))
    sample = sample_compression(model, source, 4, rewrite)
    seq3_losses(model, source, sample, torch.ones(FIRST_WORD + 40), [loss])[loss].sum().backward()
    head = model.speller.project if rewrite else model.pointer.query
    # Neither the decoder nor its head is shared with the reconstructor.
    assert head.weight.grad.abs().sum() > 0
    assert model.decoder.lstm.weight_hh_l0.grad.abs().sum() > 0
    assert all(weight.grad is None for weight in model.prior.parameters())


def test_plain_sentences_are_enough_for_both_modes(tmp_path):
    sentences, _ = write_corpus(tmp_path, made_up_pairs(100))
    model = trained(tmp_path, Job(sentences, replace(TINY, epochs=1)))
    sentence = "The old Quibbleton museum opened the new hall on Monday."
    for mode in ("delete", "rewrite"):
        text = model.compress(sentence, ratio=0.7, keep=["Quibbleton"], mode=mode).text
        assert "Quibbleton" in text
        assert len(text.split()) <= 7


@pytest.mark.parametrize("unwanted", [", a local charity,", ", an old landmark,"])
def test_pairs_decide_between_cuts_that_the_judge_allows(tmp_path, unwanted):
    frame = "{} {}, a local charity, {} {} {}, an old landmark, last week."
    sentences = [frame.format(*short[:-1].split()) for _, short in made_up_pairs(300)]
    examples = [(sentence, sentence.replace(unwanted, "")) for sentence in sentences]
    sentences, pairs = write_corpus(tmp_path, examples)
    model = trained(tmp_path, Job(sentences, replace(TINY, loss_weights={}), pairs, bfloat16=True))
    sentence, compression = examples[0]
    assert model.compress(sentence, max_words=10, keep="last week").text == compression


@pytest.mark.parametrize(("taught", "said"), [("got", "got"), ("Sunday", "bought")])
def test_a_rewrite_learns_new_words_but_no_new_day(tmp_path, taught, said):
    reworded = [
        (text, short.replace(short.split()[2], taught)) for text, short in made_up_pairs(300)
    ]
    sentences, pairs = write_corpus(tmp_path, reworded)
    model = trained(tmp_path, Job(sentences, replace(TINY, loss_weights={}), pairs))
    sentence = "The old club bought the new hall last week."
    options = {"max_words": 5, "keep": ["The", "the"]}
    assert model.compress(sentence, **options, mode="rewrite").text == f"The club {said} the hall."
    assert model.compress(sentence, **options).text == "The club bought the hall."


def test_the_command_continues_the_bundled_model(tmp_path, capsys):
    sentences, pairs = write_corpus(tmp_path, made_up_pairs(40))
    out = tmp_path / "ours"
    options = {"start_from": "news", "without": [Loss.PRIOR], "parses": tmp_path / "trees.conllu"}
    train_compressor(sentences, out=out, pairs=pairs, epochs=1, **options)
    progress = capsys.readouterr().err
    assert "autoencoder" in progress
    assert "language model" not in progress
    assert "--from news --pairs pairs.tsv --without prior" in read_manifest(out).training_command
    assert "--parses has no effect" in progress
    kept, bundled = (read_manifest(model).checksums for model in (out, bundled_compressor()))
    assert kept[JUDGE_WEIGHTS] == bundled[JUDGE_WEIGHTS]


def test_glove_vectors_start_the_embeddings(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("hall 1 0 0\nshop 1 0 0\nbank 0 5 1\nzebra 9 9 9\n")
    model, vocabulary = Seq3(SMALL_SETTINGS), Vocabulary(["hall", "shop", "bank"], [])
    load_embeddings(model, vocabulary, str(path))
    hall, shop, bank = model.encoder.words.weight[FIRST_WORD : FIRST_WORD + 3, :3]
    assert torch.equal(hall, shop)
    assert not torch.allclose(hall, bank)


def test_a_rewrite_may_bring_in_only_plain_words():
    text = "So we saw Anna and nine boats on Monday, but allegedly not 12 former ships in march."
    plain = build_vocabulary([text] * 5, SMALL_SETTINGS).plain
    assert {"saw", "boats", "ships"} <= set(plain)
    assert not {"anna", "nine", "monday", "allegedly", "not", "##", "former", "march"} & set(plain)


def test_tokenised_text_has_the_words_of_natural_text():
    natural, tokenised = (
        "She won't pay $5 (Anna's fee).",
        "she wo n't pay $ 5 -lrb- anna 's fee -rrb- .",
    )
    assert [(w.key, w.clitic, w.lead, w.trail) for w in split_words(natural)] == [
        (w.key, w.clitic, w.lead, w.trail) for w in split_words(tokenised)
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("sentences", b"Too few sentences here.\n", "at least 20"),
        ("sentences", b"caf\xe9 au lait\n", "not UTF-8"),
        ("pairs", b"A sentence without its tab\n", "line 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    sentences, _ = write_corpus(tmp_path, made_up_pairs(30))
    (tmp_path / "bad").write_bytes(content)
    job = replace(Job(sentences, TINY), **{name: tmp_path / "bad"})
    with pytest.raises(InvalidArgumentError, match=message):
        train(job, tmp_path / "out", Manifest("compressor"))
