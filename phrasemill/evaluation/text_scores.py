"""Corpus scores of texts against their references, as the E2E challenge defines them."""

import math
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge
from sacrebleu import BLEU

NIST_ORDER = 5
_TOKENISE = BLEU().tokenizer


def bleu(texts: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    most = max(map(len, references))
    streams = [[some[at] if at < len(some) else None for some in references] for at in range(most)]
    scorer = BLEU(lowercase=True, force=True)
    return float(scorer.corpus_score(texts, cast(list[list[str]], streams)).score)


def _words(text: str) -> list[str]:
    return str(_TOKENISE(text.lower())).split()


def _ngrams(words: Sequence[str], longest: int) -> Iterator[tuple[str, ...]]:
    for size in range(1, longest + 1):
        yield from zip(*(words[shift:] for shift in range(size)), strict=False)


def nist(texts: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Doddington (2002): matched n-grams weighted by how informative they are in the references."""
    tokenised = [[_words(reference) for reference in some] for some in references]
    counts = Counter(
        gram for some in tokenised for words in some for gram in _ngrams(words, NIST_ORDER)
    )
    counts[()] = sum(len(words) for some in tokenised for words in some)
    information, written = [0.0] * NIST_ORDER, [0] * NIST_ORDER
    for text, some in zip(texts, tokenised, strict=True):
        allowed: Counter[tuple[str, ...]] = Counter()
        for words in some:
            allowed |= Counter(_ngrams(words, NIST_ORDER))
        for gram, count in Counter(_ngrams(_words(text), NIST_ORDER)).items():
            written[len(gram) - 1] += count
            if gram in allowed:
                bits = math.log2(counts[gram[:-1]] / counts[gram])
                information[len(gram) - 1] += min(count, allowed[gram]) * bits
    expected_length = sum(sum(map(len, some)) / len(some) for some in tokenised)
    shortness = math.log(min(1, max(1, written[0]) / expected_length))
    # Two thirds of the expected length halves the score.
    brevity = math.exp(math.log(0.5) * (shortness / math.log(2 / 3)) ** 2)
    return brevity * sum(bits / max(1, n) for bits, n in zip(information, written, strict=True))


def text_scores(texts: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    """METEOR is left out where Java is missing."""

    def plain(text: str) -> str:
        return " ".join(word for word in _words(text) if any(map(str.isalnum, word)))

    wanted = {index: list(map(plain, some)) for index, some in enumerate(references)}
    given = {index: [plain(text)] for index, text in enumerate(texts)}
    scores = {
        "BLEU": bleu(texts, references),
        "NIST": nist(texts, references),
        "ROUGE-L": 100 * float(Rouge().compute_score(wanted, given)[0]),
        "CIDEr": float(Cider().compute_score(wanted, given)[0]),
    }
    if shutil.which("java"):
        scores["METEOR"] = 100 * float(Meteor().compute_score(wanted, given)[0])
    return scores
