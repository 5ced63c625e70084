"""What a generator learned, apart from its weights."""

from dataclasses import dataclass

from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.repertoire import Repertoire, SearchSettings
from phrasemill_core.wording.vocabulary import Vocabulary


@dataclass(frozen=True)
class Trained:
    lexicon: Lexicon
    vocabulary: Vocabulary
    repertoire: Repertoire
    search: SearchSettings
