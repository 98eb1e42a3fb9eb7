"""Names everything that a result depends on."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

import xxhash

from kb.store import KnowledgeBase
from scorer.runtime import resources

ROOT = Path(__file__).parents[2]
_TEXT = {".py", ".json", ".txt", ".lark"}
_BINARY = {".npz", ".onnx"}
# The first three have their own parts of the signature. The others only show or store results.
_APART = (
    "kb/core/data",
    "kb/core/manifest",
    "scorer/ranking/weights",
    "scorer/editor",
    "scorer/reports",
    "scorer/saving",
)


def signature_of(kb: KnowledgeBase, model: str) -> str:
    ours = f"foilscore:{version('foilscore')}|kb:{kb.signature}|model:{model}"
    return f"{ours}|{resources.SIGNATURE}|files:{files_digest(ROOT)}"


@cache
def files_digest(root: Path) -> str:
    """Of our code and tables, whatever line endings git gave them."""
    digest = xxhash.xxh3_64()
    paths = (path for package in ("kb", "scorer") for path in (root / package).rglob("*.*"))
    for name, path in sorted((path.relative_to(root).as_posix(), path) for path in paths):
        if path.suffix in _TEXT | _BINARY and not name.startswith(_APART):
            data = path.read_bytes()
            digest.update(name.encode())
            digest.update(data.replace(b"\r\n", b"\n") if path.suffix in _TEXT else data)
    return digest.hexdigest()[:8]
