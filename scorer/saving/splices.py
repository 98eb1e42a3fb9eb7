"""Changes to parts of a text, which leave the rest as it was."""

from collections.abc import Sequence


class Splices:
    """Offsets are always those of the original. A change hides any that lie within it."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._changes: dict[tuple[int, int], str] = {}

    def replace(self, start: int, end: int, text: str) -> None:
        earlier = self._changes.get((start, end), "") if start == end else ""
        self._changes[start, end] = earlier + text

    def text(self, start: int = 0, end: int | None = None) -> str:
        """A part of the text, with the changes in it."""
        end = len(self.original) if end is None else end
        spans = (span for span in self._changes if start <= span[0] and span[1] <= end)
        pieces = []
        for first, last in sorted(spans, key=lambda span: (span[0], span[1] > span[0], -span[1])):
            if first >= start:
                pieces += [self.original[start:first], self._changes[first, last]]
                start = last
        return "".join(pieces) + self.original[start:end]


def common_length(one: Sequence[str], other: Sequence[str]) -> int:
    """How far two texts, or lists of words, begin alike."""
    most = min(len(one), len(other))
    return next((n for n in range(most) if one[n] != other[n]), most)
