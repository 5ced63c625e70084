"""Versions 1 and 2: a phrasebook, which is a graph of links. Its best paths become sentences.

A *context* is a slot in a grammatical setting, and a *link* is a run of segments from one context
to the next slot or to a full stop.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from phrasemill_core.formats.trained import Trained
from phrasemill_core.model_folder import read_json
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.parts import Part, Template
from phrasemill_core.wording.repertoire import Fallback, LearnedSentence, Repertoire, SearchSettings
from phrasemill_core.wording.sources import escaped, slot_source
from phrasemill_core.wording.vocabulary import Vocabulary

PHRASEBOOK, _ARRAYS = OWN_FILES = "phrasebook.json", "phrasebook.safetensors"

# The two contexts that have no slot: before the first sentence, and after any full stop.
_FIRST, _LATER = 0, 1
_FALLBACK_SCORE = -16.0
# A value class that takes this much from a link's score is not said through it.
_MISFIT = -2.5
# Of the paths with equally many slots: how many go on, and how many for one set of records.
_PATHS_KEPT, _WORDINGS_KEPT = 300, 4
_SEARCH = SearchSettings(beam=10, margin=12.0, token_bonus=0.6, slot_bonus=2.0)


class _Path(NamedTuple):
    score: float
    links: tuple[int, ...]
    says: frozenset[tuple[str, str]]
    # A bit for each word that reads badly twice.
    words: int


class _Phrasebook:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        self._lexicon, self._arrays = lexicon, load_file(folder / _ARRAYS)
        content = read_json(folder / PHRASEBOOK)
        self._parts = [Part(*part) for part in content["parts"]]
        self._tokens = [tuple(tokens) for tokens in content["part_tokens"]]
        self._links: list[list[int]] = content["links"]
        self._stored = list(zip(content["templates"], content["template_counts"], strict=True))
        self._sources, self._targets, self._scores, self._words = (
            self._arrays[f"link_{name}"].tolist() for name in ("source", "target", "score", "words")
        )
        self._leaving: dict[int, list[int]] = defaultdict(list)
        for link in np.flatnonzero(self._arrays["link_searched"]).tolist():
            self._leaving[self._sources[link]].append(link)
        self._misfits = self._find_misfits()

    def repertoire(self) -> Repertoire:
        support: Counter[tuple[int, ...]] = Counter()
        for links, count in self._stored:
            ends = [at for at, link in enumerate(links, 1) if self._targets[link] == _LATER]
            for start, end in zip([0, *ends], ends, strict=False):
                support[tuple(links[start:end])] += count
        paths = [*dict(support.most_common()), *self._best_paths(_FIRST), *self._best_paths(_LATER)]
        sentences: dict[Template, LearnedSentence] = {}
        for links in paths:
            sentences.setdefault(self._template(links), self._sentence(links, support[links]))
        templates = [(self._template(links), count) for links, count in self._stored]
        return Repertoire(list(sentences.values()), list(self._fallbacks()), templates)

    def _template(self, links: Iterable[int]) -> Template:
        return tuple([self._parts[part] for link in links for part in self._links[link]])

    def _sentence(self, links: tuple[int, ...], support: int) -> LearnedSentence:
        return LearnedSentence(
            self._template(links),
            tuple([self._tokens[part] for link in links for part in self._links[link]]),
            reason="an earlier release learned it, and kept no evidence",
            support=support,
            introduces=self._sources[links[0]] == _FIRST,
            unsuited=tuple(sorted({each for link in links for each in self._misfits[link]})),
        )

    def _find_misfits(self) -> dict[int, list[tuple[str, str]]]:
        misfits = defaultdict(list)
        context_types = self._arrays["context_type"].tolist()
        for link, side, index in np.argwhere(self._arrays["link_fit"] < _MISFIT).tolist():
            kind = self._lexicon.types[context_types[(self._sources, self._targets)[side][link]]]
            if index < len(kind.classes) and not kind.phrases:
                misfits[link].append((kind.name, kind.classes[index]))
        return misfits

    def _best_paths(self, start: int) -> Iterator[tuple[int, ...]]:
        paths = [_Path(0.0, (), frozenset(), 0)]
        while paths:
            onward = sorted(longer for path in paths for longer in self._longer(path, start))
            ended = [path for path in onward if self._targets[path.links[-1]] == _LATER]
            yield from (path.links for path in _best_of_each(ended))
            open_ = [path for path in onward if self._targets[path.links[-1]] != _LATER]
            # The first two slots are tried in full, so that every record can be said alone.
            paths = open_ if len(paths[0].links) < 2 else _best_of_each(open_)[:_PATHS_KEPT]

    def _longer(self, path: _Path, start: int) -> Iterator[_Path]:
        """Scores are negated, so that the best sorts first."""
        said = {name for name, _ in path.says}
        for link in self._leaving[self._targets[path.links[-1]] if path.links else start]:
            _, _, name, value = self._parts[self._links[link][-1]]
            score, words = self._scores[link], self._words[link]
            if name not in said and score != _FALLBACK_SCORE and not words & path.words:
                says = path.says | {(name, value)} if name else path.says
                yield _Path(path.score - score, (*path.links, link), says, path.words | words)

    def _fallbacks(self) -> Iterator[Fallback]:
        """Those that open a text come first."""
        plain = (link for start in (_FIRST, _LATER) for link in self._leaving[start])
        for link in (link for link in plain if self._scores[link] == _FALLBACK_SCORE):
            parts = self._template([link, self._leaving[self._targets[link]][0]])
            say = "".join(
                escaped(part.text) + slot_source(part.type) * bool(part.type and not part.value)
                for part in parts
            )
            yield Fallback(say.strip(), {part.type: [part.value] for part in parts if part.value})


def _best_of_each(paths: list[_Path]) -> list[_Path]:
    seen: Counter[frozenset[tuple[str, str]]] = Counter()
    kept = []
    for path in paths:
        seen[path.says] += 1
        if seen[path.says] <= _WORDINGS_KEPT:
            kept.append(path)
    return kept


def read(folder: Path) -> Trained:
    lexicon = Lexicon.load(folder)
    repertoire = _Phrasebook(folder, lexicon).repertoire()
    return Trained(lexicon, Vocabulary.load(folder, lexicon), repertoire, _SEARCH)
