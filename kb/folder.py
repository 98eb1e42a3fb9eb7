"""Writes to a KB's folder, which holds a whole KB, the old or the new, at every moment."""

import hashlib
import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb import layout
from kb.errors import FoilscoreError

if TYPE_CHECKING:
    from sqlite_utils import Database

_WORK, _LOCK = ".kb-build", ".kb-build.lock"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


def holds_kb(folder: Path) -> bool:
    """Whether it has a KB, or a build of one was begun there."""
    manifest = folder / layout.MANIFEST
    return any((folder / name).exists() for name in (_LOCK, _WORK)) or (
        manifest.is_file() and f'"{layout.FORMAT}"'.encode() in manifest.read_bytes()
    )


def check_destination(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise FoilscoreError(f"{out} is a file. Give --out a new or empty folder.")
    if {path.name for path in out.glob("*")} - _LITTER and not holds_kb(out):
        raise FoilscoreError(
            f"{out} is not empty, and is not a knowledge base. Give --out a new or empty folder."
        )


@contextmanager
def locked(out: Path) -> Iterator[Path]:
    """A work folder inside `out`. Raises TimeoutError while another process has it."""
    from filelock import FileLock

    out.mkdir(parents=True, exist_ok=True)
    with FileLock(out / _LOCK, blocking=False):
        work = out.resolve() / _WORK
        work.mkdir(exist_ok=True)
        yield work


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    return folder


@contextmanager
def draft_database(data: Path) -> Iterator["Database"]:
    """The file becomes part of a KB only once it is whole, so it needs no journal."""
    from sqlite_utils import Database

    with closing(sqlite3.connect(data / layout.DATABASE)) as connection:
        db = Database(connection, execute_plugins=False)
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        yield db
        connection.commit()


def publish(data: Path, out: Path, manifest: dict[str, Any]) -> None:
    """Makes the files in `data` the KB in `out`, in one step."""
    paths = sorted(data.iterdir())
    with ThreadPoolExecutor(3) as threads:  # two checksums at a time, while the disk takes them in
        flushing = threads.submit(lambda: list(map(_flush, paths)))
        described = threads.map(layout.describe, paths)
        files = dict(zip((path.name for path in paths), described, strict=True))
        flushing.result()
    name = f"data-{hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]}"
    stamp = {"format": layout.FORMAT, "version": layout.VERSION}
    manifest = stamp | manifest | stamp | {"data": name, "files": files}
    if (out / name).is_dir():  # the same KB, perhaps in use, perhaps damaged
        for file, description in files.items():
            path = out / name / file
            if not path.is_file() or layout.describe(path) != description:
                (data / file).replace(path)
    else:
        data.replace(out / name)
    draft = data.with_name(layout.MANIFEST)
    draft.write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")
    _flush(draft)
    draft.replace(out / layout.MANIFEST)
    for old in out.iterdir():
        if layout.DATA_FOLDER.fullmatch(old.name) and old.name != name:
            shutil.rmtree(old, ignore_errors=True)  # Windows keeps files in use until a later build


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
