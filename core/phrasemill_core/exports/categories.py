"""What a product's categories and tags say of it."""

import re
from functools import lru_cache

from phrasemill_core.exports.cells import json_items, plain, split
from phrasemill_core.exports.vocabulary import joined, listed, meanings, spellings


@lru_cache(maxsize=4096)
def read_categories(cells: tuple[str, ...], level_mark: str) -> tuple[str, tuple[str, ...]]:
    """The narrowest category, and whom it is for: `Men > Tops > Tees` is Tees, for men."""
    paths = [
        [plain(level) for level in (path.split(level_mark) if level_mark else [path])]
        for cell in cells
        for path in json_items(cell) or _paths(cell)
    ]
    audiences = meanings("audiences")
    people = {
        audiences[joined(name)] for path in paths for name in path if joined(name) in audiences
    }
    if people & {"boys", "girls"}:
        people.discard("kids")
    narrowest: list[str] = []
    for path in paths:
        if any(joined(name) in spellings("promotions") for name in path):
            continue
        levels = [name for name in path if name and joined(name) not in spellings("no category")]
        # A flat list runs from the broad to the narrow. Of several paths, the first is meant.
        is_narrower = len(levels) > len(narrowest) or len(levels) == len(narrowest) == 1
        if is_narrower and any(joined(name) not in audiences for name in levels):
            narrowest = levels
    kinds = [name for name in narrowest if joined(name) not in audiences]
    return (kinds[-1] if kinds else ""), tuple(sorted(people))


def _paths(cell: str) -> list[str]:
    # The commas of "Coats, Jackets & Vests" are a name's own.
    return split(re.sub(r"(?<!\\),(?= [^,>/]* & [^,>/]*(?:$|[,>/]))", r"\\,", cell), ",;|")


@lru_cache(maxsize=4096)
def tagged(cell: str, role: str) -> tuple[str, ...]:
    """The tags that are a colour, or a material."""
    known = listed("tags", role)
    return tuple(tag for tag in json_items(cell) or split(cell, ",;|") if tag.lower() in known)
