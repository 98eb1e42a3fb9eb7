"""Which text of the bank a cell holds, whatever an export did to it on the way.

Moodle and Canvas flatten HTML: bold becomes capitals, italics _this_ and a picture [its name];
lists lose their numbers, tables their rules and exponents their height. Blackboard keeps the HTML.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from scorer.bank.entry import Malformed
from scorer.question import PICTURE

_BLANKS = {"", "-", "–", "—", "--", ".", "na", "n/a", "nan", "null", "blank", "omit", "omitted"}
_BLANKS |= {"<unanswered>", "unanswered", "not answered", "no answer"}
_GUARDED = re.compile(r"'\s*(?=[-+=@])")  # so that a spreadsheet does not take it for a formula
_TYPOGRAPHY = str.maketrans("−–—‘’“”⁄", "---''\"\"/")
_UNSEEN = re.compile(r"```\w*\n|[\s`]+")
_LAYOUT = re.compile(r"[_*^|()•]+|-{4,}")
_DECIMAL = re.compile(r"(-?\d+)(?:\.0+|(\.\d*[1-9])0*)")
_LIST_LABEL = re.compile(r"^(?:\d{1,2}|[a-z]|[ivx]{1,4})\. ", re.MULTILINE | re.IGNORECASE)
_FORMULA = re.compile(r"\\\(.{0,2000}?\\\)")  # Canvas shows it as a picture
_NUMBER = re.compile(r"(-?\d{1,9}(?:[.,]\d+)?)(?: ?/ ?[\d.,]+)?")


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def points_in(cell: str) -> float | None:
    """The number in "1", "0,5" or "1.00 / 2"."""
    number = _NUMBER.fullmatch(cell.removeprefix("'"))
    return float(number[1].replace(",", ".")) if number else None


def readings(cell: str) -> Iterator[str]:
    """The cell as it stands and, if that may differ, as the learner saw it."""
    yield cell
    if guard := _GUARDED.match(cell):
        yield (cell := cell[guard.end() :])
    if "<" in cell or "&" in cell:
        from scorer.bank.markup import from_html

        with suppress(Malformed):
            yield from_html(cell, declared=False)


def flat(text: str) -> str:
    """Text on one level, without spaces or the marks around code."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))


def folded(text: str) -> str:
    """Also without case, layout or the zeros that a spreadsheet drops."""
    text = flat(text)
    if decimal := _DECIMAL.fullmatch(text):
        return decimal[1] + (decimal[2] or "")
    return _LAYOUT.sub("", text.casefold()).rstrip(".:?") or text


def exported_forms(text: str) -> set[str]:
    """What a text of the bank may fold to in an export."""
    unlisted = _LIST_LABEL.sub("", unseen := text.replace(PICTURE, ""))
    return set(map(folded, {text, unseen, unlisted, _FORMULA.sub("", unlisted)})) - {""}


class Texts:
    """Some texts of the bank, found by their places."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, text in enumerate(texts):
            for form in exported_forms(text):
                self._places[form].append(place)

    def alike(self, reading: str) -> list[int]:
        return self._places.get(folded(reading), [])

    def find(self, cell: str) -> list[int]:
        """The texts that the cell may be. Of several, those that it follows most closely."""
        for reading in readings(cell):
            if len(places := self.alike(reading)) > 1:
                for view in (str, _unmarked, flat, _uncased):
                    seen = view(reading)
                    if closest := [p for p in places if view(self._texts[p]) == seen]:
                        return closest
            if places:
                return places
        return []


def _unmarked(text: str) -> str:
    return _UNSEEN.sub("", text)


def _uncased(text: str) -> str:
    return flat(text).casefold()
