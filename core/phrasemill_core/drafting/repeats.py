"""Keeps out of a text what would read as a dump of tags, or as the same thing twice."""

from dataclasses import replace

from phrasemill_core.columns.echoes import is_echo
from phrasemill_core.drafting.selection import Said, Selection
from phrasemill_core.drafting.style import Style
from phrasemill_core.drafting.subjects import Subject


def avoid_repeats(selection: Selection, subject: Subject, style: Style) -> None:
    name, material, end = map(selection.of, ("name", "material", "end"))
    for each in list(selection.said):
        if each.role in style.words("filters") and _holds_tags(each):
            selection.skip(each, "tags to filter by")
        elif each.column.kind == "flag" and material and _is_among(each, material):
            selection.skip(each, f"like {material.column.name}")
        elif name and subject.kind == "goods" and each.role in style.words("in names"):
            each.column = replace(each.column, unless_in=name.column.name)
        elif end and each.role == "start" and _holds_years(each):
            each.column = replace(each.column, unless_in=end.column.name)


def _holds_tags(each: Said) -> bool:
    return not each.profile.is_option and (each.profile.has_several or each.column.kind == "list")


def _holds_years(each: Said) -> bool:
    return each.profile.share([value for value in each.profile.values if value.isdigit()]) > 0.5


def _is_among(flag: Said, other: Said) -> bool:
    return any(is_echo(flag.profile.header.label, value) for value in other.profile.values)
