"""The stored format: a manifest, and the folder of data that it names.

A rebuild writes a new data folder and then replaces the manifest, so a reader sees one whole KB or
the other.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from kb.errors import FoilscoreError

FORMAT = "foilscore-kb"
VERSION = 2
MANIFEST = "manifest.json"
DATABASE = "kb.sqlite"
DATA_FOLDER = re.compile(r"data-[0-9a-f]{16}")
_DATA_FILE = re.compile(r"\w+\.\w+")

# The senses of a name are the rows from `first_sense_id` on, the commonest first.
MOST_SENSES = 256
KEY_SHIFT = 9


def first_sense_id(key: Any) -> Any:
    """For the key of a name, or an array of them."""
    return (key >> KEY_SHIFT) * MOST_SENSES


def describe(path: Path) -> dict[str, Any]:
    """A file's entry in the manifest."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
        return {"bytes": file.tell(), "sha256": digest.hexdigest()}


def verify(folder: Path, manifest: dict[str, Any]) -> None:
    for name, description in manifest["files"].items():
        if describe(folder / manifest["data"] / name) != description:
            raise damaged(folder, f"{name} does not match its checksum")


def damaged(folder: Path, cause: str) -> FoilscoreError:
    return FoilscoreError(
        f"The knowledge base in {folder} is damaged: {cause}. Run kb-build again, or use --kb core."
    )


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FoilscoreError(
            f"There is no knowledge base in {folder}. Build one with kb-build, or use --kb core."
        ) from error
    except (ValueError, RecursionError) as error:
        raise damaged(folder, f"{MANIFEST} is not JSON") from error
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise damaged(folder, f"{MANIFEST} is not a knowledge base's")
    version = manifest.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FoilscoreError(
            f"The knowledge base in {folder} has format {version}, which is newer than this "
            f"foilscore reads ({VERSION}). Upgrade foilscore, or run kb-build again."
        )
    if version not in range(1, VERSION + 1):
        raise damaged(folder, f"{MANIFEST} has no 'version'")
    kinds = {"name": str, "data": str, "settings": dict, "counts": dict, "files": dict}
    for field, kind in kinds.items():
        if not isinstance(manifest.get(field), kind):
            raise damaged(folder, f"{MANIFEST} has no {field!r}")
    files = manifest["files"].items()
    is_listed = all(_DATA_FILE.fullmatch(name) and isinstance(file, dict) for name, file in files)
    if not (DATA_FOLDER.fullmatch(manifest["data"]) and is_listed):
        raise damaged(folder, f"{MANIFEST} does not list the files")
    if not all(isinstance(manifest["counts"].get(name), int) for name in ("ESA texts", "links")):
        raise damaged(folder, f"{MANIFEST} has no 'counts'")
    return manifest
