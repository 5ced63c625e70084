"""What training noticed in the examples, for the report that ends it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.limits import MAX_SENTENCE_CHARS
from phrasemill_core.records import Example
from phrasemill_training.hsmm.analysis import Analysis
from phrasemill_training.hsmm.claims import Reading
from phrasemill_training.hsmm.corpus import MAX_TOKENS

# Below these, wordings are few and stiff.
THIN_ROWS = 200
THIN_MENTIONS = 15
_ROWS_SHOWN = 5


@dataclass
class Findings:
    used_rows: int = 0
    # For each reason, how many rows it set aside, and the first few of them.
    set_aside: Counter[str] = field(default_factory=Counter)
    first_set_aside: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    claims: Counter[str] = field(default_factory=Counter)
    unsaid_types: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    samples: list[Example] = field(default_factory=list)
    _mentions: Counter[int] = field(default_factory=Counter)

    def sets_aside_unread(self, example: Example) -> bool:
        if not example.text.strip():
            return self._set_aside(example, "it has no text")
        if not example.records:
            return self._set_aside(example, "it has no records")
        if len(example.text) > MAX_SENTENCE_CHARS:
            return self._set_aside(example, f"the text has over {MAX_SENTENCE_CHARS:,} characters")
        return False

    def accepts(self, example: Example, reading: Reading) -> bool:
        said = {piece.type for piece in reading.pieces if piece.type >= 0}
        if not said:
            return not self._set_aside(example, "the text says none of its records")
        if len(reading.pieces) > MAX_TOKENS:
            return not self._set_aside(example, f"the text has over {MAX_TOKENS} words and marks")
        self._mentions.update(said)
        self.claims.update({word for word in reading.claims if word[0].isalpha()})
        self.used_rows += 1
        # Rows 1, 4, 16 and so on: a spread that needs no count of the rows.
        if self.used_rows == 4 ** len(self.samples) and len(self.samples) < _ROWS_SHOWN:
            self.samples.append(example)
        return True

    def conclude(self, analysis: Analysis, min_rows: int) -> None:
        if self.used_rows < min_rows:
            raise InvalidArgumentError(
                f"only {self.used_rows} texts say any of their row's values; training needs at "
                f"least {min_rows}. Check that the text column holds the descriptions"
            )
        self.unsaid_types = analysis.unsaid_types
        if self.used_rows < THIN_ROWS:
            self.warnings.append(
                f"The data is thin: {self.used_rows} rows give few wordings. "
                f"Aim for {THIN_ROWS} or more."
            )
        for index, kind in enumerate(analysis.lexicon.types):
            if self._mentions[index] < THIN_MENTIONS:
                self.warnings.append(f"Only {self._mentions[index]} texts say {kind.name}.")

    def _set_aside(self, example: Example, reason: str) -> bool:
        self.set_aside[reason] += 1
        if self.set_aside[reason] <= _ROWS_SHOWN:
            self.first_set_aside[reason].append(example.row)
        return True
