"""The truth rules alone: what any model may and may not say, whatever it scores."""

from itertools import pairwise

import numpy as np
import pytest

from phrasemill_core.compression.words import split_words
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_handlers.compress.lattice import Lattice
from phrasemill_handlers.compress.request import read_order
from phrasemill_training.seq3.pairs import align, mend


def is_allowed(marked):
    """Whether the lattice has the path that drops the words in angle quotes."""
    sentence = marked.replace("‹", "").replace("›", "")
    words = split_words(sentence)
    lattice = Lattice(read_order(pb.CompressRequest(sentence=sentence, ratio=0.9)), words)
    size = lattice.size
    lattice.weigh(np.zeros((size, size), np.float32), None, np.zeros((4, size), np.float32))
    dropped, is_inside = [], False
    for character in marked:
        if character in "‹›":
            is_inside = character == "‹"
        else:
            dropped.append(is_inside)
    kept = [place for place, word in enumerate(words, 1) if not dropped[word.start]]
    return all(np.isfinite(lattice.scores[jump]) for jump in pairwise([0, *kept, size - 1]))


@pytest.mark.parametrize(
    "marked",
    [
        "The ferry will ‹not› sail tonight.",
        "‹Nobody says that› the ferry sank.",
        "‹The minister denied that› he took the money.",
        "He took the money‹, prosecutors claim›.",
        "He took the money‹, a charge that he denies›.",
        "The school will close‹. This is not true›.",
        "‹If it rains,› the match will move indoors.",
        "We will refund you‹, provided that you return it›.",
        "Flights will resume‹, starting Friday unless the ash returns›.",
        "Entry is free‹. Only if you book›.",
        "Police hold the ‹suspected› thief.",
        "The fund lost ‹more than› $5 million.",
        "The fund lost $5 ‹million›.",
        "It fell to ‹minus› 12 degrees.",
        "The plot covers 40 ‹hectares›.",
        "All shoes are ‹half› price.",
        "She joined the Bank ‹of America› today.",
        "They met ‹former› President Bill Clinton.",
        "They met ‹former› top New York prosecutor Jane Doe.",
        "They met former ‹President› Bill Clinton.",
        "They met ‹Vice› President Joe Biden.",
        "Do not use the lifts ‹during a fire›.",
        "Members get free delivery ‹on orders over £40›.",
        "The stadium is ‹less› safe ‹than it was›.",
        "It will drop to ‹-5› °C tonight.",
        "Shares fell ‹from› $120 to $95.",
        "Stop taking it two days ‹before the operation›.",
        "‹Had the brakes worked,› the train would have stopped.",
        "Your account will be locked ‹after three attempts›.",
        "The vaccine is safe ‹for adults but not for children›.",
        "‹According to an unverified video,› the army has left.",
        "‹Critics say› the law will cost jobs.",
        "‹You can return it,› provided it is unused.",
        "Snow will fall in parts ‹of Scotland›.",
        "We closed it in order ‹to save money›.",
        "The mayor ‹on Monday› night opened the fair.",
        "Ann was fined, ‹and› Bob was banned.",
        "If all goes well‹, we will win›.",
        "Voters ‹who register late› will wait.",
        "The group, formerly known ‹as Acme›, has closed.",
        "The keeper believes ‹he can play›.",
        "Had the brakes worked‹, the train would have stopped›.",
        "It was her first show ‹in 35 years›.",
        "Members get ‹a free coffee›.",
        "Police were called ‹by neighbours after› a car was stolen.",
        "They believe ‹good signs› are emerging.",
        "Ann left ‹and Bob will follow› if it rains.",
        "‹Save today, ›and see our range.",
        "Seniors travel ‹at half price›.",
        "Your pass expires at the end ‹of May›.",
        "Expect snow, sleet ‹and rain›.",
        "The shop opened a branch in ‹Leeds›.",
    ],
)
def test_a_deletion_that_changes_the_claim_is_barred(marked):
    assert not is_allowed(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "The ferry will not sail tonight ‹because of high winds›.",
        "‹Although it did not rain,› the match moved indoors.",
        "‹Weeks after saying he may retire,› the keeper signed again.",
        "When it rains we close the ‹old› gate",
        "Dogs must be on a lead‹, as sheep graze here›.",
        "The shop opened ‹on May 5› in Leeds.",
        "They met ‹former President› Bill Clinton.",
        "They met ‹former tennis player› Anna Berg.",
        "The password has changed‹, so ask for it if you visit›.",
        "The tower reopened‹, allegedly costing millions›.",
        "The college is receiving a gift ‹from a graduate›.",
        "Don't forget to renew your permit ‹to avoid a fine›.",
    ],
)
def test_a_harmless_deletion_is_allowed(marked):
    assert is_allowed(marked)


@pytest.mark.parametrize(
    ("sentence", "compression", "mended"),
    [
        ("a man allegedly stole a car today", "a man stole a car", "a man allegedly stole a car"),
        ("today we will go if it is dry", "we will go", "we will go if it is dry"),
        ("fares rose by up to 5 % today", "fares rose by 5 %", "fares rose by up to 5 %"),
        ("the old mill closed today", "the mill closed", "the mill closed"),
    ],
)
def test_a_training_pair_gets_back_what_it_lost(sentence, compression, mended):
    words = split_words(sentence)
    kept = mend(words, align(words, split_words(compression)))
    assert " ".join(sentence[words[index].start : words[index].end] for index in kept) == mended
