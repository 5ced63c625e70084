"""The rows that `init` looks at. It reads every row, and keeps a bounded number."""

from collections import Counter
from itertools import islice

from phrasemill_core.exports.pairs import find_pairs
from phrasemill_core.tables import Row, Table

FIRST_ROWS = 2_000
_MOST_LATER_ROWS = 2_000
# A column or an option has been seen enough once this many kept rows hold it.
_ENOUGH = 10
# A later row is kept with those after it, which may be its variants.
_RUN = 4


def sample_rows(table: Table) -> tuple[list[list[Row]], int]:
    """Runs of adjacent rows, and the number of all rows.

    An export is often sorted, so its end holds other products than its start. The first run is
    therefore followed by ever rarer ones, and by one wherever a new column or option turns up.
    """
    labels = {pair.name for pair in find_pairs(table.columns)}
    is_grid = table.origin is not None and table.origin.format != "json"
    places = [index for index, column in enumerate(table.columns) if is_grid and column in labels]

    def filled(row: Row) -> list[object]:
        cells = row.cells
        found: list[object] = [name for name, value in cells if value]
        return [*found, *map(cells.__getitem__, places)] if cells else found

    runs = [list(islice(table.rows, FIRST_ROWS))]
    count = due = len(runs[0])
    seen = Counter(each for row in runs[0] for each in filled(row))
    known = {each for each, times in seen.items() if times >= _ENOUGH}
    room = _MOST_LATER_ROWS // _RUN
    for row in table.rows:
        count += 1
        if len(runs) < room and (count > due or not known.issuperset(filled(row))):
            runs.append([row, *islice(table.rows, _RUN - 1)])
            count += len(runs[-1]) - 1
            due = count + count // 20
            seen.update(each for row in runs[-1] for each in filled(row))
            known.update(each for each, times in seen.items() if times >= _ENOUGH)
    return runs, count
