"""The two kinds of ranker, and their files: JSON for a linear one, a zip of arrays for trees."""

import hashlib
import io
import json
import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from kb.errors import FoilscoreError
from scorer.ranking import linear, trees
from scorer.ranking.linear import LinearRanker
from scorer.ranking.protocol import Ranker
from scorer.ranking.trees import TreeRanker

__all__ = ["LinearRanker", "Ranker", "TreeRanker", "load"]

MAX_BYTES = 100 << 20  # packed or unpacked; the shipped `full` has 15 MB
WEIGHTS = Path(__file__).with_name("weights")
SHIPPED = {"full": WEIGHTS / "full.npz", "paper": WEIGHTS / "paper.json"}
_DAMAGE = (LookupError, TypeError, ValueError, RecursionError, EOFError, BadZipFile, zlib.error)


def load(model: str | Path) -> tuple[Ranker, str]:
    """A shipped ranker or a user's, and its part of the signature."""
    path = SHIPPED.get(str(model), Path(model))
    if not path.is_file():
        raise FoilscoreError(
            f"{model}: no such model. Use full, paper, or a file from score-train."
        )
    is_shipped = model in SHIPPED
    try:
        _check_size(path.stat().st_size)
        data = path.read_bytes()
        if data.startswith(b"PK"):
            ranker: Ranker = _trees(data, path)
        else:
            data = data.replace(b"\r\n", b"\n")  # as git may have checked it out
            ranker = _linear(data, path)
    except _DAMAGE as error:
        remedy = "Install foilscore again" if is_shipped else "Train it again with score-train"
        raise FoilscoreError(f"{path}: not a ranker, or a damaged one. {remedy}.") from error
    return ranker, f"{model if is_shipped else 'custom'}-{hashlib.sha256(data).hexdigest()[:8]}"


def _check_format(version: int, known: int, path: Path) -> None:
    if version > known:
        raise FoilscoreError(f"{path}: made by a newer foilscore. Upgrade to use it.")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError("too large")


def _linear(data: bytes, path: Path) -> LinearRanker:
    stored = json.loads(data)
    _check_format(stored["format"], linear.FORMAT, path)
    return LinearRanker.read(stored)


def _trees(data: bytes, path: Path) -> TreeRanker:
    with np.load(io.BytesIO(data)) as stored:
        _check_size(sum(member.file_size for member in stored.zip.infolist()))
        _check_format(int(stored["format"]), trees.FORMAT, path)
        return TreeRanker.read(stored)
