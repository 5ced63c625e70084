"""Reads dependency trees (CoNLL-U, with the labels of spaCy's English models) as training targets.

A tree is first reshaped so that dropping any subtree that is not `required` leaves a sentence.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from phrasemill_core.compression import lexicon
from phrasemill_core.compression.words import Word, split_words
from phrasemill_core.errors import InvalidArgumentError
from phrasemill_training.seq3.lines import read_lines
from phrasemill_training.seq3.syntax import WORD_CLASSES

_SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
_PREDICATES = {"attr", "acomp", "xcomp", "ccomp", "oprd", "dobj"}
_REQUIRED = _SUBJECTS | _PREDICATES | {"aux", "auxpass", "neg", "pobj", "pcomp", "prt", "det"}
_REQUIRED |= {"poss", "mark", "quantmod", "predet", "preconj", "cc"}
_SELECTED_PREPOSITIONS = {"to", "of", "with", "into", "for", "from", "as", "against", "about"}
_PARTS = lexicon.PARTS | lexicon.NUMBER_WORDS
_TIMES = lexicon.DAYS | lexicon.MONTHS | lexicon.TIME_WORDS
_CLASS_IDS = {name: index for index, name in enumerate(WORD_CLASSES)}


@dataclass(eq=False)
class _Token:
    index: int
    form: str
    tag: str
    relation: str
    head: "_Token | None" = None
    children: list["_Token"] = field(default_factory=list)

    def attach(self, head: "_Token | None", relation: str) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head, self.relation = head, relation
        if head:
            head.children.append(self)

    def child(self, *relations: str) -> "_Token | None":
        return next((child for child in self.children if child.relation in relations), None)

    def ancestors(self) -> Iterator["_Token"]:
        token = self.head
        while token:
            yield token
            token = token.head


@dataclass(frozen=True)
class ParsedSentence:
    text: str
    words: list[Word]
    # For each word: its head's position (0 for a root), its class, then the FLAGS.
    rows: list[tuple[int, ...]]


def read_parses(path: Path) -> Iterator[ParsedSentence]:
    for forms, tokens in _read_trees(path):
        for token in tokens:
            _reshape(token, tokens)
        text = " ".join(forms)
        words = split_words(text)
        if words:
            yield ParsedSentence(text, words, _word_rows(forms, tokens, words))


def read_parsed_text(path: Path) -> Iterator[str]:
    return (" ".join(row[1] for row in rows) for _, rows in _read_blocks(path))


def _read_blocks(path: Path) -> Iterator[tuple[int, list[list[str]]]]:
    rows: list[list[str]] = []
    number = 0
    for number, line in enumerate(read_lines(path), 1):
        columns = line.split("\t")
        if not line.strip() and rows:
            yield number, rows
            rows = []
        elif line.strip() and not line.startswith("#") and len(columns) < 8:
            raise InvalidArgumentError(f"{path}, line {number}: not CoNLL-U", field="parses")
        elif columns[0].isdigit():
            rows.append(columns)
    if rows:
        yield number, rows


def _read_trees(path: Path) -> Iterator[tuple[list[str], list[_Token]]]:
    for number, rows in _read_blocks(path):
        tokens = [_Token(index, row[1].lower(), row[4], row[7]) for index, row in enumerate(rows)]
        for token, row in zip(tokens, rows, strict=True):
            is_valid = row[6].isdigit() and int(row[6]) <= len(tokens)
            head = tokens[int(row[6]) - 1] if is_valid and int(row[6]) else None
            if not is_valid or (head and (head is token or token in head.ancestors())):
                raise InvalidArgumentError(
                    f"{path}: the sentence before line {number} is not a tree", field="parses"
                )
            token.attach(head, token.relation)
        yield [row[1] for row in rows], tokens


def _reshape(token: _Token, tokens: list[_Token]) -> None:
    head = token.head
    if head is None:
        return
    if token.relation == "cc":
        # "and" stays or goes with the conjunct after it.
        later = (c for c in head.children if c.relation == "conj" and c.index > token.index)
        conjunct = next(later, None)
        token.attach(conjunct or head, "cc" if conjunct else "discourse")
    elif token.relation == "ccomp" and _is_spliced(head, token):
        token.attach(None, "ROOT")
        head.attach(token, "conj")
    elif token.relation == "ccomp" and _only_reports(head, token):
        token.attach(None, "ROOT")
        head.attach(token, "report")
        for child in list(token.children):
            if child.relation == "mark" and child.form == "that":
                child.attach(head, "discourse")
    elif (
        token.relation == "appos"
        and head.tag == "NN"
        and {name.tag for name in tokens[head.index + 1 : token.index + 1]} == {"NNP"}
    ):
        # In "the comedy Raising Hope", the name can stand alone.
        token.attach(head.head, head.relation)
        for child in [child for child in head.children if child.index > token.index]:
            child.attach(token, child.relation)
        head.attach(token, "title")


def _is_spliced(verb: _Token, clause: _Token) -> bool:
    """In "we are busy, so you may wait", the first clause is the main one, and no object."""
    return verb.head is None and any(
        child.form in ("so", ";") and clause.index < child.index < verb.index
        for child in verb.children
    )


def _only_reports(verb: _Token, clause: _Token) -> bool:
    """Whether `clause` may stand without "police said"."""
    subject = clause.child(*_SUBJECTS)
    return (
        verb.head is None
        and verb.form in lexicon.NEUTRAL_REPORTS
        and subject is not None
        and not (subject.tag == "PRP" and verb.index < clause.index)
        and not any(c.relation == "neg" or c.form in lexicon.MODALS for c in verb.children)
        and not any(c.form in ("if", "whether") or c.tag in ("WRB", "WP") for c in clause.children)
    )


def _is_required(token: _Token) -> bool:
    head, relation = token.head, token.relation
    if head is None:
        return False
    if relation == "mark" and token.form == "that" and head.relation == "ccomp":
        return False
    if relation in _REQUIRED or token.tag in ("WRB", "WDT", "WP", "JJS", "RBS"):
        return True
    if relation == "conj":
        conjunction = token.child("cc")
        return (
            head.relation in _SUBJECTS
            or (head.relation == "conj" and not head.child("cc"))
            or head.child("preconj") is not None
            or (head.head is not None and head.head.form == "between")
            or (conjunction is not None and conjunction.form in ("or", "nor"))
        )
    if relation == "nummod":
        return head.tag == "NN" and not head.child("det", "poss")
    if relation == "npadvmod":
        return head.tag in ("JJ", "RB", "RBR", "IN")
    if relation == "amod":
        return head.form in ("one", "ones", "time", "year", "week", "month", "night")
    if token.form == "of" and (head.tag[:2] != "NN" or head.form in _PARTS):
        return True
    if head.tag == "IN" or head.form in lexicon.COPULAS:
        # "is in Paris", "out of town": the first thing after it is all the complement it has.
        after = [child for child in head.children if child.index > head.index]
        has_complement = head.child("pobj", "pcomp", *_PREDICATES)
        return not has_complement and bool(after) and token is after[0]
    return False


def _is_wanted(token: _Token) -> bool:
    head, relation = token.head, token.relation
    if head is None:
        return False
    if relation == "prep":
        if token.form in ("on", "in", "at") and any(c.form in _TIMES for c in token.children):
            return False
        is_next = token.index == head.index + 1
        is_verb = head.tag.startswith(("VB", "JJ"))
        return (
            token.form in ("of", "than", "between")
            or (is_next and is_verb)
            or (token.form in _SELECTED_PREPOSITIONS and (is_next or is_verb))
        )
    if relation == "acl":
        return token.child("aux", "mark") is not None
    if relation == "compound":
        is_title = token.tag == "NN" and head.tag == "NNP"
        return token.index == head.index - 1 and not is_title
    return relation in ("dative", "nummod") or (relation == "conj" and head.tag.startswith("NN"))


def _word_rows(forms: list[str], tokens: list[_Token], words: list[Word]) -> list[tuple[int, ...]]:
    """Folds tokens into words: "wo" and "n't" become one, with the higher one's head."""
    ends = [word.end for word in words]
    owners: dict[_Token, int] = {}
    members: list[list[_Token]] = [[] for _ in words]
    start = 0
    for form, token in zip(forms, tokens, strict=True):
        index = bisect_left(ends, start + 1)
        if index < len(words) and words[index].start < start + len(form):
            owners[token] = index
            members[index].append(token)
        start += len(form) + 1
    heads, tops = [], []
    for index, group in enumerate(members):
        top = min(group, key=lambda token: len(list(token.ancestors()))) if group[1:] else group[0]
        outside = (owners[up] for up in top.ancestors() if owners.get(up, index) != index)
        heads.append(next(outside, -1))
        tops.append(top)
    rows: list[tuple[int, ...]] = []
    for index, (top, group) in enumerate(zip(tops, members, strict=True)):
        required = any(_is_required(token) for token in group if token.head not in group)
        before = words[index - 1].trail if index else "."
        joins_name = not before and group[0].tag[:3] == members[index - 1][-1].tag[:3] == "NNP"
        owns_comma = "," in before and _opens_phrase(index, heads)
        flags = (required, required or _is_wanted(top), joins_name, owns_comma)
        word_class = _CLASS_IDS.get(top.tag, _CLASS_IDS.get(top.tag[:-1], len(WORD_CLASSES) - 1))
        rows.append((heads[index] + 1, word_class, *flags))
    return rows


def _opens_phrase(index: int, heads: list[int]) -> bool:
    """Whether the word starts a phrase that hangs from something before it."""
    word = index
    while heads[word] > word:
        word = heads[word]
    has_earlier_dependent = any(index <= head <= word for head in heads[:index])
    return heads[word] >= 0 and heads[word] < index and not has_earlier_dependent
