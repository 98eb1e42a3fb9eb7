"""Format 1 had the link graph in arrays. This moves it into the database, and changes no score."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from kb import folder, layout
from kb.graph import DIRECTIONS, Direction, create_graph, encode_lists, insert_lists

_MOVED = {f"{way.name}_{part}.npy" for way in DIRECTIONS for part in ("starts", "links")}
_LINKS_AT_ONCE = 1 << 20
_SILENT_SECONDS = 2


def migrate(home: Path) -> None:
    """Leaves the KB as it is where the folder is read-only, full, or held by another process.

    The new files are made aside and published in one step, as a build's are.
    """
    with suppress(OSError, sqlite3.OperationalError), folder.locked(home) as work:
        manifest = layout.read_manifest(home)
        size = sum((home / manifest["data"] / name).stat().st_size for name in manifest["files"])
        try:
            draft = folder.emptied(work / "migration")
            if manifest["version"] == 1 and shutil.disk_usage(home).free > 2 * size:
                layout.verify(home, manifest)  # or damage would get fresh checksums
                _convert(home / manifest["data"], draft / "data", manifest)
                folder.publish(draft / "data", home, manifest | {"migrated_from": manifest["data"]})
        finally:
            shutil.rmtree(work / "migration", ignore_errors=True)
            work.rmdir()  # fails if an interrupted build has shards there


def _convert(old: Path, new: Path, manifest: dict[str, Any]) -> None:
    new.mkdir()
    links = 2 * manifest["counts"]["links"]
    with tqdm(desc="Updating the knowledge base", total=links, delay=_SILENT_SECONDS) as bar:
        for name in manifest["files"].keys() - _MOVED:
            shutil.copyfile(old / name, new / name)
        with folder.draft_database(new) as db:
            db.table("classes").add_column("synsets", str)
            create_graph(db)
            for direction in DIRECTIONS:
                for count, encoded in _lists(old, direction):
                    insert_lists(db, direction, encoded)
                    bar.update(count)


def _lists(data: Path, direction: Direction) -> Iterator[tuple[int, bytes]]:
    """Some rows at a time, with the number of their links."""
    starts = np.load(data / f"{direction.name}_starts.npy").astype(np.intp)
    links = np.load(data / f"{direction.name}_links.npy", mmap_mode="r")
    cuts = np.searchsorted(starts, range(0, len(links), _LINKS_AT_ONCE)).tolist()
    for first, last in pairwise([*cuts, len(starts) - 1]):
        degrees = np.diff(starts[first : last + 1])
        linked, neighbours = np.flatnonzero(degrees), links[starts[first] : starts[last]]
        yield len(neighbours), encode_lists(first + linked, degrees[linked], neighbours)
