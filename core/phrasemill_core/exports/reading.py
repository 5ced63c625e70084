"""A table's rows as requests: a product's records on its first row, and none on its others."""

from collections.abc import Callable, Collection
from dataclasses import replace

from phrasemill_core.exports.grouping import group_lines
from phrasemill_core.exports.products import ProductReader
from phrasemill_core.exports.shape import Shape
from phrasemill_core.records import Record
from phrasemill_core.tables import Row, Table

ReadRow = Callable[[Row], list[Record] | None]


def read_products(
    table: Table, shape: Shape, known: Collection[str] | None, keeps_cells: bool
) -> tuple[Table, ReadRow]:
    """The table, and what to read its rows with.

    A flat table streams. Where rows are tied, a variant may come last in the file, so all are read
    first; the rows then come back with their cells only if `keeps_cells`.
    """
    reader = ProductReader(shape, table.columns, known)
    if not shape.ties_rows:
        return table, lambda row: reader.records([reader.line(row)])
    rows, lines = [], []
    for row in table.rows:
        lines.append(reader.line(row))
        rows.append(row if keeps_cells else Row(row.number))
    groups = {id(group[0]): group for group in group_lines(lines, shape)}
    # Not by number, which the objects of one line of JSON may share with later lines.
    products = {id(row): groups.get(id(line)) for row, line in zip(rows, lines, strict=True)}

    def read(row: Row) -> list[Record] | None:
        group = products.pop(id(row))
        return reader.records(group) if group else None

    return replace(table, rows=iter(rows)), read
