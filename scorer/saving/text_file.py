"""Changes to a text file, which keeps its encoding and its line ends."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from kb.decoding import decoded
from scorer.saving.splices import Splices

_LINE_END = re.compile(r"(\r\n|\r|\n)")


class TextFile:
    """A line feed in any new text becomes the file's own line end."""

    def __init__(self, data: bytes, name: str) -> None:
        self._decoded = decoded(data, name)
        pieces = _LINE_END.split(self._decoded.text)
        self.lines: list[str] = pieces[::2]  # less their ends; readers' line n is lines[n - 1]
        self._ends = [*pieces[1::2], ""]
        self._end = self._ends[0] or "\n"
        self.text = "\n".join(self.lines)
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]  # in `text`

    def edited(self, changes: Iterable[tuple[int, int, str]]) -> bytes:
        """The file's content with spans of `text` replaced."""
        returns = [0, *accumulate(end == "\r\n" for end in self._ends)]
        splices = Splices(self._decoded.text)
        for *span, new in changes:
            start, end = (at + returns[bisect_right(self.starts, at) - 1] for at in span)
            splices.replace(start, end, new.replace("\n", self._end))
        text = splices.text()
        try:
            return self._decoded.mark + text.encode(self._decoded.encoding)
        except UnicodeEncodeError:  # the old encoding lacks a letter that was typed
            return text.encode("utf_8_sig", "replace")
