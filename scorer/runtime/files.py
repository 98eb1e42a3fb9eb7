"""Users' files as bytes and as text, within stated limits."""

import gzip
import io
import sys
import zlib
from pathlib import Path
from typing import IO

from kb.decoding import decode
from kb.errors import FoilscoreError

MAX_BYTES = 500_000_000  # of a file, and of what it unpacks to
STDIN = "-"
_GZIP = b"\x1f\x8b"
_BLOCK = 1 << 20


def display_name(path: str | Path) -> str:
    return "<stdin>" if str(path) == STDIN else str(path)


def too_large(name: str) -> FoilscoreError:
    return FoilscoreError(
        f"{name}: holds more than the limit of {MAX_BYTES // 1_000_000} MB. "
        "Split it into smaller files."
    )


def read_bytes(path: str | Path) -> bytes:
    """The content of a file or of standard input, unpacked if it is gzipped."""
    name = display_name(path)
    try:
        if str(path) == STDIN:
            data = read_within_limit(sys.stdin.buffer, name)
        elif Path(path).stat().st_size > MAX_BYTES:
            raise too_large(name)
        else:
            with Path(path).open("rb") as stream:
                data = read_within_limit(stream, name)
        if data.startswith(_GZIP):
            return read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FoilscoreError(f"{name}: the gzip is damaged ({error}). Copy it again.") from error
    except OSError as error:
        raise FoilscoreError(f"{name}: {error.strerror}. Check the path.") from error
    return data


def read_within_limit(stream: IO[bytes] | io.BufferedIOBase, name: str) -> bytes:
    content = io.BytesIO()
    while block := stream.read(_BLOCK):
        content.write(block)
        if content.tell() > MAX_BYTES:
            raise too_large(name)
    return content.getvalue()


def read_text(path: str | Path) -> str:
    """The text of any file that a user gives."""
    return decode(read_bytes(path), display_name(path))
