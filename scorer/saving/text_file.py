"""Changes to the lines of a text file, which keeps its encoding and its line ends."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb.decoding import decode

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_BOM = "\ufeff"


class Splice(NamedTuple):
    """Lines, counted from 1, and what replaces them. With `last` = `first` - 1 it only inserts."""

    first: int
    last: int
    lines: Sequence[str]


class TextFile:
    def __init__(self, data: bytes, name: str) -> None:
        read = decode(data, name)
        self._encoding = next(
            encoding
            for encoding in ("utf_8", "utf_16_le", "utf_16_be", "cp1252")
            if _LINE_END.sub("\n", data.decode(encoding, "replace")).lstrip(_BOM)
            == read.lstrip(_BOM)
        )
        text = data.decode(self._encoding)
        self._mark = _BOM * text.startswith(_BOM)
        pieces = _LINE_END.split(text.removeprefix(_BOM))
        self.lines: list[str] = pieces[::2]  # less their ends; readers' line n is lines[n - 1]
        self._ends = [*pieces[1::2], ""]

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """The file's new content. A line feed within a new line becomes the file's line end."""
        end = self._ends[0] or "\n"
        lines: list[str] = []
        ends: list[str] = []
        done = 0
        for first, last, new in sorted(splices, key=lambda splice: splice[:2]):
            lines += [*self.lines[done : first - 1], *(line.replace("\n", end) for line in new)]
            ends += [*self._ends[done : first - 1], *[end] * len(new)]
            done = max(done, last)
        lines += self.lines[done:]
        ends += self._ends[done:]
        text = "".join(line + (own or end) for line, own in zip(lines[:-1], ends, strict=False))
        text += "".join(lines[-1:])
        try:
            return (self._mark + text).encode(self._encoding)
        except UnicodeEncodeError:  # the old encoding lacks a letter that was typed
            return text.encode("utf_8_sig")
