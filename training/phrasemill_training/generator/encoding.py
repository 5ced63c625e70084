"""Texts as the network's tokens."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from phrasemill_core.wording.vocabulary import END, Vocabulary, entry_of
from phrasemill_training.generator.columns.learning import Aligned
from phrasemill_training.generator.findings import Findings
from phrasemill_training.generator.hsmm.corpus import Encoded
from phrasemill_training.generator.sentences.selection import Sentences
from phrasemill_training.generator.sentences.statements import STOP

# Beside those of the used sentences. The rest are one unknown token.
COMMON_WORDS = 200
# The network reads no more of a text than this.
MAX_TOKENS = 160


def learn_vocabulary(sentences: Sentences, examples: Sequence[Aligned]) -> Vocabulary:
    lexicon = sentences.lexicon
    counts = Counter(entry_of(piece, lexicon) for example in examples for piece in example.pieces)
    used = (entry_of(piece, lexicon) for words in ((STOP,), *sentences.used) for piece in words)
    common = (entry for entry, count in counts.most_common(COMMON_WORDS) if count > 1)
    return Vocabulary(chain(used, common), lexicon)


def encoded(
    examples: Iterable[Aligned], vocabulary: Vocabulary, findings: Findings
) -> Iterator[Encoded]:
    """Each text as it was written, with the records that it says."""
    for example in filter(findings.accepts, examples):
        said = {piece.type for piece in example.pieces}
        records = vocabulary.encode_records(each for each in example.classes if each[0] in said)
        yield [*vocabulary.encode(example.pieces[:MAX_TOKENS]), END], records
