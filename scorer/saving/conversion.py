"""A bank on its way into another format."""

from collections.abc import Iterator, Sequence
from functools import partial
from pkgutil import resolve_name

from kb.errors import FoilscoreError
from scorer.question import Question
from scorer.runtime.files import MAX_BYTES
from scorer.saving.edit import Change
from scorer.saving.exported import SHUFFLING, Exported, exported
from scorer.saving.own_format import OwnFormat
from scorer.saving.writers import Writer

_WRITERS = {
    ".xml": ("Moodle XML", "moodle:XML"),
    ".gift": ("GIFT", "moodle:GIFT"),
    ".zip": ("QTI package for Canvas", "canvas:CANVAS"),
    ".csv": ("CSV", "plain:CSV"),
    ".xlsx": ("Excel", "plain:XLSX"),
    ".json": ("JSON", "plain:JSON"),
}
FORMATS = {suffix: title for suffix, (title, _) in _WRITERS.items()}


class Conversion:
    def __init__(self, own: OwnFormat, changes: Sequence[Change], suffix: str) -> None:
        self.format, writer = _WRITERS[suffix]
        self._writer: Writer = resolve_name(f"scorer.saving.writers.{writer}")
        self._own, self._room = own, MAX_BYTES
        self._all = [
            exported(one, own.extras(one.question), partial(self._file_at, one.question))
            for one in changes
            if not one.edit.dropped
        ]
        self.carried = list(filter(self._takes, self._all))

    def write(self, title: str) -> bytes:
        return self._writer.write(self.carried, title)

    def losses(self) -> Iterator[tuple[str, str]]:
        """What is not carried, and where."""
        all_shuffle = all(one.extras.shuffle for one in self.carried)
        for one in self._all:
            lost = self._writer.lacks(one) | one.left_behind()
            if self._writer.shuffles_all_or_none and one.extras.shuffle and not all_shuffle:
                lost.add(SHUFFLING)
            for what in sorted(lost) if self._takes(one) else ["question with one option"]:
                yield what, one.question.where

    def _takes(self, question: Exported) -> bool:
        return len(question.choices) > 1 or not self._writer.needs_distractors

    def _file_at(self, question: Question, link: str) -> bytes | None:
        """Each question that shows one of the package's files gets its own copy."""
        data = self._own.file_at(question, link)
        self._room -= len(data or b"")
        if self._room < 0:
            raise FoilscoreError(
                f"{question.where}: the pictures up to here come to over {MAX_BYTES // 10**6} MB "
                "once each question has its own. Save the bank in its own format."
            )
        return data
