"""The promises of Compress, on generated sentences."""

import math
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from phrasemill import FailedPreconditionError
from phrasemill_core.generated import phrasemill_pb2 as pb

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)

PIECES = """
    the a an A of in and or not may if said council ferry Anna Berg opened old hour 12 5% $ up to
    km former , . ; : - — ( ) " “ ” ' (aside) "quoted" won't Dr. U.S. & 🎉 {name} {first name}
    https://example.com/a?b=1 Żabka İstanbul ß 's it's, end. why? ... -lrb- -rrb-
"""
JUMBLES = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=24).map(" ".join)
SUBJECTS = st.sampled_from(["The council", "Our new driver", "Anna Berg", "A local bank"])
VERBS = st.sampled_from(["open", "sell", "repair", "visit"])
OBJECTS = st.sampled_from(["the old bridge", "an empty shop", "three large vans", "your office"])
TAILS = st.sampled_from(["", " on Monday", " after a long debate", ", the mayor said", " (again)"])
NEGATIONS = st.sampled_from(["will not", "won't", "did not", "cannot", "will never", "may not"])
SENTENCES = st.builds("{} will {} {}{}{}.".format, SUBJECTS, VERBS, OBJECTS, TAILS, TAILS)
ANY_TEXT = st.one_of(SENTENCES, JUMBLES, st.text(min_size=1, max_size=40).filter(str.split))
RATIOS = st.floats(0.1, 1)
MODES = st.sampled_from(["delete", "rewrite"])


def text_or_none(model, sentence, **options):
    try:
        return model.compress(sentence, **options).text
    except FailedPreconditionError:
        return None


def words_of(text):
    return ["a" if word == "an" else word for word in re.findall(r"\w+", text.casefold())]


@quick
@given(ANY_TEXT, RATIOS, st.integers(1, 20), st.integers(1, 120), MODES)
def test_no_text_exceeds_its_budget(news, sentence, ratio, max_words, max_chars, mode):
    options = {"ratio": ratio, "max_words": max_words, "max_chars": max_chars, "mode": mode}
    if (text := text_or_none(news, sentence, **options)) is not None:
        most = min(max_words, math.ceil(ratio * len(sentence.split()) - 1e-9))
        assert 0 < len(text.split()) <= most
        assert len(text) <= max_chars


@quick
@given(st.one_of(SENTENCES, JUMBLES), RATIOS)
def test_delete_mode_keeps_the_words_of_its_spans_in_order(news, sentence, ratio):
    (reply,) = news.compress_batch([sentence], ratio=ratio)
    if not isinstance(reply, FailedPreconditionError):
        edges = [edge for span in reply.kept for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        kept = " ".join(sentence[span.start : span.end] for span in reply.kept)
        brackets = ("lrb", "rrb")
        assert [word for word in words_of(reply.text) if word not in brackets] == [
            word for word in words_of(kept) if word not in brackets
        ]


@quick
@given(st.one_of(SENTENCES, JUMBLES), RATIOS, MODES, st.data())
def test_keep_phrases_stay(news, sentence, ratio, mode, data):
    words = sentence.split()
    start = data.draw(st.integers(0, len(words) - 1))
    phrase = " ".join(words[start : start + data.draw(st.integers(1, 3))])
    text = text_or_none(news, sentence, ratio=ratio, keep=[phrase], mode=mode)
    assert text is None or phrase in text


@quick
@given(SUBJECTS, NEGATIONS, VERBS, OBJECTS, TAILS, RATIOS, MODES)
def test_a_kept_verb_keeps_its_negation(news, subject, negation, verb, thing, tail, ratio, mode):
    sentence = f"{subject} {negation} {verb} {thing}{tail}."
    text = text_or_none(news, sentence, ratio=ratio, keep=[verb], mode=mode)
    assert text is None or negation.split()[-1] in text.lower()


@quick
@given(ANY_TEXT, st.sampled_from(["words", "chars"]))
def test_a_refusal_names_the_smallest_budget_that_works(news, sentence, unit):
    (refusal,) = news.compress_batch([sentence], **{f"max_{unit}": 1})
    if isinstance(refusal, FailedPreconditionError):
        least = int(refusal.metadata[f"min_{unit}"])
        assert text_or_none(news, sentence, **{f"max_{unit}": least})
        assert text_or_none(news, sentence, **{f"max_{unit}": least - 1}) is None


@settings(quick, max_examples=25)
@given(st.lists(st.tuples(ANY_TEXT, RATIOS, MODES), min_size=2, max_size=8))
def test_a_reply_does_not_depend_on_its_batch(news, rows):
    requests = [
        pb.CompressRequest(sentence=sentence, ratio=ratio, mode=f"MODE_{mode.upper()}")
        for sentence, ratio, mode in rows
    ]
    alone = [str(news.compress_batch([request])[0]) for request in requests]
    assert list(map(str, news.compress_batch(requests))) == alone
