"""Cuts an input file, compressed or not, into pieces that workers can read apart."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, BinaryIO
from uuid import uuid4

from kb.decoding import as_utf8, is_utf8
from kb.errors import FoilscoreError

_STEP = 1 << 20
_LONGEST_RECORD = 1 << 26
_OPENERS: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
}
_ARCHIVES = {b"7z\xbc\xaf": "7z x", b"PK\x03\x04": "unzip", b"\x28\xb5\x2f\xfd": "unzstd"}


@dataclass(frozen=True)
class InputFile:
    """A plain, bzip2, gzip or xz file, told by its content, and read as UTF-8."""

    path: Path

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    def head(self, size: int = 1 << 16) -> bytes:
        """The start of the content, to tell what the file is."""
        with self._opened() as (_, content):
            head = content.read(size)
        try:
            return next(as_utf8(iter([head])), b"")
        except UnicodeError:  # not text, and so refused as a file of the wrong kind
            return head

    def tail(self) -> bytes:
        """The end of a seekable file's content."""
        reach = 1 << 12
        while True:  # a bzip2 file's last block may start a megabyte from its end
            start = max(self.size - reach, 0)
            tail = b"".join(data for _, data in self.steps_from(start, self.size))
            if len(tail) > 100 or start == 0 or reach > 4 * _STEP:
                return tail
            reach *= 4

    def stream(self) -> Iterator[tuple[int, bytes]]:
        """The content in steps, each with how far into the file it reaches."""
        with self._opened() as (raw, content):
            for data in as_utf8(iter(lambda: content.read(_STEP), b"")):
                yield raw.tell(), data

    def read(self) -> bytes:
        return b"".join(data for _, data in self.stream())

    @cached_property
    def is_bzip2(self) -> bool:
        with self.path.open("rb") as raw:
            return raw.read(3) == b"BZh"

    @property
    def is_seekable(self) -> bool:
        """Whether reading can start in the middle."""
        with self._opened() as (raw, content):
            return is_utf8(content.read(4)) and (content is raw or self.is_bzip2)

    def steps_from(self, start: int, stop: int) -> Iterator[tuple[int, bytes]]:
        """The content from byte `start` on, each step with its offset; none straddles `stop`."""
        with self._faults_named(), self.path.open("rb") as raw:
            if self.is_bzip2:
                from builder.bzip2 import blocks

                yield from blocks(raw, start)
                return
            raw.seek(start)
            while data := raw.read(min(_STEP, stop - start) if start < stop else _STEP):
                yield start, data
                start += len(data)

    def damaged(self, cause: str) -> FoilscoreError:
        return FoilscoreError(f"{self.path} is {cause}. Download it again, and check its checksum.")

    @contextmanager
    def _opened(self) -> Iterator[tuple[BinaryIO, IO[bytes]]]:
        with self.path.open("rb") as raw, self._faults_named():
            magic = raw.peek(6)
            for start, command in _ARCHIVES.items():
                if magic.startswith(start):
                    raise FoilscoreError(
                        f"{self.path} is an archive that kb-build cannot read. Unpack it with "
                        f"`{command}`, or download the .bz2 file."
                    )
            opener = next((o for start, o in _OPENERS.items() if magic.startswith(start)), None)
            yield raw, opener(raw) if opener else raw

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except EOFError as error:
            raise self.damaged("truncated") from error
        except (ValueError, OSError, zlib.error, lzma.LZMAError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise self.damaged(f"corrupt ({error})") from error


@dataclass(frozen=True)
class Piece:
    """The records that start between two offsets of a file."""

    file: InputFile
    start: int
    stop: int
    boundary: bytes | None
    batch_bytes: int
    spool: Path | None = None  # holds the records, if the file cannot be read from the middle

    @property
    def is_last_spool(self) -> bool:
        return self.spool is not None and self.stop == self.file.size

    def discard(self) -> None:
        if self.spool:
            self.spool.unlink()

    def steps(self) -> Iterator[bytes]:
        """The piece's content, a little at a time, cut anywhere."""
        if self.spool:
            with self.spool.open("rb") as spool:
                yield from iter(lambda: spool.read(_STEP), b"")
        elif self.boundary is None:
            yield from (data for _, data in self.file.stream())
        else:
            yield from self._steps_between(self.boundary)

    def chunks(self) -> Iterator[bytes]:
        """The piece's content in whole records, few enough to stay in the processor's cache."""
        held = bytearray()
        for data in self.steps():
            held += data
            if self.boundary and len(held) >= min(_STEP // 2, self.batch_bytes):
                if (cut := held.rfind(self.boundary, -len(data) - len(self.boundary))) > 0:
                    yield bytes(memoryview(held)[:cut])
                    del held[:cut]
                elif len(held) > _LONGEST_RECORD:
                    raise FoilscoreError(
                        f"{self.file.path} has a line of over {_LONGEST_RECORD >> 20} MB. "
                        "Put each record on a line of its own."
                    )
        if held:
            yield bytes(held)

    def _steps_between(self, boundary: bytes) -> Iterator[bytes]:
        """From the first boundary that starts at or after `start` to the first after `stop`."""
        begun, past = self.start == 0, False
        held = b""  # the end of the last step, where a boundary may have started
        own = 0  # how much of `held` lies before `stop`
        for offset, data in self.file.steps_from(self.start, self.stop):
            past = offset >= self.stop
            held += data.removeprefix(codecs.BOM_UTF8) if offset == self.start == 0 else data
            own = own if past else len(held)
            if not begun:
                first = held.find(boundary, 0, own + len(boundary) - 1)
                if first >= 0:
                    begun, held, own = True, held[first:], own - first
                elif past:
                    return
            if past and (end := held.find(boundary, own)) >= 0:
                yield held[:end]
                return
            cut = max(len(held) - len(boundary) + 1, 0)
            if begun:
                yield held[:cut]
            held, own = held[cut:], max(own - cut, 0)
        if begun:
            yield held


def cut(file: InputFile, boundary: bytes | None, batch_bytes: int, spools: Path) -> Iterator[Piece]:
    """The pieces of `file`, in order. Any copies that they need are made in `spools`, lazily."""
    if boundary is None:
        yield Piece(file, 0, file.size, None, batch_bytes)
    elif file.is_seekable:
        # A piece is about a batch once unpacked; a small file still gets enough to share out.
        largest = batch_bytes // 4 if file.is_bzip2 else batch_bytes
        count = max(-(-file.size // largest), min(8, 1 + file.size // _STEP))
        for index in range(count):
            start, stop = file.size * index // count, file.size * (index + 1) // count
            yield Piece(file, start, stop, boundary, batch_bytes)
    else:
        yield from _spooled(file, boundary, batch_bytes, spools)


def _spooled(file: InputFile, boundary: bytes, batch_bytes: int, spools: Path) -> Iterator[Piece]:
    steps = file.stream()
    start, rest = 0, b""
    while True:
        path = spools / f"{uuid4()}.spool"
        with path.open("wb") as spool:
            spool.write(rest)
            stop, rest = file.size, b""
            for reached, data in steps:
                if spool.tell() >= batch_bytes and (end := data.find(boundary)) >= 0:
                    stop, data, rest = min(reached, file.size - 1), data[:end], data[end:]
                spool.write(data)
                if rest:
                    break
        yield Piece(file, start, stop, boundary, batch_bytes, path)
        if not rest:
            return
        start = stop
