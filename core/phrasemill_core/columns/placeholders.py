"""Cells that stand where a value is missing."""

import re

_PLACEHOLDER = re.compile(
    r"""
    [-–—−_.…?]*
    | (?i: n/a | n\.\ ?a\.? | n/d | k\.\ ?a\. | \(?null\)? | <na> | \(blank\) | undefined )
    | NaN | nan | NAN | NaT | \\N
    # A spreadsheet's errors are capitals between marks in every language: #REF!, #¿NOMBRE?, #Н/Д.
    | \#[¡¿]? (?P<error> [^\W\d][\w/.\ ]{1,20}[!?] | [^\W\d]/[^\W\d] )
    # The errors that have no mark, and a column too narrow for its number.
    | \#(?: NV | YOK | BRAK | HIÁNYZIK | NEDOSTUPNÝ | NENÍ_K_DISPOZICI | GETTING_DATA | \#{2,} )
    | (?:Err|Fehler):\ ?5\d\d
    """,
    re.VERBOSE,
)


def is_placeholder(cell: str) -> bool:
    """Whether a cell is empty, or holds `N/A`, `-`, `NULL`, a spreadsheet's error or the like."""
    match = _PLACEHOLDER.fullmatch(cell.strip())
    return match is not None and (match["error"] is None or match["error"].isupper())
