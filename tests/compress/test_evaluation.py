import pytest

from phrasemill.evaluation.compressor import (
    Example,
    baselines,
    evaluate_compressor,
    score_texts,
    token_f1,
)


def test_token_f1_counts_bags_of_words():
    assert token_f1("The cat, the hat.", "the cat sat") == pytest.approx(2 * 2 / 7)


def test_baselines_are_as_long_as_the_output():
    examples = [Example("the cat , of course , sat on a mat", ["cat sat"])]
    assert baselines(["one two three"], examples) == {
        "truncation": ["the cat ,"],
        "content_words": ["cat course sat"],
    }


def test_several_references_are_scored_on_the_first_75_bytes():
    examples = [Example("", ["early late", "early"])]
    scores = score_texts(["early " + "x" * 75 + " late"], examples)
    assert scores["rouge1_recall_75_bytes"] == pytest.approx(75)


def test_a_refusal_scores_zero(news, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("Trains run.\tTrains run.\nWe sail unless it snows.\tSail.\n")
    scores = evaluate_compressor(news, path, ratio=None)
    assert (scores["refused"], scores["token_f1"]) == (0.5, 0.5)
