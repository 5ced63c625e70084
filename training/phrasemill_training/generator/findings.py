"""What training noticed in the examples, for the report that ends it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from phrasemill_core.errors import InvalidArgumentError
from phrasemill_core.limits import MAX_SENTENCE_CHARS
from phrasemill_core.records import Example
from phrasemill_training.generator.columns.learning import Aligned, Columns
from phrasemill_training.generator.sentences.selection import Sentences
from phrasemill_training.generator.sentences.statements import slot_types

# Below this, wordings are few and stiff.
THIN_ROWS = 200
_ROWS_SHOWN = 5


@dataclass
class Findings:
    used_rows: int = 0
    # For each reason, how many rows it set aside, and the first few of them.
    set_aside: Counter[str] = field(default_factory=Counter)
    first_set_aside: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    claims: Counter[str] = field(default_factory=Counter)
    unsaid_types: list[str] = field(default_factory=list)
    # Those that the copy says, but in no sentence that may be used.
    fallback_types: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    samples: list[Example] = field(default_factory=list)
    # An earlier release's run was complete, and is left as it is.
    was_finished: bool = False
    _read: int = 0

    def sets_aside_unread(self, example: Example) -> bool:
        if not example.text.strip():
            return self._set_aside(example.row, "it has no text")
        if not example.records:
            return self._set_aside(example.row, "it has no records")
        if len(example.text) > MAX_SENTENCE_CHARS:
            cause = f"the text has over {MAX_SENTENCE_CHARS:,} characters"
            return self._set_aside(example.row, cause)
        # Rows 1, 4, 16 and so on: a spread that needs no count of the rows.
        self._read += 1
        if self._read == 4 ** len(self.samples) and len(self.samples) < _ROWS_SHOWN:
            self.samples.append(example)
        return False

    def accepts(self, example: Aligned) -> bool:
        if all(piece.type < 0 for piece in example.pieces):
            return not self._set_aside(example.row, "the text says none of its records")
        self.used_rows += 1
        return True

    def conclude(self, columns: Columns, sentences: Sentences, min_rows: int) -> None:
        if self.used_rows < min_rows:
            raise InvalidArgumentError(
                f"only {self.used_rows} texts say any of their row's values; training needs at "
                f"least {min_rows}. Check that the text column holds the descriptions"
            )
        lexicon = sentences.lexicon
        learned = {lexicon.subject, *(at for words in sentences.used for at in slot_types(words))}
        self.claims, self.unsaid_types = sentences.claims, list(columns.unsaid)
        self.fallback_types = [
            one.name for at, one in enumerate(lexicon.types) if at not in learned
        ]
        for rows in self.first_set_aside.values():
            rows.sort()
        if self.used_rows < THIN_ROWS:
            self.warnings.append(
                f"The data is thin: {self.used_rows} rows give few wordings. "
                f"Aim for {THIN_ROWS} or more."
            )

    def _set_aside(self, row: int, reason: str) -> bool:
        self.set_aside[reason] += 1
        if self.set_aside[reason] <= _ROWS_SHOWN:
            self.first_set_aside[reason].append(row)
        return True
