"""Prepares the bundled compressor's training files: pairs, plain sentences and parses.

    python benchmarks/compress_data.py DATA OUT --round 1

Each round of training has other sentences parsed. Needs spaCy with its `en_core_web_md` model,
and nothing of Phrasemill.
"""

import argparse
import gzip
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from thinc.api import NumpyOps, set_current_ops

PARSED_PAIRS = 60_000
PARSED_NEWS = 35_000
PARSED_ADDRESSES = 12_000
ADDRESSES_READER = re.compile(r"\b(you|your|please|our)\b", re.IGNORECASE)
STAND_INS = {"<unk>": "Dunmore", "##": "20", "``": '"', "''": '"'}


class Token(NamedTuple):
    form: str
    tag: str
    # One-based; 0 for a root.
    head: int
    relation: str


def read_lines(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n") for line in file]


def usual_spellings(cased: list[str]) -> dict[str, str]:
    counts = Counter(word for line in cased for word in line.split()[1:])
    return {word.lower(): word for word, _ in reversed(counts.most_common())}


def recase(words: list[str], spellings: dict[str, str]) -> list[str]:
    """The parser is better on cased text, and the Google pairs are lower-cased."""
    recased = [
        STAND_INS.get(word) or spellings.get(word, word if "-" in word else word.capitalize())
        for word in words
    ]
    return [recased[0][0].upper() + recased[0][1:], *recased[1:]]


def tree(tokens: list[Any], forms: list[str], root: Any) -> list[Token]:
    numbers = {token.i: number for number, token in enumerate(tokens, 1)}
    return [
        Token(forms[token.i], token.tag_, 0, "ROOT")
        if token == root or token.head == token
        else Token(forms[token.i], token.tag_, numbers[token.head.i], token.dep_)
        for token in tokens
    ]


def fragments(doc: Any, forms: list[str]) -> Iterator[list[Token]]:
    """Commands and verbless phrases cut from a sentence: notices have many, news has few."""
    for root in doc:
        tokens = list(root.subtree)
        if root.tag_ == "VB" and tokens[0].lower_ == "to" and not list(tokens[0].children):
            tokens = tokens[1:]
        elif root.tag_ in ("NN", "NNS") and root.dep_ in ("dobj", "attr") and root.n_rights:
            tokens = tokens[tokens[0].lower_ in ("a", "an", "the") and not tokens[0].n_rights :]
        else:
            continue
        if len(tokens) >= 5 and all(token == root or token.head in tokens for token in tokens):
            yield tree(tokens, forms, root)


def joined(first: list[Token], mark: str, second: list[Token]) -> list[Token]:
    if not first[-1].form.isalnum() and first[-1].relation == "punct":
        first = first[:-1]
    shift = len(first) + 1
    moved = [token._replace(head=token.head and token.head + shift) for token in second]
    return [*first, Token(mark, ".", 1, "punct"), *moved]


def conllu(tokens: list[Token]) -> str:
    rows = [
        f"{number}\t{token.form}\t_\t_\t{token.tag}\t_\t{token.head}\t{token.relation}\t_\t_\n"
        for number, token in enumerate(tokens, 1)
    ]
    return "".join(rows) + "\n"


def write_parses(google: list[str], news: list[str], round_number: int, path: Path) -> None:
    def share(lines: list[str], size: int) -> list[list[str]]:
        return [line.split() for line in lines[(round_number - 1) * size : round_number * size]]

    rng = random.Random(0)
    spellings = usual_spellings(news)
    short = [line for line in news if 5 <= len(line.split()) <= 40]
    addresses = [line for line in short[PARSED_NEWS:] if ADDRESSES_READER.search(line)]
    cased = share(short, PARSED_NEWS) + share(addresses, PARSED_ADDRESSES)
    jobs = [(words, False) for words in cased]
    jobs += [(words, True) for words in share(google, PARSED_PAIRS)]
    # NumPy's own matrix product is the faster one.
    set_current_ops(NumpyOps(use_blis=False))
    parser = spacy.load("en_core_web_md", exclude=["ner", "lemmatizer", "attribute_ruler"])
    docs = (
        spacy.tokens.Doc(
            parser.vocab,
            recase(words, spellings) if is_google else words,
            sent_starts=[True] + [False] * (len(words) - 1),
        )
        for words, is_google in jobs
    )
    waiting: list[Token] = []
    with path.open("w", encoding="utf-8") as file:
        for (forms, is_google), doc in zip(jobs, parser.pipe(docs, batch_size=16), strict=True):
            trees = [tree(list(doc), forms, None)]
            pieces = list(fragments(doc, forms))
            if pieces and rng.random() < (0.1 if is_google else 0.5):
                trees.append(rng.choice(pieces))
            if len(trees[-1]) <= 14 and waiting and rng.random() < 0.5:
                trees[-1], waiting = joined(waiting, rng.choice("....!:-;"), trees[-1]), []
            elif len(trees[-1]) <= 14:
                waiting = trees[-1]
            file.writelines(map(conllu, trees))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--round", type=int, default=1)
    arguments = parser.parse_args()
    data, out = arguments.data, arguments.out
    pairs = [line.split("\t")[:2] for line in read_lines(data / "google/train.tsv.gz")]
    google = [sentence for sentence, _ in pairs]
    leads = read_lines(data / "news/cnndm_leads.txt.gz")
    news = read_lines(data / "news/one_billion_heldout.txt.gz")
    out.mkdir(parents=True, exist_ok=True)
    (out / "pairs.tsv").write_text("".join("\t".join(pair) + "\n" for pair in pairs), "utf-8")
    sentences = google[:60_000] + leads[:20_000] + news[:20_000]
    (out / "sentences.txt").write_text("".join(line + "\n" for line in sentences), "utf-8")
    write_parses(google, news, arguments.round, out / "parses.conllu")


if __name__ == "__main__":
    main()
