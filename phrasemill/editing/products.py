"""A table that was dropped on the page, held in memory as products."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from phrasemill.catalogue import Catalogue
from phrasemill_core.errors import InvalidArgumentError, PhrasemillError
from phrasemill_core.generated import phrasemill_pb2 as pb
from phrasemill_core.records import Record, type_key
from phrasemill_core.tables import Row, Table

MAX_TABLE_BYTES, MAX_TABLE_ROWS = 50_000_000, 100_000
_SAMPLED = 200

# A product's records, why it has none, or None if there is too little to say.
Reading = list[Record] | PhrasemillError | None


class Products:
    def __init__(self, path: Path, encoding: str, model: pb.Model, known: Sequence[str]) -> None:
        """`known` are the columns that the bundle could be told to say."""
        self.path, self.encoding = path, encoding
        self.notes: list[str] = []
        catalogue = Catalogue(model, False, self._note)
        with catalogue.opened(path, encoding) as table:
            rows = limited_rows(path, table, MAX_TABLE_ROWS)
        self.table, self.row_count = table, len(rows)
        self.rows = catalogue.products(table.columns, rows)
        self.columns = list(known) or [name for name in table.columns if name]
        everything = pb.Model(
            export_settings=model.export_settings,
            record_types=[pb.Model.RecordType(name=name) for name in self.columns],
        )
        readings = Reader(self, everything, True).read(self.spread(_SAMPLED))
        self.sample = [records for records in readings if isinstance(records, list)]
        self.values: dict[str, Counter[str]] = {}
        for records in self.sample:
            for name, value in records:
                self.values.setdefault(type_key(name), Counter())[value] += 1

    def __len__(self) -> int:
        return len(self.rows)

    def number(self, place: int) -> int:
        """The row that takes a product's text."""
        return self.rows[place][0].number

    def spread(self, count: int) -> Sequence[int]:
        """Up to `count` products from all over the table."""
        return range(0, len(self), max(1, len(self) // count))[:count]

    def _note(self, note: str) -> None:
        self.notes.append(note.removeprefix(f"{self.path}: "))


class Reader:
    """Reads products as `generate --input` does for one generator."""

    def __init__(self, products: Products, model: pb.Model, has_template: bool) -> None:
        self.catalogue = Catalogue(model, has_template, lambda _: None)
        self._rows = products.rows
        self._read = self.catalogue.product_reader(products.table.columns)

    def read(self, places: Sequence[int]) -> list[Reading]:
        readings: list[Reading] = []
        for place in places:
            try:
                readings.append(self._read(self._rows[place]))
            except PhrasemillError as error:
                readings.append(error)
        return readings


def check_size(name: str, size: int) -> None:
    if size > MAX_TABLE_BYTES:
        raise _too_large(name, MAX_TABLE_BYTES // 1_000_000, "MB")


def limited_rows(path: Path, table: Table, most: int) -> list[Row]:
    """Without their empty cells, which are most of an export."""
    rows = [
        replace(row, cells=[cell for cell in row.cells if cell[1] != ""])
        for row in islice(table.rows, most + 1)
    ]
    if len(rows) > most:
        raise _too_large(path.name, most, "rows")
    return rows


def _too_large(name: str, limit: int, unit: str) -> InvalidArgumentError:
    problem = f"{name} has more than {limit:,} {unit}, which is the limit of the page"
    return InvalidArgumentError(problem, "TABLE_TOO_LARGE", file=name, limit=limit, unit=unit)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Names a file as its owner knows it, and tells a wrong encoding from other faults."""
    try:
        yield
    except InvalidArgumentError as error:
        if error.reason != "BAD_FILE":
            raise
        problem = error.message.removeprefix(f"{path}: ")
        reason = "WRONG_ENCODING" if isinstance(error.__cause__, UnicodeError) else "BAD_FILE"
        raise InvalidArgumentError(
            f"{path.name}: {problem}", reason, file=path.name, problem=problem
        ) from error
