"""Writes core/phrasemill_core/dictionary/wordnet.txt from WordNet 3.0's database files.

Run as `python scripts/make_dictionary.py FOLDER`. Debian's wordnet-base has /usr/share/wordnet.
"""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from babel import Locale

OUT = Path(__file__).parents[1] / "core" / "phrasemill_core" / "dictionary" / "wordnet.txt"
# WordNet's numbers for its files of nouns.
ARTIFACTS = "06"
# Food and substances.
STUFF = {"13", "27"}
# Anatomy, people and illness.
REMOTE = {"08", "18", "26"}
# A word is left out if WordNet's corpus never used it and it is longer, or is only in REMOTE.
LONGEST_RARE, LONGEST_REMOTE = 13, 7
# These endings are undone when a word is looked up.
REGULAR = ("ed", "es", "ing")
CLASSES = ("thing", "noun")


def entries(file: Path) -> Iterator[list[str]]:
    return (line.split() for line in file.read_text().splitlines() if not line.startswith(" "))


def senses_of(folder: Path, part: str) -> dict[str, list[tuple[str, bool]]]:
    """For each word and sense, the commonest first: its file, and whether it has a capital."""
    synsets = {
        fields[0]: (fields[1], fields[4 : 4 + 2 * int(fields[3], 16) : 2])
        for fields in entries(folder / f"data.{part}")
    }
    senses = {}
    for word, _, count, *fields in entries(folder / f"index.{part}"):
        offsets, is_used = fields[-int(count) :], fields[-int(count) - 1] != "0"
        is_remote = all(synsets[offset][0] in REMOTE for offset in offsets)
        longest = LONGEST_REMOTE if is_remote else LONGEST_RARE
        if word.isalpha() and len(word) > 2 and (is_used or len(word) <= longest):
            senses[word] = [
                (file, word not in (each.partition("(")[0] for each in spellings))
                for file, spellings in map(synsets.__getitem__, offsets)
            ]
    return senses


def noun_class(files: list[str]) -> str:
    is_made = files[0] == ARTIFACTS or 3 * files.count(ARTIFACTS) >= len(files)
    return "thing" if is_made and files[0] not in STUFF else "noun"


def main() -> None:
    folder = Path(sys.argv[1])
    nouns, adjectives, verbs, adverbs = (
        senses_of(folder, part) for part in ("noun", "adj", "verb", "adv")
    )
    # "French" and "Turkey" are seldom meant as the verb and the bird.
    names = {word for word, senses in adjectives.items() if senses[0][1]}
    names |= {country.lower() for country in Locale("en").territories.values()}

    def common(senses: dict[str, list[tuple[str, bool]]]) -> dict[str, list[str]]:
        files = {word: [file for file, is_name in senses[word] if not is_name] for word in senses}
        return {word: each for word, each in files.items() if each and word not in names}

    classes: dict[str, set[str]] = {name: set() for name in CLASSES}
    for word, files in common(nouns).items():
        classes[noun_class(files)].add(word)
    classes["adjective"] = set(common(adjectives))
    # Irregular forms, such as "woven" and "feet".
    for name, part in (("adjective", "verb"), ("noun", "noun")):
        forms = (form for form, base, *_ in entries(folder / f"{part}.exc") if form[:-1] != base)
        classes[name] |= {form for form in forms if form.isalpha() and not form.endswith(REGULAR)}
    classes["other"] = {*common(verbs), *common(adverbs)}.difference(*classes.values())
    notice = [line[4:].strip() for line in (folder / "index.noun").read_text().splitlines()[:29]]
    lines = [f"# {line}".strip() for line in ("From WordNet, by make_dictionary.py.", "", *notice)]
    for name, words in classes.items():
        lines += [f"[{name}]", *textwrap.wrap(" ".join(sorted(words)), 100)]
    OUT.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
