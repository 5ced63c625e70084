"""A copy of a table's file in which only the cells of one column have changed."""

from phrasemill_core.write_back.copying import writing_into

__all__ = ["writing_into"]
