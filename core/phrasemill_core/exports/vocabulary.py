"""The words of `names.yaml`, ready to look up."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

_WORD_START = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]+|\d+")


@cache
def read_data(package: str, name: str) -> Any:
    """A data file, with every scalar a string: `no` and `on` are words there."""
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    return yaml.load(files(package).joinpath(name).read_text("utf-8"), loader)


def spaced(name: str) -> str:
    """`ExhibEndDate` and `end_date` with spaces between their words."""
    return " ".join(_WORD_START.sub(" ", name).replace("_", " ").split())


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", spaced(name).casefold())
    return tuple(_WORD.findall(re.sub("[\u0300-\u036f]", "", letters)))


def joined(name: str) -> str:
    return "".join(words_of(name))


def names() -> Any:
    return read_data(__name__.rpartition(".")[0], "names.yaml")


@cache
def listed(*path: str) -> tuple[str, ...]:
    """The entries at a path of keys in the file."""
    entry = names()
    for key in path:
        entry = entry[key]
    return tuple(entry.split(", "))


@cache
def meanings(section: str) -> dict[str, str]:
    """Each spelling in a section, and the key that lists it."""
    return {joined(entry): key for key in names()[section] for entry in listed(section, key)}


@cache
def spellings(section: str) -> frozenset[str]:
    return frozenset(map(joined, listed(section)))
