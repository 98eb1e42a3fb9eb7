"""Writing a file so that nothing of the user's is lost."""

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kb.errors import FoilscoreError
from scorer.runtime.files import STDIN


def check_destination(path: Path, inputs: Iterable[Path | str]) -> None:
    """Refuse, before the work starts, a file that cannot be written or that the work reads."""
    if path.is_dir():
        raise FoilscoreError(f"{path}: is a folder. Name a file in it.")
    if _is_stream(path):
        return
    if any(_holds(source, path) for source in inputs):
        raise FoilscoreError(f"{path}: is an input, which is never overwritten. Name another file.")
    folder = path.resolve().parent
    if not folder.is_dir():
        raise FoilscoreError(f"{path}: there is no folder {folder}. Create it first.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise FoilscoreError(f"{path}: you may not write there. Name another file.")


def write_whole(path: Path, content: bytes | Iterable[str]) -> None:
    """Replace the file with all of `content`, or leave it as it was."""
    if _is_stream(path):
        _write(path, content)
        return
    target = path.resolve()  # a link stays a link
    partial = target.with_name(f".foilscore-{os.urandom(4).hex()}.partial")
    try:
        partial.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, partial)  # a report holds the keys: what was private stays so
        _write(partial, content)
        with partial.open("rb+") as file:  # or a power cut could leave an empty file in its place
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise FoilscoreError(
            f"{path}: was not written: {error.strerror}. "
            "Close it if a program has it open, or name another file."
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def _write(path: Path, content: bytes | Iterable[str]) -> None:
    with path.open("ab") as file:
        if isinstance(content, bytes):
            file.write(content)
        else:
            file.writelines(piece.encode(errors="backslashreplace") for piece in content)


def _is_stream(path: Path) -> bool:
    """Whether it is a device or a pipe, which cannot be replaced."""
    return path == Path("/dev/stdout") or (path.exists() and not path.is_file())


def _holds(source: Path | str, path: Path) -> bool:
    """Whether `source` is the file, under any name, or a folder with the file in it."""
    if not path.exists():
        return Path(source).resolve() == path.resolve()
    with suppress(OSError):
        status = os.fstat(sys.stdin.fileno()) if str(source) == STDIN else Path(source).stat()
        return any(os.path.samestat(status, p.stat()) for p in (path, *path.resolve().parents))
    return False
