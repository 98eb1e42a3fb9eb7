"""Reads a knowledge base. Opening one maps its files, and reads next to nothing.

So the numbers that serve as positions are checked as they are read: damage gives an error that
names the remedy.
"""

import os
import sqlite3
from functools import cached_property, lru_cache
from pathlib import Path
from tokenize import TokenError
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import DTypeLike, NDArray

from kb import layout
from kb.errors import FoilscoreError
from kb.graph import INWARD, OUTWARD, Direction, decode_list
from kb.paths import CORE_KB, default_kb
from kb.taxonomy import Taxonomy
from kb.text import key, normal_name, normal_title
from kb.wordnet import WordNet

Entities = NDArray[np.uint32]
_CACHED_LISTS = 4_000  # the linker and the `links` measure ask for the same ones, a batch apart
_MAPPED_BYTES = 1 << 31  # of the database: the most that SQLite allows
_HEAVIEST = int(np.float16(2).view(np.uint16))  # ESA weight, as bits, which have the same order
_NO_ENTITIES = np.empty(0, np.uint32)


class Sense(NamedTuple):
    entity: int
    count: int  # type: ignore[assignment]  # links with this text; hides tuple.count
    is_title: bool  # the text is the entity's title, less any qualifier, or one of its redirects


class _Files:
    """The data folder of a KB."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self._folder, self._data = folder, folder / manifest["data"]
        for name, file in manifest["files"].items():
            if (self._data / name).stat().st_size != file.get("bytes"):
                raise self.damaged(f"{name} has the wrong size")
        # With its slashes escaped too, a path like \\server\share is not taken for a host.
        path = quote(os.fsencode((self._data / layout.DATABASE).resolve()), safe="")
        self._db = sqlite3.connect(
            f"file:{path}?mode=ro&immutable=1", uri=True, check_same_thread=False
        )
        self._db.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")

    def array(self, name: str, kind: DTypeLike, length: int | None = None) -> NDArray[Any]:
        try:
            mapped = np.lib.format.open_memmap(self._data / f"{name}.npy", "r")
        except (ValueError, TypeError, SyntaxError, TokenError) as error:
            raise self.damaged(f"{name}.npy is not an array") from error
        is_whole = mapped.ndim == 1 and length in (None, len(mapped))
        if not (is_whole and mapped.dtype.isnative and np.issubdtype(mapped.dtype, kind)):
            raise self.damaged(f"{name}.npy has the wrong shape")
        return np.asarray(mapped)

    def rows(self, query: str, kinds: tuple[type, ...], *values: int) -> list[Any]:
        try:
            rows = self._db.execute(query, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self.damaged(f"{layout.DATABASE}: {error}") from error
        for row in rows:
            if tuple(map(type, row)) != kinds:
                raise self.damaged()
        return rows

    def damaged(self, cause: str = f"{layout.DATABASE} has a corrupt row") -> FoilscoreError:
        return layout.damaged(self._folder, cause)


class EsaMatrix:
    """For each stem, the entities whose texts it matters most to."""

    def __init__(self, files: _Files, entities: int) -> None:
        self._files, self._size = files, entities
        self.keys: NDArray[np.uint64] = files.array("esa_keys", np.uint64)
        self.idf: NDArray[np.float32] = files.array("esa_idf", np.float32, len(self.keys))
        self._starts = files.array("esa_starts", np.unsignedinteger, len(self.keys) + 1)
        self._entities = files.array("esa_entities", np.uint32, self._starts[-1])
        self._weights = files.array("esa_weights", np.float16, self._starts[-1])

    def row(self, stem: str) -> int | None:
        return position(self.keys, key(stem))

    def vector(self, row: int) -> tuple[Entities, NDArray[np.float32]]:
        """Sorted entities, and the stem's tf-idf in each one's text, normalised for length."""
        span = slice(*self._starts[row : row + 2].tolist())
        entities, weights = self._entities[span], self._weights[span]
        is_sound = _largest(weights.view(np.uint16)) <= _HEAVIEST
        if not (is_sound and _largest(entities) < self._size and 0 <= self.idf.item(row) < 99):
            raise self._files.damaged("the ESA matrix has a corrupt row")
        return entities, weights.astype(np.float32)


class KnowledgeBase:
    """Entities are the numbers below `size`: each article, and each title linked but absent."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self.folder, self.manifest = folder, manifest
        files = self._files = _Files(folder, manifest)
        self.keys: NDArray[np.uint64] = files.array("entity_keys", np.uint64)
        self.in_degree: Entities = files.array("in_degree", np.uint32, len(self.keys))
        self.out_degree: Entities = files.array("out_degree", np.uint32, len(self.keys))
        self.esa = EsaMatrix(files, len(self.keys))
        self._neighbours = lru_cache(_CACHED_LISTS)(self._read_neighbours)
        files.rows("SELECT 1 FROM entities LIMIT 1", (int,))

    @staticmethod
    def open(where: Path | str | None = None) -> "KnowledgeBase":
        """A folder, or "core". By default the user's KB if one is built, else the core one."""
        if where is None:
            built = default_kb()
            is_built = (built / layout.MANIFEST).exists() or any(built.glob("data-*"))
            where = built if is_built else "core"
        folder = CORE_KB if where == "core" else Path(where)
        if layout.read_manifest(folder)["version"] < layout.VERSION:
            from kb.migration import migrate

            migrate(folder)
        while True:
            manifest = layout.read_manifest(folder)
            try:
                return _READERS[manifest["version"]](folder, manifest)
            except (FileNotFoundError, sqlite3.Error) as error:
                if layout.read_manifest(folder) == manifest:  # else it was replaced just now
                    missing = isinstance(error, FileNotFoundError) and Path(error.filename).name
                    cause = f"{missing} is missing" if missing else str(error)
                    raise layout.damaged(folder, cause) from error

    @property
    def signature(self) -> str:
        """A migration changes no score, and so no signature."""
        data = str(self.manifest.get("migrated_from", self.manifest["data"]))
        return f"{self.manifest['name']}-{data.removeprefix('data-')[:8]}"

    @property
    def size(self) -> int:
        return len(self.in_degree)

    @property
    def wordnet(self) -> WordNet:
        return WordNet.open()

    def verify(self) -> None:
        """Reads every file; raises FoilscoreError unless all match their checksums."""
        layout.verify(self.folder, self.manifest)

    def entity(self, title: str) -> int | None:
        """The entity of exactly this title, or the one that it redirects to."""
        wanted = key(normal_title(title))
        if (entity := position(self.keys, wanted)) is not None:
            return entity
        found = self._numbers("SELECT entity FROM redirects WHERE id = ?", self.size, wanted >> 1)
        return found[0] if found else None

    def title(self, entity: int) -> str:
        rows = self._files.rows("SELECT title FROM entities WHERE id = ?", (str,), int(entity))
        if not rows:
            raise self._files.damaged(f"{layout.DATABASE} lacks entity {entity}")
        return str(rows[0][0])

    def aliases(self, entity: int) -> list[str]:
        rows = self._files.rows("SELECT title FROM redirects WHERE entity = ?", (str,), int(entity))
        return sorted(title for (title,) in rows)

    def senses(self, text: str, limit: int = 8) -> list[Sense]:
        """What `text` names in any case, as an anchor, title or redirect; the commonest first."""
        first = layout.first_sense_id(key(normal_name(text)))
        rows = self._files.rows(
            "SELECT entity, count, is_title FROM senses WHERE id >= ? AND id < ? ORDER BY id",
            (int, int, int),
            first,
            first + min(limit, layout.MOST_SENSES),
        )
        if not rows and text.endswith(")") and (entity := self.entity(text)) is not None:
            return [Sense(entity, 0, True)]
        if not all(0 <= entity < self.size and count >= 0 for entity, count, _ in rows):
            raise self._files.damaged()
        return [Sense(entity, count, bool(is_title)) for entity, count, is_title in rows]

    def in_links(self, entity: int) -> Entities:
        """Sorted, as are `out_links`. The arrays are shared: do not change them."""
        return self._neighbours(INWARD, int(entity)) if self.in_degree[entity] else _NO_ENTITIES

    def out_links(self, entity: int) -> Entities:
        return self._neighbours(OUTWARD, int(entity)) if self.out_degree[entity] else _NO_ENTITIES

    def types(self, entity: int) -> tuple[int, ...]:
        """Its most specific classes."""
        bound = len(self.classes) or self.wordnet.size
        return tuple(self._numbers("SELECT class FROM types WHERE entity = ?", bound, int(entity)))

    def members(self, cls: int, limit: int) -> list[int]:
        """The most linked of the entities that have `cls` among their `types`."""
        query = "SELECT entity FROM types WHERE class = ? ORDER BY in_links DESC, entity LIMIT ?"
        return self._numbers(query, self.size, int(cls), limit)

    @cached_property
    def classes(self) -> list[tuple[str, tuple[int, ...]]]:
        """Each DBpedia class's label and parents. Empty under WordNet's taxonomy."""
        labels = self._files.rows("SELECT label FROM classes ORDER BY id", (str,))
        parents = self.class_lists("parents", len(labels))
        return [(label, above) for (label,), above in zip(labels, parents, strict=True)]

    def class_lists(self, column: str, bound: int) -> list[tuple[int, ...]]:
        rows = self._files.rows(f"SELECT {column} FROM classes ORDER BY id", (str,))
        return [tuple(self._decoded(text.strip("[]"), bound).tolist()) for (text,) in rows]

    @cached_property
    def taxonomy(self) -> Taxonomy:
        if classes := self.classes:
            return Taxonomy("dbpedia", lambda c: classes[c][0], lambda c: classes[c][1])
        lemmas, related = self.wordnet.lemmas, self.wordnet.related
        return Taxonomy("wordnet", lambda s: lemmas(s)[0], lambda s: related(s, "hypernym"))

    def _read_neighbours(self, direction: Direction, entity: int) -> Entities:
        rows = self._files.rows(direction.list_query, (str,), entity)
        if not rows:
            raise self._files.damaged(f"{layout.DATABASE} lacks the links of entity {entity}")
        return self._decoded(rows[0][0], self.size)

    def _decoded(self, text: str, bound: int) -> NDArray[np.uint32]:
        try:
            numbers = decode_list(text)
        except ValueError as error:
            raise self._files.damaged() from error
        if _largest(numbers) >= bound:
            raise self._files.damaged()
        return numbers

    def _numbers(self, query: str, bound: int, *values: int) -> list[int]:
        numbers = [number for (number,) in self._files.rows(query, (int,), *values)]
        if not all(0 <= number < bound for number in numbers):
            raise self._files.damaged()
        return numbers


class _FormatOne(KnowledgeBase):
    """Serves where the folder cannot be migrated. Its links are compressed sparse rows."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        super().__init__(folder, manifest)
        self._graph = {
            direction: (
                self._files.array(f"{direction.name}_starts", np.unsignedinteger, self.size + 1),
                self._files.array(f"{direction.name}_links", np.uint32),
            )
            for direction in (INWARD, OUTWARD)
        }

    def _read_neighbours(self, direction: Direction, entity: int) -> Entities:
        starts, links = self._graph[direction]
        neighbours = links[starts[entity] : starts[entity + 1]]
        if _largest(neighbours) >= self.size:
            raise self._files.damaged(f"{direction.name}_links.npy has a corrupt row")
        return neighbours


_READERS = {1: _FormatOne, 2: KnowledgeBase}


def _largest(numbers: NDArray[np.unsignedinteger]) -> int:
    """On short rows, several times as fast as `max`."""
    return int(numbers.item(numbers.argmax())) if len(numbers) else 0


def position(keys: NDArray[np.uint64], wanted: int) -> int | None:
    """Where a key is among the sorted `keys`."""
    row = int(keys.searchsorted(np.uint64(wanted)))
    return row if row < len(keys) and keys.item(row) == wanted else None
