"""Training a compressor, on sentences that the tests make up."""

from dataclasses import replace

import pytest
import torch

import phrasemill
from phrasemill.cli.train_compressor import Loss, train_compressor
from phrasemill_core.compression.vocabulary import FIRST_WORD, ID_COLUMNS, Vocabulary
from phrasemill_core.compression.words import split_words
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.model_folder import Manifest, read_manifest
from phrasemill_export.bundle import export_bundle
from phrasemill_training.seq3.autoencoder import sample_compression, seq3_losses
from phrasemill_training.seq3.corpus import build_vocabulary
from phrasemill_training.seq3.embeddings import load_embeddings
from phrasemill_training.seq3.network import Seq3
from phrasemill_training.seq3.parses import read_parses
from phrasemill_training.seq3.settings import PRESETS
from phrasemill_training.seq3.train import Job, train
from tests.compress.tiny import TINY, made_up_pairs, write_corpus

SMALL_SETTINGS = replace(TINY.settings, input_words=40, output_words=30)
# "Police said the old mill closed": each word's tag, head and relation.
TREE = (
    "Police NNS 2 nsubj|said VBD 0 ROOT|"
    "the DT 5 det|old JJ 5 amod|mill NN 6 nsubj|closed VBD 2 ccomp"
)


def conllu(tree):
    rows = enumerate((row.split() for row in tree.split("|")), 1)
    lines = [
        f"{n}\t{w}\t_\t_\t{tag}\t_\t{head}\t{kind}\t_\t_\n" for n, (w, tag, head, kind) in rows
    ]
    return "".join(lines) + "\n"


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
        text = model.compress(sentence, ratio=0.5, keep=["Quibbleton"], mode=mode).text
        assert "Quibbleton" in text
        assert len(text.split()) <= 5


def test_pairs_teach_what_to_drop(tmp_path):
    sentences, pairs = write_corpus(tmp_path, made_up_pairs(300))
    model = trained(tmp_path, Job(sentences, replace(TINY, loss_weights={}), pairs, bfloat16=True))
    for sentence, compression in made_up_pairs(10, seed=1):
        assert model.compress(sentence, max_words=5).text == compression


def test_a_rewrite_learns_new_words_but_no_new_day(tmp_path):
    reworded = [
        (sentence, short.replace("bought", "got").replace("painted", "Sunday"))
        for sentence, short in made_up_pairs(500)
    ]
    sentences, pairs = write_corpus(tmp_path, reworded)
    model = trained(tmp_path, Job(sentences, replace(TINY, loss_weights={}, epochs=4), pairs))

    def rewritten(verb):
        sentence = f"The old club {verb} the new hall last week."
        return model.compress(sentence, max_words=5, mode="rewrite").text

    assert rewritten("bought") == "The club got the hall."
    assert "sunday" not in rewritten("painted").lower()


def test_the_command_continues_the_bundled_model(tmp_path, capsys):
    sentences, pairs = write_corpus(tmp_path, made_up_pairs(40))
    out = tmp_path / "ours"
    train_compressor(sentences, out, pairs, start_from="news", without=[Loss.PRIOR], epochs=1)
    progress = capsys.readouterr().err
    assert "autoencoder" in progress
    assert "language model" not in progress
    assert "--from news --without prior" in read_manifest(out).training_command
    assert Seq3.load(out).settings.has_syntax


def test_parses_train_the_syntax_head(tmp_path):
    sentences, pairs = write_corpus(tmp_path, made_up_pairs(30))
    parses = tmp_path / "parses.conllu"
    parses.write_text(conllu(TREE) * 200)
    job = Job(sentences, replace(TINY, loss_weights={}), pairs, parses)
    assert trained(tmp_path, job).compress("Police said the old mill closed", max_words=3).text == (
        "The mill closed"
    )


def test_a_reported_clause_becomes_the_root(tmp_path):
    path = tmp_path / "parses.conllu"
    path.write_text(conllu(TREE) + conllu(TREE.replace("said", "denied")))
    said, denied = ([row[0] for row in parse.rows] for parse in read_parses(path))
    assert said == [2, 6, 5, 5, 6, 0]
    assert denied == [2, 0, 5, 5, 6, 2]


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
        ("parses", b"not a tree\n", "not CoNLL-U"),
        ("parses", conllu("a DT 2 det|b NN 1 nsubj|c NN 1 dobj").encode(), "not a tree"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    sentences, _ = write_corpus(tmp_path, made_up_pairs(30))
    (tmp_path / "bad").write_bytes(content)
    job = replace(Job(sentences, TINY), **{name: tmp_path / "bad"})
    with pytest.raises(InvalidArgumentError, match=message):
        train(job, tmp_path / "out", Manifest("compressor"))
