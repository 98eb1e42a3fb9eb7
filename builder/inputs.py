"""Finds the files that a user's paths stand for."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from kb.documents import SUFFIXES
from kb.errors import FoilscoreError
from kb.folder import holds_kb

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_PACKED = r"(\.(bz2|gz|xz|7z|zip|zst))?"
_DOCUMENT = "|".join(map(re.escape, SUFFIXES))
# What a file in a folder must be called to be taken. A file named outright always is.
_NAMES = {
    "--dump": rf".*\.xml(-p\d+p\d+)?{_PACKED}|.*\.(bz2|gz|xz)",
    "--dbpedia": rf".*\.(ttl|nt|nq|tql|owl|rdf|xml)({_PACKED}|\.bzip2)|.*\.(bz2|gz|xz)",
    "--corpus": rf"(.*\.(jsonl|ndjson|json)|wiki_\d+){_PACKED}|.*({_DOCUMENT})",
}
_OTHER_DUMP_FILES = re.compile(rf".*\.(txt|sql|jsonl?){_PACKED}", re.IGNORECASE)


def listed(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(p) for p in paths]


def find_files(option: str, paths: Paths, ignored: dict[Path, str]) -> list[Path]:
    """Each file once, parts in numeric order. Adds to `ignored` the rest of any folder."""
    found: dict[Path, Path] = {}
    for path in listed(paths):
        if not path.exists():
            raise FoilscoreError(f"{path} does not exist. Check the path given to {option}.")
        if not path.is_dir() and not path.is_file():
            raise FoilscoreError(f"{path} is not a regular file. Save the stream to one first.")
        files = _in_folder(option, path, ignored) if path.is_dir() else [path]
        if not files:
            raise FoilscoreError(f"{path} holds no file that {option} reads. See kb-build --help.")
        for file in files:
            found.setdefault(file.resolve(), file.absolute())
    return sorted(found.values(), key=_numeric_order)


def _in_folder(option: str, folder: Path, ignored: dict[Path, str]) -> list[Path]:
    """A course's texts may lie in subfolders; dumps there are more likely another's."""
    taken = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):  # the second marks a file that Word has open
            continue
        if path.is_dir():
            if holds_kb(path):
                ignored[path] = "a knowledge base"
            elif option == "--corpus" and not path.is_symlink():
                taken += _in_folder(option, path, ignored)
            else:
                ignored[path] = f"a subfolder, which needs a {option} of its own"
        elif (
            path.is_file()
            and re.fullmatch(_NAMES[option], path.name, re.IGNORECASE)
            and (option == "--corpus" or not _OTHER_DUMP_FILES.fullmatch(path.name))
        ):
            taken.append(path)
        else:
            ignored[path] = f"not a kind of file that {option} reads"
    return taken


def _numeric_order(path: Path) -> list[tuple[int, str]]:
    pieces = re.split(r"([0-9]+)", f"{path.name}\0{path.parent}")
    return [
        (int(piece) if index % 2 else 0, "" if index % 2 else piece)
        for index, piece in enumerate(pieces)
    ]
