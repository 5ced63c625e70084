"""Judgements of grammar and truth, each tied by a digest to the very output that was read."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path


def digest_of(source: str, text: str) -> str:
    return hashlib.sha256(f"{source}\t{text}".encode()).hexdigest()[:12]


class Labels:
    """Outputs that have no label yet are written to `unread`, for somebody to judge."""

    def __init__(self, unread: Path, file: Path) -> None:
        # A digest, a tab, and a label.
        self._known = dict(line.split("\t") for line in file.read_text("utf-8").splitlines())
        self._unread = unread
        unread.parent.mkdir(parents=True, exist_ok=True)
        unread.write_text("")

    def count(self, sentences: Sequence[str], texts: Sequence[str]) -> Counter[str]:
        """How many outputs have each label, or are "refused" or "unread"."""
        counts: Counter[str] = Counter()
        with self._unread.open("a", encoding="utf-8") as unread:
            for sentence, text in zip(sentences, texts, strict=True):
                digest = digest_of(sentence, text)
                label = self._known.get(digest, "unread") if text else "refused"
                counts[label] += 1
                if label == "unread":
                    print(digest, sentence, text, sep="\t", file=unread)
        return counts
