"""Fetches a wiki's current dump, and DBpedia's ontology and instance types."""

import re
import sys
from pathlib import Path

from filelock import FileLock

from builder.download.catalogue import DBPEDIA_FILES, WIKIMEDIA, current_dump, dbpedia_files
from builder.download.transfer import Client
from kb.errors import FoilscoreError
from kb.printable import printable

WIKIS = ("simplewiki", "enwiki")


def download(
    wiki: str, folder: Path, mirror: str | None = None, progress: bool = False
) -> tuple[list[Path], list[Path]]:
    """The dump's files and DBpedia's, whole and verified, under `folder`.

    With a mirror, no other site is asked for anything.
    """
    wiki = wiki.strip().lower()
    if wiki not in WIKIS:
        raise FoilscoreError(
            f"--wiki takes {' or '.join(WIKIS)}, not '{wiki}'. For another English wiki, "
            "download its dump and give it with --dump."
        )
    if mirror and not re.match(r"https?://[^/]", mirror, re.IGNORECASE):
        raise FoilscoreError(
            f"--mirror takes an http:// or https:// address, not '{mirror}'. "
            "Give files on this machine with --dump and --dbpedia."
        )
    site = (mirror or WIKIMEDIA).rstrip("/")
    with Client(progress) as client:
        dump = current_dump(client, site, wiki)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            # DBpedia comes first, so that its absence is told before hours are spent.
            dbpedia = _dbpedia(client, site if mirror else None, folder / "dbpedia")
            dump_paths = [client.fetch(remote, folder / wiki) for remote in dump]
            _remove_superseded(folder / wiki, dump_paths)
    return dump_paths, dbpedia


def _dbpedia(client: Client, mirror: str | None, folder: Path) -> list[Path]:
    """DBpedia only improves the types, so a build does not depend on it."""
    try:
        return [client.fetch(remote, folder) for remote in dbpedia_files(client, mirror)]
    except FoilscoreError as error:
        earlier = [folder / name for name in DBPEDIA_FILES.values()]
        if is_kept := all(path.is_file() for path in earlier):
            plan = "Its files from an earlier run are used."
        else:
            plan = "The KB is built from the dump alone, with types inferred from its articles."
        print(printable(f"DBpedia cannot be had. {plan} The cause: {error}"), file=sys.stderr)
        return earlier if is_kept else []


def _remove_superseded(folder: Path, current: list[Path]) -> None:
    for path in folder.glob(f"{folder.name}-[0-9]*.bz2*"):
        if path not in current:
            path.unlink()
