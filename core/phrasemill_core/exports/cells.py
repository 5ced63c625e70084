"""One cell of an export: its escapes undone, and what is packed inside it."""

import html
import json
import re
from functools import lru_cache
from html.entities import html5

from phrasemill_core.exports.vocabulary import joined, spellings
from phrasemill_core.records import Record

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z][a-zA-Z\d]{1,31};)")
# Exporters put an apostrophe before whatever a spreadsheet would run as a formula.
_FORMULA_GUARD = re.compile(r"^'(?=[-+=@])")
_ESCAPED_MARK = re.compile(r"\\([,;|])")
_WRITTEN_BREAK = re.compile(r"(?<!\\)(?:\\r)?\\n")
_KEY = r"(?:\[\w{1,2}\])?(_{0,2}[^\W\d_][\w ()/'.&%+?#°-]{0,39}?) ?"
_PAIR_STARTS = {
    "=": re.compile(rf"(?:^|[,;|\n]) ?{_KEY}="),
    ":": re.compile(rf"(?:^|[,;|\n]) ?{_KEY}:(?!//)"),
}
# PrestaShop follows a value with its position, and BigCommerce and Wix tie it to a swatch.
_DECORATION = re.compile(
    r"(?<=[^\d:])(?::\d\d?)+$|(?<=\d):\d\d?:[01]$|^#[\da-fA-F]{6}:|:#[\da-fA-F]{6}$"
)
# BigCommerce also runs options together, and follows a value with its colours or its picture.
_OPTION_START = re.compile(r"(?:\[(?:#|http)[^\]]*\])?(?:Type=[\w ]+\|(?=Name=)|$)")
_QUOTED = re.compile(r'^"(.*)"$')
_QUOTED_PAIR = re.compile(r'(?:^|(?<=[,;|]))"([^"=:]+[=:].*?)"(?=$|[,;|])')
# Google's `section:name:value`, as against PrestaShop's `name:value:position`.
_IN_SECTIONS = re.compile(r"[^:,|]*+:[^:,|;]++:(?!\d+(?::\d)?(?:$|,[^:,]+:[^:,]+:\d+(?:$|[,:])))")
_SECTION = re.compile(r"(?:^|(?<=[,|]))([^:,|]*):([^:,|]+)(?=:)")
_POSITION = re.compile(r":\d\d?(?::[01])?$")
_NEXT_ITEM = re.compile(r"\.?</li>\s*+<li\b[^<>]*+>", re.I)
_NEXT_LINE = re.compile(r"(?<=[\w)%])(?:</p>\s*+<p\b[^<>]*+>|<br ?/?>(?=\s*+\w))", re.I)
_INLINE_TAG = re.compile(r"</?(?:a|b|em|i|span|strong|u)\b[^<>]*+>", re.I)
_BLOCK_TAG = re.compile(r"</?(?:br|div|li|ol|p|ul)\b[^<>]*+>", re.I)
_MARKUP = re.compile(r"</[a-zA-Z][a-zA-Z\d]*>|<(?:p|br|hr|li|img|div)\b[^<>]*>", re.I)


def unescaped(cell: str) -> str:
    """Undoes what is never meant as typed: `&amp;`, and the apostrophe of `'-5`."""
    if "&" in cell:
        cell = _ENTITY.sub(_character, cell)
    return _FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would find "&not" in "&notes;".
    name = entity[1]
    return html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")


def with_line_breaks(text: str) -> str:
    return _WRITTEN_BREAK.sub("\n", text) if "\\" in text else text


def plain(cell: str, keeps_marks: bool = False) -> str:
    """A value on one line. `keeps_marks` is for a list that has yet to be split."""
    cell = unescaped(cell)
    if "\\" in cell:
        cell = with_line_breaks(cell)
        cell = cell if keeps_marks else _ESCAPED_MARK.sub(r"\1", cell)
    return " ".join(cell.split()) if "  " in cell or "\n" in cell else cell.strip()


