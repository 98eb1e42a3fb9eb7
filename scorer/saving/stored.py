"""A bank's file or folder on disk."""

import gzip
import hashlib
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from kb.errors import FoilscoreError
from scorer.bank.package import Folder
from scorer.runtime.files import MAX_BYTES, read_bytes, too_large
from scorer.runtime.output import write_whole

Content = bytes | dict[str, bytes]  # of a file, unpacked if it is gzipped, or of a folder's files


def load(path: Path) -> Content:
    if not path.is_dir():
        return read_bytes(path)
    if sum(file.stat().st_size for file in path.rglob("*") if file.is_file()) > MAX_BYTES:
        raise too_large(str(path))
    return dict(Folder(path))


def digest_of(content: Content) -> str:
    digest = hashlib.sha256()
    for path, data in sorted(content.items()) if isinstance(content, dict) else [("", content)]:
        digest.update(path.encode(errors="replace") + hashlib.sha256(data).digest())
    return digest.hexdigest()


def packed(data: bytes, name: Path) -> bytes:
    return gzip.compress(data, mtime=0) if name.suffix.lower() == ".gz" else data


def store(path: Path, content: Content) -> None:
    """Write it whole or not at all, and see that the disk now has it."""
    try:
        if isinstance(content, bytes):
            write_whole(path, content)
        elif path.exists():
            _update(path, content)
        else:
            _create(path, content)
        if isinstance(content, dict) and load(path) != content:
            raise OSError(0, "it reads back otherwise")
        if isinstance(content, bytes) and path.is_file() and path.read_bytes() != content:
            raise OSError(0, "it reads back otherwise")
    except OSError as error:
        raise FoilscoreError(f"{path}: was not saved: {error.strerror}. Try elsewhere.") from error


def _create(folder: Path, files: Mapping[str, bytes]) -> None:
    with tempfile.TemporaryDirectory(prefix=".foilscore-", dir=folder.resolve().parent) as aside:
        (staged := Path(aside, "bank")).mkdir()
        _update(staged, files)
        shutil.move(staged, folder)


def _update(folder: Path, files: Mapping[str, bytes]) -> None:
    """Each file is replaced whole, and none goes before the lists that name it have changed."""
    present = Folder(folder)
    for path, data in files.items():
        if path not in present or present[path] != data:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / path, packed(data, Path(path)))
    for path in present.keys() - files.keys():
        (folder / path).unlink()
