"""Finds the questions that a cell may name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from scorer.bank.entry import truth_of
from scorer.question import Bank, Question
from scorer.responses.cells import Texts, exported_forms, folded, readings
from scorer.responses.options import OptionFinder, position_of

_PICTURES = re.compile(r"\[[^\[\]]*\]")
_NUMBERING = re.compile(r"(?:q(?:uestion)? ?|#)?\d+ ?(?:[.:)]| [-–]) *", re.IGNORECASE)
_COLONS = 20  # at which a summary is tried


def title_of(question: Question) -> str:
    return f"question {question.id[:40]}" if question.id else f"the question at {question.where}"


class Finder:
    """A bank's questions, by their places in `bank.questions`."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self.options = cache(lambda place: OptionFinder(bank.questions[place]))
        self.with_stem = cache(self._with_stem)
        self.may_be_answer = cache(self._may_be_answer)
        self._stems = Texts([question.stem for question in bank.questions])
        self._ids: dict[str, list[int]] = defaultdict(list)
        self._holders: dict[str, set[int]] = defaultdict(set)
        forms = cache(exported_forms)
        for place, question in enumerate(bank.questions):
            if question.id:
                self._ids[_id(question.id)].append(place)
            for option in question.options:
                for form in forms(option):
                    self._holders[form].add(place)
        self._most_options = max(len(question.options) for question in bank.questions)

    def with_id(self, name: str) -> list[int]:
        return self._ids.get(_id(name), [])

    def named(self, name: str) -> list[int]:
        return self.with_id(name) or self.with_stem(name)

    def ways(self, names: Iterable[str]) -> str:
        """Whether the names are ids or stems, or some of each."""
        return " and ".join(sorted({"id" if self.with_id(name) else "stem" for name in names}))

    def by_order(self, count: int) -> list[int | None] | None:
        """The question for each of so many columns, which may include the skipped items'."""
        bank = self.bank
        if count == len(bank.questions):
            return list(range(count))
        if count != len(bank.questions) + len(bank.skipped):
            return None
        questions = {place: number for number, place in enumerate(bank.places)}
        return [questions.get(place) for place in range(count)]

    def summed_up(self, summary: str) -> list[int]:
        """The questions that fit a stem, or Moodle's "stem: option; option; option"."""
        colons = [colon.start() for colon in re.finditer(":", summary)][:_COLONS]
        for end in (len(summary), *reversed(colons)):
            if candidates := self.with_stem(summary[:end]):
                listed = summary[end + 1 :].split(";")
                return self.narrowed(candidates, listed)
        return []

    def narrowed(self, candidates: list[int], texts: Iterable[str]) -> list[int]:
        """Those of the candidates that have such options, if any has."""
        holders = self.with_options(texts) if len(candidates) > 1 else ()
        return [place for place in candidates if place in holders] or candidates

    def with_options(self, texts: Iterable[str]) -> set[int]:
        """The questions that have all those of `texts` that are any question's options."""
        holders = sorted(filter(None, map(self.holders, texts)), key=len)
        return set.intersection(*holders) if holders else set()

    def holders(self, cell: str) -> set[int]:
        """The questions that have this option."""
        forms = map(folded, readings(cell.strip()))
        return next((self._holders[form] for form in forms if form in self._holders), set())

    def is_label(self, cell: str) -> bool:
        return (position := position_of(cell)) is not None and position < self._most_options

    def _may_be_answer(self, cell: str) -> bool:
        first = re.split(r"[,;]|(?<=^\w)[.):] ", cell, maxsplit=1)[0]  # of several, or a label
        if truth_of(cell) is not None and self.holders("true"):
            return True
        return any(self.is_label(text) or self.holders(text) for text in (cell, first))

    def _with_stem(self, cell: str) -> list[int]:
        number = _NUMBERING.match(cell)
        texts = [cell, cell[number.end() :]] if number else [cell]
        texts += [_PICTURES.sub("", text) for text in texts if "[" in text]
        return next(filter(None, map(self._stems.find, texts)), [])


def assigned(candidates: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """The question of each name that has one. Names that share as many questions take turns."""
    found = {name: places[0] for name, places in candidates.items() if len(places) == 1}
    taken = set(found.values())
    sharing: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for name, places in candidates.items():
        if len(places) > 1:
            sharing[tuple(place for place in places if place not in taken)].append(name)
    for places, names in sharing.items():
        if len(names) == len(places):
            found.update(zip(names, places, strict=True))
    return dict(sorted(found.items()))


def _id(name: str) -> str:
    return "".join(name.casefold().replace("_", "").split()).rstrip(".:")
