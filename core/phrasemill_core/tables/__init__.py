"""Rows from CSV, TSV, JSON, JSON Lines and xlsx, read one at a time and never retyped."""

from phrasemill_core.tables.opening import TABLE_SUFFIXES, open_table
from phrasemill_core.tables.rows import (
    NOTATION_COLUMN,
    SPREADSHEET_ERRORS,
    TEXT_COLUMNS,
    JsonNumber,
    Row,
    Table,
    clean_cell,
)

__all__ = [
    "NOTATION_COLUMN",
    "SPREADSHEET_ERRORS",
    "TABLE_SUFFIXES",
    "TEXT_COLUMNS",
    "JsonNumber",
    "Row",
    "Table",
    "clean_cell",
    "open_table",
]
