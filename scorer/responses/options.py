"""Which options of a question a cell names: by letter, by number from 1, or by text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from scorer.bank.entry import truth_of
from scorer.bank.readings import position_of_letter
from scorer.question import Question
from scorer.records.exam import OMITTED, UNMATCHED, Choice, choice_of_places
from scorer.responses.cells import Texts, is_blank

Naming = Literal["letter", "number", "text"]

_NUMBER = re.compile(r"(?:(?:option|choice|answer)[ _]?)?\(?(\d{1,4})(?:[.,]0+|[.)])?", re.I)
_LABELLED_TEXT = re.compile(r"\(?(\w)(?:[.):]| [-–])\s+(.+)", re.DOTALL)
_SEPARATOR = re.compile(r"([,;|\n])")
_LABELS = re.compile(r"[^\W_](?:(?: and |[ ,;|/&+]*+)[^\W_]){1,25}")  # AC, "A, C", 1+3
_WITNESSES = 3


def position_of(cell: str) -> int | None:
    """The place that a letter or a number from 1 stands for."""
    number = _NUMBER.fullmatch(cell)
    position = int(number[1]) - 1 if number else position_of_letter(cell)
    return None if position == -1 else position


class OptionFinder:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.texts = question.options
        self.key = choice_of_places(question.keys)
        self._index = Texts(self.texts)

    def choice(self, cell: str, naming: Naming | None = None) -> Choice:
        """`naming` settles a cell that reads two ways, such as 2 beside the options 2, 3 and 4."""
        if not cell:
            return OMITTED
        if (place := self._one(cell, naming)) is not None:
            return place
        if is_blank(cell):
            return OMITTED
        places = self._several(cell, naming) if self.question.more_answers else None
        return choice_of_places(places) if places else UNMATCHED

    def naming_of(self, cell: str) -> Naming | None:
        """The way in which the cell names an option, if it can be read in one way only."""
        is_label = self._by_label(cell) is not None
        if is_label == bool(self._index.find(cell)):
            return None
        return _label_kind(cell) if is_label else "text"

    def are_blurred(self, cells: Collection[str]) -> bool:
        """Whether the export made two options read the same, as it does 10² and 102."""
        found = {cell: self._index.find(cell) for cell in cells}
        seen = {places[0] for places in found.values() if len(places) == 1}
        for cell, places in found.items():
            hidden = [p for p in self._index.alike(cell) if p not in seen]
            twins = [p for p in hidden if _is_raised(self.texts[p]) and not _is_raised(cell)]
            if len({self.texts[place] for place in (*places, *twins)}) > 1:
                return True
        return False

    def _one(self, cell: str, naming: Naming | None) -> int | None:
        label = None if naming == "text" else self._by_label(cell)
        if label is not None and naming == _label_kind(cell):
            return label
        places = self._by_text(cell)
        if label is None:
            return places[0] if len({self.texts[place] for place in places}) == 1 else None
        # "A" beside the options "the", "an" and "a" is plainly a letter.
        rivals = [place for place in places if cell in self.texts[place] or not cell.isupper()]
        return label if label in rivals or not rivals else None

    def _by_text(self, cell: str) -> list[int]:
        if self.question.is_true_false and (truth := truth_of(cell)) is not None:
            return [place for place, text in enumerate(self.texts) if truth_of(text) is truth]
        return self._index.find(cell)

    def _by_label(self, cell: str) -> int | None:
        """A bank that lists the answer apart from its distractors gives labels no meaning."""
        if self.question.key is None:
            return None
        if both := _LABELLED_TEXT.fullmatch(cell):
            position = position_of(both[1])
            return position if position in self._by_text(both[2]) else None
        position = position_of(cell)
        return position if position is not None and position < len(self.texts) else None

    def _several(self, cell: str, naming: Naming | None) -> list[int] | None:
        """The ticks of a select-all question. An option may itself hold a separator."""
        if places := self._run(_SEPARATOR.split(cell.replace("\\,", ",")), naming):
            return places
        if not _LABELS.fullmatch(cell) or naming == "text":
            return None
        labels = [self._by_label(c) for c in cell.replace(" and ", "") if c.isalnum()]
        places = [place for place in labels if place is not None]
        return places if len(set(places)) == len(labels) else None

    def _run(self, pieces: list[str], naming: Naming | None) -> list[int] | None:
        """Pieces and separators take turns. The longest stretch that is an option wins."""
        reach = max(len(_SEPARATOR.split(text)) for text in self.texts) + 2
        places: list[int] = []
        start = 0
        while start < len(pieces):
            if not pieces[start].strip():
                start += 2
                continue
            for end in range(min(start + reach, len(pieces)), start, -2):
                if (place := self._one("".join(pieces[start:end]).strip(), naming)) is not None:
                    break
            if place is None or place in places:
                return None
            places.append(place)
            start = end + 1
        return places


def common_naming(
    columns: Iterable[tuple[OptionFinder, Counter[str]]], dissent: float = 0
) -> Naming | None:
    """The way that enough cells can only be read in, while at most `dissent` need another."""
    ways: Counter[Naming] = Counter()
    for way, count in _ways(columns):
        ways[way] += count
    enough = max(_WITNESSES, (1 - dissent) * ways.total())
    return next((way for way, count in ways.items() if count >= enough), None)


def _ways(columns: Iterable[tuple[OptionFinder, Counter[str]]]) -> Iterator[tuple[Naming, int]]:
    for options, cells in columns:
        for cell, count in cells.items():
            if way := options.naming_of(cell):
                yield way, count


def _label_kind(cell: str) -> Naming:
    return "number" if _NUMBER.fullmatch(cell) else "letter"


def _is_raised(text: str) -> bool:
    return "^" in text or not unicodedata.is_normalized("NFKC", text)
