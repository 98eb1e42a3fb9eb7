"""The KB's SQLite file. Rows arrive in the order of their keys, so that each is an append."""

import json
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
# Few enough to stay in the processor's cache, and enough that other threads run meanwhile.
_ROWS_PER_STATEMENT = 2000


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
        db.execute("BEGIN")  # the file counts its commits, which must not depend on the parts
        yield db
        for table, columns in job.steps("indexes", _INDEXES):
            db.table(table).create_index(columns)


def insert(db: Database, table: str, *columns: Array | Lines) -> None:
    """Many rows to a statement, which is twice as fast as one."""
    width = len(columns)
    row = f"({','.join('?' * width)})"
    for start in range(0, len(columns[0]), _ROWS_PER_STATEMENT):
        stop = min(start + _ROWS_PER_STATEMENT, len(columns[0]))
        values: list[Any] = [None] * ((stop - start) * width)
        for place, column in enumerate(columns):
            values[place::width] = (
                column.strings(start, stop)
                if isinstance(column, Lines)
                else column[start:stop].tolist()
            )
        rows = ",".join([row] * (stop - start))
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES {rows}", values)


def append_entities(db: Database, ids: Array, titles: Lines) -> None:
    """`ids` are consecutive. Given only the first, SQLite need not look for each row's place."""
    if len(ids):
        db.execute(
            "INSERT INTO entities SELECT CASE key WHEN 0 THEN ? END, value FROM json_each(?)",
            [int(ids[0]), json.dumps(titles.strings(), ensure_ascii=False)],
        )
