"""Finds the question, or the option, that a cell names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from scorer.bank.item import Malformed
from scorer.bank.naming import Naming, option_named, position_of
from scorer.question import Bank, Question
from scorer.records.exam import OMITTED, UNMATCHED

_BLANKS = {"", "-", "–", "—", "--", ".", "na", "n/a", "nan", "null", "blank", "omit", "omitted"}
_LAYOUT = re.compile(r"[\s_*^]+")
_PICTURES = re.compile(r"\[[^\[\]]*\]")
_NUMBERING = re.compile(r"(?:q(?:uestion)? ?)?\d+ ?[.:)] *", re.IGNORECASE)


def folded(text: str) -> str:
    """Text less what exports do to it: Moodle writes bold as capitals and italics as _this_."""
    return _LAYOUT.sub("", unicodedata.normalize("NFKC", text).casefold()).rstrip(".:?")


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def choice_of(cell: str, question: Question, naming: Naming | None = None) -> int:
    """The position of the option that a cell names, else OMITTED or UNMATCHED."""
    options = question.options
    # A bank that lists the answer apart from its distractors gives letters no meaning.
    naming = "text" if question.key is None else naming
    try:
        return option_named(cell, options, naming) if cell else OMITTED
    except Malformed:
        if is_blank(cell):
            return OMITTED
    alike = [place for place, option in enumerate(options) if folded(option) == folded(cell)]
    is_ambiguous = naming != "text" and position_of(cell, options) is not None
    return alike[0] if len(alike) == 1 and not is_ambiguous else UNMATCHED


def title_of(question: Question) -> str:
    return f"question {question.id[:40]}" if question.id else f"the question at {question.where}"


class Finder:
    """A bank's questions, by their places in `bank.questions`."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self._ids: dict[str, list[int]] = defaultdict(list)
        self._stems: dict[str, list[int]] = defaultdict(list)
        self._options: dict[str, set[int]] = defaultdict(set)
        for place, question in enumerate(bank.questions):
            self._ids[folded(question.id or "")].append(place)
            self._stems[_stem(question.stem)].append(place)
            for option in question.options:
                self._options[folded(option)].add(place)
        for index in (self._ids, self._stems, self._options):
            index.pop("", None)
        self._slots = [""] * max(len(question.options) for question in bank.questions)

    def by_name(self, names: Sequence[str]) -> tuple[dict[int, int], str]:
        """The question for each name that is an id or a stem, and which it was.

        Questions that share a stem are taken in order.
        """
        found: dict[int, int] = {}
        ways, taken = set(), set()
        uses: dict[int, int] = defaultdict(int)
        for place, name in enumerate(names):
            ids = self._ids.get(folded(name))
            if candidates := ids or self._with_stem(name):
                turn = uses[candidates[0]]
                uses[candidates[0]] += 1
                if turn < len(candidates) and candidates[turn] not in taken:
                    found[place] = candidates[turn]
                    taken.add(candidates[turn])
                    ways.add("id" if ids else "stem")
        return found, " and ".join(sorted(ways))

    def by_order(self, count: int) -> list[int | None] | None:
        """The question for each of so many columns, which may include the skipped items'."""
        bank = self.bank
        if count == len(bank.questions):
            return list(range(count))
        if count != len(bank.questions) + len(bank.skipped):
            return None
        questions = {place: number for number, place in enumerate(bank.places)}
        return [questions.get(place) for place in range(count)]

    def by_summary(self, summary: str) -> int | None:
        """The question that Moodle sums up as "stem: option; option; option"."""
        colons = [colon.start() for colon in re.finditer(":", summary)][:20]
        for end in (len(summary), *reversed(colons)):
            candidates = self._with_stem(summary[:end])
            if len(candidates) > 1:
                shared = self.with_options(summary[end + 1 :].split(";"))
                candidates = [place for place in candidates if place in shared]
            if len(candidates) == 1:
                return candidates[0]
        return None

    def with_options(self, texts: Sequence[str]) -> set[int]:
        """The questions that have all those of `texts` that are any question's options."""
        holders = [self._options[text] for text in map(folded, texts) if text in self._options]
        return set.intersection(*sorted(holders, key=len)) if holders else set()

    def is_label(self, cell: str) -> bool:
        return position_of(cell, self._slots) is not None

    def may_be_answer(self, cell: str) -> bool:
        return self.is_label(cell) or folded(cell) in self._options

    def _with_stem(self, text: str) -> list[int]:
        number = _NUMBERING.match(text)
        bare = text[number.end() :] if number else text
        return self._stems.get(_stem(text)) or self._stems.get(_stem(bare), [])


def _stem(text: str) -> str:
    return folded(_PICTURES.sub("", text))
