"""The English word classes that parsing needs, and what the copy shows of the open ones."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from phrasemill_core.english import word_set
from phrasemill_core.wording.grammar import BE, DETERMINERS, PREPOSITIONS, RELATIVES
from phrasemill_training.generator.columns.echoes import stem
from phrasemill_training.generator.sentences.statements import Words

MODALS = word_set("can could may will would do does did")
AUXILIARIES = (BE - {"be", "being"}) | MODALS | word_set("has have had")
JOINTS = word_set(", and but or ; &")
PARTICLES = word_set("back out up")
PERSONAL_PRONOUNS = word_set("it they he she")
SPEAKERS = word_set("i we")
IRREGULAR_PARTICIPLES = word_set(
    "available born built cut found grown held kept known made set sold spun worn written"
)
IRREGULAR_PASTS = word_set("came got had took went won")
ALL_PREPOSITIONS = (PREPOSITIONS - {"of", "with"}) | word_set(
    "about across after along around before beside between during excluding inside into near over "
    "per plus since through under until via within without"
)
# Two words that act as one preposition.
BEFORE_TO = word_set("close near next")
# Words that a sentence loses nothing by.
FILLERS = word_set("also too however unfortunately sadly additionally actually currently")
# Words that make the rest of a sentence conditional, or no statement.
CONDITIONS = word_set("? if unless when whether")
# The stems of verbs that tie a thing to a value, and could claim nothing more.
PLAIN_VERBS = frozenset(
    map(
        stem,
        word_set(
            "accommodate arrive available based boast born called came come contain cost cover "
            "depart feature find fit found go goes hold include known last leave live located made "
            "measure named offer play priced provide rated receive run seat sell serve set "
            "situated sleep sold support use used uses using weigh work"
        ),
    )
)


@dataclass(frozen=True)
class Usage:
    """Which words the copy uses as verbs, and which words in -s as nouns."""

    verbs: frozenset[str]
    nouns: frozenset[str]

    @classmethod
    def learn(cls, sentences: Iterable[Words], subject: int) -> "Usage":
        verbs: Counter[str] = Counter()
        nouns: Counter[str] = Counter()
        for words in sentences:
            for index, (before, piece) in enumerate(pairwise(words)):
                if piece.type >= 0 or not piece.text.endswith("s"):
                    continue
                if before.key in RELATIVES | {"it"} or before.type == subject >= 0:
                    verbs[piece.key] += 1
                elif before.key in DETERMINERS | PREPOSITIONS or (before.type >= 0 and index > 3):
                    nouns[piece.key] += 1
        return cls(
            frozenset(stem(key) for key, count in verbs.items() if count > max(1, nouns[key])),
            frozenset(key for key, count in nouns.items() if count > verbs[key]),
        )
