"""Declared columns: what each holds, how its cells are read, and how a locale writes them."""

from phrasemill_core.columns.column import KINDS, Column, UnreadableError, Value
from phrasemill_core.columns.formats import Formats
from phrasemill_core.columns.placeholders import is_placeholder
from phrasemill_core.columns.reading import read_cell

__all__ = ["KINDS", "Column", "Formats", "UnreadableError", "Value", "is_placeholder", "read_cell"]