def split(cell: str, marks: str) -> list[str]:
    """The items between any of `marks` that no backslash escapes."""
    items = re.split(rf"(?<!\\)[{re.escape(marks)}](?!000)", unescaped(cell))
    return [_DECORATION.sub("", plain(item)) for item in items if item.strip()]


def without_markup(cell: str) -> str:
    """Wix keeps even one word as HTML."""
    if not has_markup(cell):
        return cell
    cell = _NEXT_LINE.sub(". ", _NEXT_ITEM.sub(", ", _INLINE_TAG.sub("", cell)))
    return _BLOCK_TAG.sub(" ", cell)


def has_markup(text: str) -> bool:
    return "<" in text and _MARKUP.search(text) is not None


def is_html(text: str) -> bool:
    return has_markup(text) or ("&" in text and _ENTITY.sub(_character, text) != text)


def json_items(cell: str) -> list[str] | None:
    """The items of a cell such as `["wool", "silk"]` or `{"value": 2, "unit": "kg"}`."""
    items = _json(cell)
    if isinstance(items, dict) and items.keys() == {"value", "unit"}:
        value, unit = str(items["value"]).removesuffix(".0"), str(items["unit"])
        return [f"{value} {unit.lower() if unit[4:].isupper() else unit}"]
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return [plain(item) for item in items if item.strip()]
    return None


@lru_cache(maxsize=4096)
def unpacked(cell: str) -> tuple[Record, ...]:
    """The attributes of `material=Wool|Nylon,pattern=Solid`, `brand:Ash|color:red` or JSON."""
    if (content := _json(cell)) is not None:
        pairs = _json_pairs(content)
    else:
        pairs = _written_pairs(unescaped(cell))
    names = [name.casefold() for name, _ in pairs]
    if "name" in names and names.count("name") == names.count("value"):
        keys, values = (
            [text for name, text in pairs if name.casefold() == part] for part in ("name", "value")
        )
        pairs = list(zip(keys, values, strict=True))
    return tuple(Record(plain(name), item) for name, text in pairs for item in split(text, "|;"))


def _written_pairs(cell: str) -> list[tuple[str, str]]:
    if cell.startswith("Type="):
        cell = _OPTION_START.sub("|", cell).strip("|")
    else:
        cell = _QUOTED_PAIR.sub(lambda pair: pair[1].replace('""', '"'), cell)
    if _IN_SECTIONS.match(cell):
        cell = _SECTION.sub(_whole_name, cell)
    for start in _PAIR_STARTS.values():
        if start.match(cell):
            _, *parts = start.split(cell)
            values = [_QUOTED.sub(r"\1", value.strip()) for value in parts[1::2]]
            # A lone "6:1" may be a ratio, but what ends every value is its position.
            if values[1:] and all(map(_POSITION.search, values)):
                values = [_POSITION.sub("", value) for value in values]
            return list(zip(parts[::2], values, strict=True))
    return []


def _whole_name(match: re.Match[str]) -> str:
    """`Material:Weight` is not the product's weight, and `Warranty:Frame` is no frame."""
    section, name = map(joined, match.groups())
    if section in name or section in spellings("general sections"):
        return match[2]
    if name in spellings("of a section"):
        return f"{match[1].strip()} {match[2].strip()}"
    return f"{match[2].strip()} warranty" if section == "warranty" else match[2]


def _json_pairs(content: object) -> list[tuple[str, str]]:
    pairs = []
    for entry in content if isinstance(content, list) else [content]:
        for name, value in entry.items() if isinstance(entry, dict) else ():
            items = value if isinstance(value, list) else [value]
            texts = (str(item) for item in items if isinstance(item, str | bool))
            pairs.append((name, "|".join(re.sub("[|;]", r"\\\g<0>", text) for text in texts)))
    return pairs


def _json(cell: str) -> object:
    if not cell.startswith(("[", "{")):
        return None
    try:
        return json.loads(cell, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return None
