"""The KB's SQLite file. Rows arrive in the order of their keys, so that each is an append."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from sqlite_utils import Database
from sqlite_utils.db import DescIndex

from builder.arrays import Array
from builder.lines import Lines
from builder.merge.job import Job
from builder.types.schema import ClassRow
from kb.folder import draft_database
from kb.graph import create_graph

_TO_ENTITY = "entity", "entities", "id"
_INDEXES = [("redirects", ["entity"]), ("types", ["class", DescIndex("in_links")])]
_ROWS_PER_STATEMENT = 250
_ROWS_AT_ONCE = 20 * _ROWS_PER_STATEMENT  # so few stay in the processor's cache


@contextmanager
def database(job: Job, classes: Sequence[ClassRow]) -> Iterator[Database]:
    with draft_database(job.out) as db:
        create = partial(db.create_table, pk="id")
        create("entities", {"id": int, "title": str})
        create("redirects", {"id": int, "title": str, "entity": int}, foreign_keys=[_TO_ENTITY])
        senses = {"id": int, "text": str, "entity": int, "count": int, "is_title": int}
        create("senses", senses, foreign_keys=[_TO_ENTITY])
        create("classes", {"id": int, "label": str, "parents": str, "synsets": str}).insert_all(
            {"id": cls, **row._asdict()} for cls, row in enumerate(classes)
        )
        db.execute(  # sqlite-utils cannot make a table WITHOUT ROWID, which is half the size
            "CREATE TABLE types (entity INTEGER REFERENCES entities (id), class INTEGER, "
            "is_inferred INTEGER, in_links INTEGER, PRIMARY KEY (entity, class)) WITHOUT ROWID"
        )
        create_graph(db)
        yield db
        for table, columns in job.steps("indexes", _INDEXES):
            db.table(table).create_index(columns)


def insert(db: Database, table: str, *columns: Array | Lines) -> None:
    """Many rows to a statement, which is three times as fast as one."""
    width = len(columns)
    row = f"({','.join('?' * width)})"
    for start in range(0, len(columns[0]), _ROWS_AT_ONCE):
        stop = min(start + _ROWS_AT_ONCE, len(columns[0]))
        values: list[Any] = [None] * ((stop - start) * width)
        for place, column in enumerate(columns):
            values[place::width] = (
                column.strings(start, stop)
                if isinstance(column, Lines)
                else column[start:stop].tolist()
            )
        for first in range(0, len(values), _ROWS_PER_STATEMENT * width):
            some = values[first : first + _ROWS_PER_STATEMENT * width]
            rows = ",".join([row] * (len(some) // width))
            db.execute(f"INSERT OR IGNORE INTO {table} VALUES {rows}", some)
