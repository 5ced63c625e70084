"""Scores a compressor against reference compressions, beside two baselines of the same length."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

from phrasemill.api import Api
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.extras import require_extra
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.text_files import read_lines

# DUC scores the recall of a summary's first 75 bytes.
DUC_BYTES = 75
REFUSALS = ("BUDGET_TOO_SMALL", "WRONG_LANGUAGE")
FUNCTION_WORD = re.compile(
    r"the|an?|of|to|in|on|at|for|and|'s|that|has|have|had|is|are|was|were|be|been|with|by|as|"
    r"from|its?|his|her|their|[^\w#]+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Example:
    sentence: str
    references: list[str]


def read_examples(file: Path, encoding: str = "utf-8") -> list[Example]:
    """Each line is a sentence and its references, with tabs between them."""
    examples = []
    for number, line in enumerate(read_lines(file, encoding), 1):
        sentence, *references = line.split("\t")
        references = [reference for reference in references if reference.strip()]
        if sentence.strip() and references:
            examples.append(Example(sentence, references))
        elif line.strip():
            raise InvalidArgumentError(
                f"{file}, line {number}: expected a sentence, a tab and its compression"
            )
    if not examples:
        raise InvalidArgumentError(f"{file} has no examples")
    return examples


def compress_examples(
    model: Api,
    examples: Sequence[Example],
    ratio: float | None,
    mode: Literal["delete", "rewrite"] = "delete",
) -> list[str]:
    """A refusal is an empty text. Without a ratio, the budget is the first reference's length."""
    requests = [
        pb.CompressRequest(
            sentence=example.sentence,
            ratio=ratio,
            max_words=_length(example.references[0]) if ratio is None else None,
            mode=f"MODE_{mode.upper()}",
        )
        for example in examples
    ]
    replies = model.compress_batch(requests)
    for reply in replies:
        if isinstance(reply, PhrasemillError) and reply.reason not in REFUSALS:
            raise reply
    return ["" if isinstance(reply, PhrasemillError) else reply.text for reply in replies]


def _length(reference: str) -> int:
    return max(1, sum(any(map(str.isalnum, word)) for word in reference.split()))


def token_f1(text: str, reference: str) -> float:
    ours, theirs = (Counter(re.findall(r"\w+", side.lower())) for side in (text, reference))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def score_texts(texts: Sequence[str], examples: Sequence[Example]) -> dict[str, float]:
    """Means over examples, and over each one's references. ROUGE is stemmed, in percent."""
    require_extra("eval", "rouge_score")
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    is_duc = all(len(example.references) > 1 for example in examples)
    rows = []
    for text, example in zip(texts, examples, strict=True):
        scores = []
        for reference in example.references:
            if is_duc:
                rouge = scorer.score(_first_bytes(reference), _first_bytes(text))
                named = {f"{name}_recall_75_bytes": 100 * s.recall for name, s in rouge.items()}
            else:
                named = {
                    name: 100 * s.fmeasure for name, s in scorer.score(reference, text).items()
                }
            scores.append(named | {"token_f1": token_f1(text, reference)})
        rows.append(_means(scores) | {"mean_words": len(text.split())})
    return _means(rows)


def _first_bytes(text: str) -> str:
    return text.encode()[:DUC_BYTES].decode(errors="ignore")


def _means(rows: list[dict[str, float]]) -> dict[str, float]:
    return {name: fmean(row[name] for row in rows) for name in rows[0]}


def baselines(texts: Sequence[str], examples: Sequence[Example]) -> dict[str, list[str]]:
    """Each sentence cut to as many words as its text has, with and without its function words."""
    cuts: dict[str, list[str]] = {"truncation": [], "content_words": []}
    for text, example in zip(texts, examples, strict=True):
        words = example.sentence.split()
        content = [word for word in words if not FUNCTION_WORD.fullmatch(word)]
        cuts["truncation"].append(" ".join(words[: len(text.split())]))
        cuts["content_words"].append(" ".join(content[: len(text.split())]))
    return cuts


def evaluate_compressor(
    model: Api,
    file: Path,
    ratio: float | None = 0.5,
    mode: Literal["delete", "rewrite"] = "delete",
    encoding: str = "utf-8",
) -> dict[str, float]:
    """A refusal scores zero. A file with several references to each line is scored as DUC is."""
    examples = read_examples(file, encoding)
    texts = compress_examples(model, examples, ratio, mode)
    scores = score_texts(texts, examples) | {"refused": texts.count("") / len(texts)}
    for name, cut in baselines(texts, examples).items():
        scores |= {f"{name}_{key}": value for key, value in score_texts(cut, examples).items()}
    return scores
