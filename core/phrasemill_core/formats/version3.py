"""Version 3: `repertoire.json` lists a generator's sentences, over one table of their parts."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from phrasemill_core.formats.trained import Trained
from phrasemill_core.model_folder import read_json, write_json
from phrasemill_core.wording.lexicon import Lexicon
from phrasemill_core.wording.parts import Part, Template
from phrasemill_core.wording.repertoire import (
    Fallback,
    LearnedSentence,
    Quotation,
    Repertoire,
    SearchSettings,
)
from phrasemill_core.wording.vocabulary import Vocabulary

REPERTOIRE = "repertoire.json"


def read(folder: Path) -> Trained:
    lexicon, content = Lexicon.load(folder), read_json(folder / REPERTOIRE)
    parts = [Part(*row) for row, _ in content["parts"]]
    tokens = [tuple(each) for _, each in content["parts"]]

    def template(rows: list[int]) -> Template:
        return tuple([parts[row] for row in rows])

    def sentence(fields: dict[str, Any]) -> LearnedSentence:
        rows = fields.pop("parts")
        return LearnedSentence(
            template(rows),
            tuple([tokens[row] for row in rows]),
            quotations=tuple(Quotation(*each) for each in fields.pop("quotations", ())),
            unsuited=tuple(map(tuple, fields.pop("unsuited", ()))),
            **fields,
        )

    repertoire = Repertoire(
        [sentence(fields) for fields in content["sentences"]],
        [Fallback(*each) for each in content["fallbacks"]],
        [(template(rows), count) for rows, count in content["templates"]],
        [template(rows) for rows in content["retired"]],
    )
    search = SearchSettings(**content["search"])
    return Trained(lexicon, Vocabulary.load(folder, lexicon), repertoire, search)


def write(trained: Trained, folder: Path) -> None:
    repertoire = trained.repertoire
    table: dict[tuple[Part, tuple[int, ...]], int] = {}

    def rows(template: Template, tokens: tuple[tuple[int, ...], ...] = ()) -> list[int]:
        pairs = zip(template, tokens or [()] * len(template), strict=True)
        return [table.setdefault(pair, len(table)) for pair in pairs]

    content = {
        "search": asdict(trained.search),
        "sentences": [
            {name: value for name, value in vars(each).items() if value and name != "tokens"}
            | {"parts": rows(each.parts, each.tokens)}
            for each in repertoire.sentences
        ],
        "fallbacks": repertoire.fallbacks,
        "templates": [(rows(template), count) for template, count in repertoire.templates],
        "retired": [rows(template) for template in repertoire.retired],
    }
    write_json(folder / REPERTOIRE, content | {"parts": list(table)})
    trained.lexicon.save(folder)
    trained.vocabulary.save(folder)
