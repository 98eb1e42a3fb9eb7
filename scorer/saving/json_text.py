"""A changed JSON value written over the old one, whose layout and unchanged parts it keeps."""

import json
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from scorer.bank.json_file import Member, members


class JsonText:
    def __init__(self, text: str) -> None:
        self.text = text
        self._is_ascii = text.isascii() and "\\u" in text  # it escapes all other letters

    def reprinted(self, old: Member, new: Any) -> str:
        """The text of the value."""
        if repr(old.value) == repr(new):
            return self.text[old.value_start : old.end]
        if type(old.value) is not type(new) or not isinstance(new, list | dict) or not old.value:
            return self._dumped(new)
        own = list(members(self.text, old.value_start))
        pieces = self._named(own, new) if isinstance(new, dict) else self._listed(own, new)
        spans = [(member.start, member.end) for member in own]
        opening = self.text[old.value_start : own[0].start]
        inner = relaid(self.text, spans, pieces, f",{opening[1:] or ' '}")
        return opening + inner + self.text[own[-1].end : old.end]

    def without(self, spans: Sequence[tuple[int, int]]) -> list[tuple[int, int, str]]:
        """The changes that take these values out of their lists, objects or lines."""
        text, cuts = self.text, list[list[int]]()
        for start, end in sorted(spans):
            if text[(colon := self._back(start)) - 1 : colon] == ":":  # a question under its id
                start = text.rfind('"', 0, self._back(colon - 1) - 1)
            end = self._on(self._on(end) + 1) if text.startswith(",", self._on(end)) else end
            if cuts and self._on(cuts[-1][1]) == start:
                cuts[-1][1] = end
            else:
                cuts.append([start, end])
        for cut in cuts:
            before = self._back(cut[0])
            if text[self._back(cut[1]) - 1] == ",":
                continue
            if text[before - 1 : before] == ",":
                cut[0] = before - 1
            else:
                cut[1] = self._on(cut[1])
        return [(start, end, "") for start, end in cuts]

    def _back(self, place: int) -> int:
        while place and self.text[place - 1].isspace():
            place -= 1
        return place

    def _on(self, place: int) -> int:
        while self.text[place : place + 1].isspace():
            place += 1
        return place

    def _dumped(self, value: Any) -> str:
        if isinstance(value, Decimal):
            return str(value)
        return json.dumps(value, ensure_ascii=self._is_ascii, default=float)

    def _named(self, old: list[Member], new: dict[str, Any]) -> list[str]:
        by_name, pieces, like = {member.name: member for member in old}, [], old[0]
        for name, value in new.items():
            like = by_name.get(name, like)
            head = self.text[like.start : like.value_start]
            if name not in by_name:
                head = self._dumped(name) + head[head.rindex('"') + 1 :]
            pieces.append(head + self.reprinted(like, value))
        return pieces

    def _listed(self, old: list[Member], new: list[Any]) -> list[str]:
        same = {repr(member.value): member for member in old}
        likes = (same.get(repr(value), old[min(n, len(old) - 1)]) for n, value in enumerate(new))
        return list(map(self.reprinted, likes, new))


def relaid(text: str, spans: Sequence[tuple[int, int]], pieces: Sequence[str], gap: str) -> str:
    """The pieces, parted as the spans of the text are. `gap` serves if there is only one span."""
    gaps = [text[before[1] : after[0]] for before, after in pairwise(spans)] or [gap]
    parted = (gaps[min(n - 1, len(gaps) - 1)] * bool(n) + piece for n, piece in enumerate(pieces))
    return "".join(parted)
