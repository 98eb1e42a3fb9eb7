"""Line numbers, for telling users where a question stands."""

from collections.abc import Iterator


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as an editor counts them, without a second copy of the text."""
    start, number = 0, 1
    while (end := text.find("\n", start)) >= 0:
        yield number, text[start:end]
        start, number = end + 1, number + 1
    yield number, text[start:]


class LineCounter:
    """Names the line of each offset in a text. Offsets must come in rising order."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._offset, self._line = 0, 1

    def where(self, offset: int) -> str:
        self._line += self._text.count("\n", self._offset, offset)
        self._offset = offset
        return f"{self._name}:{self._line}"
