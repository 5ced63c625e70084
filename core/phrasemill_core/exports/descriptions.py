"""Where a table keeps its descriptions."""

from phrasemill_core.exports.headers import read_header


def copy_column(columns: list[str]) -> str:
    """The column that holds them, or a name for a new one."""
    copy = [header for header in map(read_header, columns) if header.role == "copy"]
    return min(copy, key=lambda header: header.rank).name if copy else "description"
