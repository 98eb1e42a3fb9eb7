"""The two kinds of ranker, and their files: JSON for a linear one, a zip of arrays for trees."""

import hashlib
import io
import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from kb.errors import FoilscoreError
from scorer.ranking.features import FEATURES
from scorer.ranking.features.head import Head
from scorer.ranking.linear import INPUTS, LinearRanker, Weights
from scorer.ranking.trees import NODE, TreeRanker
from scorer.runtime.encoder import WIDTH

__all__ = ["LinearRanker", "Ranker", "TreeRanker", "dump", "load"]

Ranker = LinearRanker | TreeRanker

FORMAT = 1
MAX_BYTES = 100 << 20  # packed or unpacked; the shipped `full` has 3 MB
_MODELS = Path(__file__).with_name("weights")
SHIPPED = {"full": _MODELS / "full.npz", "paper": _MODELS / "paper.json"}
_DAMAGE = (LookupError, TypeError, ValueError, RecursionError, EOFError, BadZipFile, zlib.error)


def load(model: str | Path) -> tuple[Ranker, str]:
    """A shipped ranker or a user's, and its part of the signature."""
    path = SHIPPED.get(str(model), Path(model))
    if not path.is_file():
        raise FoilscoreError(
            f"{model}: no such model. Use full, paper, or a file from score-train."
        )
    try:
        _check_size(path.stat().st_size)
        data = path.read_bytes()
        ranker = _trees(data) if data.startswith(b"PK") else _linear(data)
    except _NewerFormat:
        raise FoilscoreError(f"{path}: made by a newer foilscore. Upgrade to use it.") from None
    except _DAMAGE as error:
        message = f"{path}: not a ranker, or a damaged one. Train it again with score-train."
        raise FoilscoreError(message) from error
    name = model if model in SHIPPED else "custom"
    return ranker, f"{name}-{hashlib.sha256(data).hexdigest()[:8]}"


def dump(ranker: Ranker) -> bytes:
    """The ranker's file. It holds the head too, and so outlives any change to the shipped one."""
    if isinstance(ranker, LinearRanker):
        return f"{json.dumps({'format': FORMAT, **asdict(ranker)}, indent=2)}\n".encode()
    arrays: dict[str, Any] = {
        "format": FORMAT,
        "features": ranker.features,
        "nodes": ranker.nodes,
        "roots": ranker.roots,
        "intercept": ranker.intercept,
        **{f"head.{name}": weights for name, weights in ranker.head.weights.items()},
    }
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


class _NewerFormat(Exception):
    pass


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise _NewerFormat


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError("too large")


def _linear(data: bytes) -> LinearRanker:
    stored = json.loads(data)
    _check_format(stored["format"])

    def weights(model: Any) -> Weights:
        tables = (
            {name: float(model[key][name]) for name in INPUTS} for key in ("weights", "means")
        )
        return Weights(next(tables), next(tables), float(model["intercept"]))

    models = stored["models"]
    return LinearRanker(
        {"entities": weights(models["entities"]), "chunks": weights(models["chunks"])}
    )


def _trees(data: bytes) -> TreeRanker:
    with np.load(io.BytesIO(data)) as stored:
        _check_size(sum(member.file_size for member in stored.zip.infolist()))
        _check_format(int(stored["format"]))
        head = {name[5:]: stored[name] for name in stored if name.startswith("head.")}
        ranker = TreeRanker(
            Head(head),
            stored["features"].tolist(),
            stored["nodes"].astype(NODE),
            stored["roots"],
            float(stored["intercept"]),
        )
    # A fault shows now, not in the middle of a bank.
    ranker.head.compare([[""] * 3], {"": np.ones(WIDTH, np.float32)})
    ranker.weigh(np.zeros((1, len(FEATURES))))
    return ranker
