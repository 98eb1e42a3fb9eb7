"""JSON and JSON Lines, walked so that each question is known by its place in the text."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.columns import Headers
from scorer.bank.entry import Entry, Malformed, malformed
from scorer.bank.json_records import document_of, is_question, read_record
from scorer.bank.keys import Unsettled, settle
from scorer.bank.lines import LineCounter
from scorer.question import Skipped

# Decimal keeps an option such as 1.50 as it was typed. pandas writes a gap as NaN.
DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=lambda name: None if name == "NaN" else name, strict=False
)
# Two lines that each begin an object, the first not leading into the second.
_JSON_LINES = re.compile(r"\s*+\{(?:[^\S\n]*+\S)*+(?<![\[,:])[^\S\n]*+\n\s*+\{")
_GAP = re.compile(r"[\s,:]*")
_NOT_JSON = (ValueError, ArithmeticError, RecursionError)
_MAX_WRAPPERS = 8


class Member(NamedTuple):
    """An entry of a list, or a name and its value."""

    name: str | None
    value: Any
    start: int
    value_start: int
    end: int


def read(text: str, name: str, headers: Headers, span: tuple[int, int]) -> Iterator[Entry]:
    """The questions of the part of `text` at `span`."""
    walk = _Walk(text, name, headers)
    is_lines = _JSON_LINES.match(text, *span)
    return settle(walk.lines(*span) if is_lines else walk.values(*span))


def members(text: str, start: int) -> Iterator[Member]:
    """Those of the valid list or object at `start`."""
    place = _skip_gap(text, start + 1)
    while text[place] not in "]}":
        name, inner = DECODER.raw_decode(text, place) if text[start] == "{" else (None, place)
        inner = _skip_gap(text, inner)
        value, end = DECODER.raw_decode(text, inner)
        yield Member(name, value, place, inner, end)
        place = _skip_gap(text, end)


class _Walk:
    def __init__(self, text: str, name: str, headers: Headers) -> None:
        self._text, self._headers, self._lines = text, headers, LineCounter(text, name)

    def lines(self, start: int, end: int) -> Iterator[Unsettled | Skipped]:
        """A line that is broken costs only itself."""
        while start < end:
            stop = self._text.find("\n", start, end) + 1 or end
            try:
                yield from self.values(start, stop, is_line=True)
            except FoilscoreError as error:
                yield malformed(self._lines.where(start), _fault(error.__cause__))
            start = stop

    def values(self, start: int, end: int, is_line: bool = False) -> Iterator[Unsettled | Skipped]:
        text = self._text[start:end]
        place = _skip_gap(text, 0)
        while place < len(text):
            try:
                value, stop = DECODER.raw_decode(text, place)
            except _NOT_JSON as error:
                if isinstance(error, json.JSONDecodeError) and not is_line:
                    place = error.pos
                where = self._lines.where(start + place)
                raise FoilscoreError(f"{where}: {_fault(error)}.") from error
            yield from self._questions(value, start + place, None, 0)
            place = _skip_gap(text, stop)

    def _questions(
        self, value: object, start: int, document: str | None, depth: int, number: int = 0
    ) -> Iterator[Unsettled | Skipped]:
        """A question, a list of them, or anything that holds some, such as a quiz's sections."""
        where = self._lines.where(start)
        if isinstance(value, list) and (not depth or self._holds_questions(value, depth)):
            for count, member in enumerate(members(self._text, start), 1):
                # The line alone would not tell them apart.
                is_crowded = len(value) > 1 and self._lines.where(member.start) == where
                yield from self._questions(
                    member.value, member.start, document, depth + 1, count * is_crowded
                )
        elif isinstance(value, dict) and (names := self._wrapped(value, depth)):
            try:
                document = document_of(value, self._headers) or document
            except Malformed as error:
                raise FoilscoreError(f"{where}: {error}.") from error
            for member in members(self._text, start):
                if member.name in names:
                    yield from self._questions(
                        member.value, member.value_start, document, depth + 1
                    )
        else:
            where += f" (question {number})" if number else ""
            yield from read_record(value, where, self._headers, document, start)

    def _wrapped(self, value: dict[str, object], depth: int) -> set[str]:
        """The names under which an object that is no question has questions."""
        if "questions" not in value and not any(map(_has_objects, value.values())):
            return set()
        has_list = self._holds_questions(value.get("questions"), depth + 1)
        if not has_list and is_question(value, self._headers):
            return set()
        names = {name for name, one in value.items() if self._holds_questions(one, depth + 1)}
        if isinstance(value.get("questions"), list):
            return names | {"questions"}
        # In an object of questions by their ids, a broken one must be listed too.
        are_records = any(isinstance(value[name], dict) for name in names) and len(names) > 1
        return names | {name for name, one in value.items() if are_records and type(one) is dict}

    def _holds_questions(self, value: object, depth: int) -> bool:
        if depth > _MAX_WRAPPERS or not isinstance(value, dict | list):
            return False
        if isinstance(value, dict) and is_question(value, self._headers):
            return True
        inner = value.values() if isinstance(value, dict) else value
        return any(self._holds_questions(one, depth + 1) for one in inner)


def _has_objects(value: object) -> bool:
    if type(value) is list:
        return not {dict, list}.isdisjoint(map(type, value))
    return type(value) is dict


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
