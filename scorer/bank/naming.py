"""How a spreadsheet's cell names an option: by a letter, a number from 1, or its text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from scorer.bank.entry import position_of_letter, positions_of_text, resolve_key

Naming = Literal["letter", "number", "position", "text"]  # a position is a letter or a number

_NUMBER = re.compile(r"(?:(?:option|choice|answer)[ _]?)?\(?(\d{1,4})(?:[.,]0+|[.)])?", re.I)
_LABELLED_TEXT = re.compile(r"\(?(\w)(?:[.):]| [-–])\s+(.+)", re.DOTALL)
_WITNESSES = 3


def position_of(cell: str, options: Sequence[str]) -> int | None:
    """The option that a letter or a number names, alone or before that option's text."""
    number = _NUMBER.fullmatch(cell)
    position = int(number[1]) - 1 if number else position_of_letter(cell)
    if position is None and (both := _LABELLED_TEXT.fullmatch(cell)):
        position = position_of(both[1], options)
        return position if position in positions_of_text(both[2], options) else None
    return position if position is not None and 0 <= position < len(options) else None


def common_naming(
    cells: Iterable[tuple[str, Sequence[str], int]], dissent: float = 0
) -> Naming | None:
    """The way that the cells share, each given with its options and how often it occurs.

    It settles the cells that can be read both ways, such as 2 beside the options 2, 3 and 4.
    Enough cells must be readable in that way alone, and no more than `dissent` in another.
    """
    ways: Counter[Naming] = Counter()
    for cell, options, count in cells:
        is_position = position_of(cell, options) is not None
        if is_position != bool(positions_of_text(cell, options)):
            ways[_label_kind(cell) if is_position else "text"] += count
    enough = max(_WITNESSES, (1 - dissent) * ways.total())
    return next((way for way, count in ways.items() if count >= enough), None)


def option_named(cell: str, options: Sequence[str], naming: Naming | None) -> int:
    """The option's position. Raises Malformed if the cell names none, or may name either of two."""
    position = None if naming == "text" else position_of(cell, options)
    if position is not None and naming in ("position", _label_kind(cell)):
        return position
    return resolve_key(cell, options, position)


def _label_kind(cell: str) -> Naming:
    return "number" if _NUMBER.fullmatch(cell) else "letter"
