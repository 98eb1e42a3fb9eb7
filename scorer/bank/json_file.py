"""JSON and JSON Lines, walked so that each question is known by its line."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal

from kb.errors import FoilscoreError
from scorer.bank.entry import Entry, Malformed, malformed
from scorer.bank.json_records import document_of, is_race_passage, read_record
from scorer.bank.lines import LineCounter, numbered_lines

# Decimal keeps an option such as 1.50 as it was typed.
_DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)
# Two lines that each begin an object, the first not leading into the second.
_JSON_LINES = re.compile(r"\s*+\{(?:[^\S\n]*+\S)*+(?<![\[,:])[^\S\n]*+\n\s*+\{")
_GAP = re.compile(r"[\s,:]*")
_NOT_JSON = (ValueError, ArithmeticError, RecursionError)


def read(text: str, name: str) -> Iterator[Entry]:
    return (_read_lines if _JSON_LINES.match(text) else _read_values)(text, name)


def _read_lines(text: str, name: str) -> Iterator[Entry]:
    for number, line in numbered_lines(text):
        if line.strip():
            try:
                yield from _read_values(line, name, number)
            except FoilscoreError as error:
                yield malformed(f"{name}:{number}", _fault(error.__cause__))


def _read_values(text: str, name: str, first_line: int = 1) -> Iterator[Entry]:
    lines = LineCounter(text, name, first_line)
    start = _skip_gap(text, 0)
    while start < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except _NOT_JSON as error:
            place = error.pos if isinstance(error, json.JSONDecodeError) else start
            raise FoilscoreError(f"{lines.where(place)}: {_fault(error)}.") from error
        yield from _read_value(value, text, start, lines)
        start = _skip_gap(text, end)


def _read_value(value: object, text: str, start: int, lines: LineCounter) -> Iterator[Entry]:
    document = None
    if isinstance(value, dict) and _holds_questions(value):
        try:
            document = document_of(value)
        except Malformed as error:
            raise FoilscoreError(f"{lines.where(start)}: {error}.") from error
        start, value = _start_of_questions(text, start), value["questions"]
    if not isinstance(value, list):
        yield from read_record(value, lines.where(start))
        return
    opening = lines.where(start)
    for number, (record, place) in enumerate(zip(value, _entries(text, start), strict=True), 1):
        where = lines.where(place)
        if where == opening and len(value) > 1:  # the line alone would not tell them apart
            where += f" (question {number})"
        yield from read_record(record, where, document)


def _holds_questions(value: dict[str, object]) -> bool:
    return isinstance(value.get("questions"), list) and not is_race_passage(value)


def _start_of_questions(text: str, start: int) -> int:
    """Where the list begins in the object at `start`. As in the parser, the last one counts."""
    places = list(_entries(text, start))
    fields = zip(places[::2], places[1::2], strict=True)
    return {_DECODER.raw_decode(text, name)[0]: value for name, value in fields}["questions"]


def _entries(text: str, start: int) -> Iterator[int]:
    """Where each entry begins in the valid list or object at `start`."""
    place = _skip_gap(text, start + 1)
    while text[place] not in "]}":
        yield place
        place = _skip_gap(text, _DECODER.raw_decode(text, place)[1])


def _skip_gap(text: str, place: int) -> int:
    gap = _GAP.match(text, place)
    return gap.end() if gap else place


def _fault(error: BaseException | None) -> str:
    if isinstance(error, json.JSONDecodeError):
        cause = error.msg.removesuffix(" at")
        return f"not valid JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}"
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply: questions need only a few levels"
    if isinstance(error, Malformed):
        return str(error)
    return "a number is too large: put it in quotes"
