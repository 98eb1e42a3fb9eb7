"""The files in a zip, within the limit on unpacked size."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress

from kb.errors import FoilscoreError
from scorer.runtime.files import MAX_BYTES, too_large

MAX_MEMBERS = 200_000
_UTF_8 = 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


def _path_of(member: zipfile.ZipInfo) -> str:
    """macOS writes a name in UTF-8 without saying so."""
    path = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        return path if member.flag_bits & _UTF_8 else path.encode("cp437").decode()
    return path


class Archive(Mapping[str, bytes]):
    """Nothing is written to disk, so a member's name cannot lead anywhere."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged() from error
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise too_large(name)
        if len(members) > MAX_MEMBERS:
            raise FoilscoreError(f"{name}: holds over {MAX_MEMBERS:,} files. Split it.")
        for member in members:
            # Only these two methods stop unpacking at the size that a member declares.
            if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
                raise FoilscoreError(f"{name}: is encrypted or unusually packed. Unpack it first.")
        self.listing = {_path_of(member): member for member in members}  # with empty ones
        self._members = {path: one for path, one in self.listing.items() if one.file_size}

    def __getitem__(self, path: str) -> bytes:
        member = self._members[path]
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size)
        except _DAMAGE as error:
            raise self._damaged() from error

    def __contains__(self, path: object) -> bool:
        return path in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def _damaged(self) -> FoilscoreError:
        return FoilscoreError(f"{self._name}: the zip is damaged or cut short. Export it again.")
