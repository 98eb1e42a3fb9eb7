"""A bank opened in order to be saved: whole or not at all, and only once it reads back."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank import read_bank
from scorer.runtime.files import read_bytes
from scorer.runtime.output import check_destination, write_whole
from scorer.saving.edit import Change, Edit, Edits
from scorer.saving.own_format import OwnFormat
from scorer.saving.saver import Extras

FORMATS = {
    ".xml": "Moodle XML",
    ".gift": "GIFT",
    ".zip": "QTI package for Canvas",
    ".csv": "CSV",
    ".xlsx": "Excel",
    ".json": "JSON",
}


class Loss(NamedTuple):
    what: str  # such as "feedback", or "essay question"
    where: tuple[str, ...]  # each question or item that loses it


class ChangedOnDisk(FoilscoreError):
    """The file is no longer what was opened."""


class BankFile:
    """A bank as it was when opened. Edits always start from that, however often it is saved."""

    def __init__(self, path: str | Path, *, columns: str | None = None) -> None:
        self.path, self._columns = Path(path), columns
        self._data = self._on_disk = read_bytes(path)
        self.bank = read_bank(path, columns=columns, need_distractors=False)
        self._own = OwnFormat({"": self._data}, str(path))

    @property
    def keeps_format(self) -> bool:
        """Whether edits can be saved in the bank's own format. For Word they cannot."""
        return all(map(self._own.saver, self.bank.questions))

    def feedback(self, index: int) -> tuple[str, ...]:
        """Each option's own feedback, or ""."""
        question = self.bank.questions[index]
        saver = self._own.saver(question)
        given = (saver.extras(question) if saver else Extras()).option_feedback
        return tuple(given[n].text if n in given else "" for n in range(len(question.options)))

    def markup_lost(self, index: int, edit: Edit) -> list[str]:
        """What saving this edit would lose, each in a phrase: "bold type in the stem"."""
        question = self.bank.questions[index]
        saver = self._own.saver(question)
        return saver.losses(question, edit) if saver else []

    def changed_on_disk(self) -> bool:
        """Since it was opened, or last saved from here."""
        return not self.path.exists() or read_bytes(self.path) != self._on_disk

    def not_carried(self, edits: Edits | None = None, suffix: str | None = None) -> list[Loss]:
        """What a save in one of `FORMATS`, or else in the bank's own, would leave behind."""
        return []

    def content(self, edits: Edits | None = None, suffix: str | None = None) -> bytes:
        """The edited bank in one of `FORMATS`, or else in its own, read back and compared."""
        if suffix is not None:
            raise FoilscoreError(f"{self.path}: cannot be converted to {suffix}.")
        edits = edits or {}
        every = [Change(q, edits.get(n) or Edit.of(q)) for n, q in enumerate(self.bank.questions)]
        changes = [change for change in every if change.edit != Edit.of(change.question)]
        for question, edit in changes:
            if fault := edit.fault(question):
                raise FoilscoreError(f"{question.where}: {fault}.")
        data = self._own.rewritten(changes).get("", self._data)
        with tempfile.TemporaryDirectory() as folder:
            (copy := Path(folder, self.path.name)).write_bytes(data)
            read = read_bank(copy, columns=self._columns, need_distractors=False).questions
        meant = [edit.applied_to(question) for question, edit in every if not edit.dropped]
        parts = [[(q.stem, q.answers, q.distractors) for q in bank] for bank in (read, meant)]
        if parts[0] != parts[1]:
            raise FoilscoreError(f"{self.path}: was not saved, as it would read back otherwise.")
        return data

    def save(
        self,
        out: str | Path,
        edits: Edits | None = None,
        *,
        own_format: bool = False,
        overwrite: bool = False,
    ) -> list[Loss]:
        """Write the bank in the format that `out` is named for, and list what was not carried.

        The original is replaced only with `overwrite`, and only if nothing else has changed it.
        """
        out = Path(out)
        is_original = out.exists() and self.path.exists() and out.samefile(self.path)
        check_destination(out, [] if overwrite else [self.path])
        if is_original and self.changed_on_disk():
            raise ChangedOnDisk(f"{out}: has changed since it was opened. Save under another name.")
        suffix = None if own_format or out.suffix == self.path.suffix else out.suffix.lower()
        data = self.content(edits, suffix)
        write_whole(out, data)
        if is_original:
            self._on_disk = data
        return self.not_carried(edits, suffix)


def convert(path: str | Path, out: str | Path, *, columns: str | None = None) -> list[Loss]:
    """Save a bank in the format that `out` is named for, and list what was not carried."""
    return BankFile(path, columns=columns).save(out)
