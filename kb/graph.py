"""The link graph in `kb.sqlite`: a row for each entity, and a view with a row for each link.

A row lists its entity's neighbours in order, as in "3,17,205". That is smaller than a table of
links and far faster to write, and a hub's neighbours are read in one step.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from sqlite_utils import Database


class Direction(NamedTuple):
    name: str
    view: str
    table: str
    near: str  # the column that is looked up
    far: str

    @property
    def list_query(self) -> str:
        return f"SELECT {self.far}s FROM {self.table} WHERE {self.near} = ?"


INWARD = Direction("in", "backlinks", "backlink_lists", "target", "source")
OUTWARD = Direction("out", "links", "link_lists", "source", "target")
DIRECTIONS = INWARD, OUTWARD


def create_graph(db: "Database") -> None:
    for _, view, table, near, far in DIRECTIONS:
        columns = {near: int, f"{far}s": str}
        db.create_table(table, columns, pk=near, foreign_keys=[(near, "entities", "id")])
        listed = f"{table}, json_each('[' || {far}s || ']')"
        db.create_view(view, f"SELECT {near}, CAST(value AS INTEGER) AS {far} FROM {listed}")


def encode_lists(
    entities: NDArray[np.integer], degrees: NDArray[np.integer], neighbours: NDArray[np.uint32]
) -> bytes:
    """A JSON object with the text of each entity's list. No degree may be 0."""
    if not len(entities):
        return b"{}"
    starts = np.cumsum(degrees, dtype=np.intp) - degrees
    numbers = np.insert(neighbours, starts, entities)
    heads = starts + np.arange(len(starts))
    width = len(str(numbers.max()))
    cells = np.empty((len(numbers), width + 1), np.uint8)  # digits after NULs, and a separator
    cells[:, width] = ord(",")
    cells[heads - 1, width], cells[heads, width] = ord(";"), ord(":")
    for place in reversed(range(width)):
        higher = numbers // 10
        digits = (numbers - 10 * higher).astype(np.uint8) + ord("0")
        cells[:, place] = digits if place == width - 1 else digits * (numbers > 0)
        numbers = higher
    text = cells.tobytes().translate(None, b"\0")[:-1]
    return b'{"%b"}' % text.replace(b":", b'":"').replace(b";", b'","')


def insert_lists(db: "Database", direction: Direction, encoded: bytes) -> None:
    """SQLite takes the rows apart itself, so other threads run meanwhile."""
    query = f"INSERT INTO {direction.table} SELECT key, value FROM json_each(CAST(? AS TEXT))"
    db.execute(query, [encoded])


def decode_list(text: str) -> NDArray[np.uint32]:
    return np.fromstring(text, np.uint32, sep=",")
