"""A bank opened in order to be saved: whole or not at all, and only once it reads back."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank import bank_of_data
from scorer.bank.archive import Archive
from scorer.bank.package import COPY, MANIFEST
from scorer.question import Bank, Question, Skipped
from scorer.runtime.files import display_name
from scorer.runtime.output import check_destination
from scorer.saving import read_back, stored
from scorer.saving.conversion import FORMATS, Conversion
from scorer.saving.edit import Change, Edit, Edits
from scorer.saving.html_writing import printable
from scorer.saving.own_format import LONE, SAVERS, OwnFormat, origin_of
from scorer.saving.package import rezipped, zipped
from scorer.saving.stored import Content

# The suffixes that do not tell a file's format, each with the formats that it stands for here.
_MEANS = {".xml": {"moodle"}, ".gift": {"gift"}, ".zip": {"qti1", "qti2"}}


class Loss(NamedTuple):
    what: str  # such as "tags", or "essay question"
    where: tuple[str, ...]  # each question or item that loses it

    def __str__(self) -> str:
        more = f" and {len(self.where) - 3:,} more" if len(self.where) > 3 else ""
        return f"{self.what} ({', '.join(self.where[:3])}{more})"


class ChangedOnDisk(FoilscoreError):
    """The file is no longer what was opened."""


class BankFile:
    """A bank as it was when opened. Edits always start from that, however often it is saved."""

    def __init__(self, path: str | Path, *, columns: str | None = None) -> None:
        path = Path(path)
        self.path = path.parent if path.name == MANIFEST and path.is_file() else path
        self._name, self._columns = display_name(self.path), columns
        self._content = content = stored.load(self.path)
        self.digest = self._on_disk = stored.digest_of(content)  # of the content as it was opened
        self.bank = bank_of_data(content, self._name, columns=columns, need_distractors=False)
        origins = [origin_of(question) for question in self.bank.questions]
        self._formats = {origin.format for origin in origins}
        self._is_package = isinstance(content, dict) or any(origin.member for origin in origins)
        if isinstance(content, dict):
            self._own = OwnFormat(content, self._name)
        else:
            files = Archive(content, self._name) if self._is_package else {LONE: content}
            self._own = OwnFormat(files, self._name)

    @property
    def keeps_format(self) -> bool:
        """Whether edits can be saved in the bank's own format. For Word they cannot."""
        return self._formats <= SAVERS.keys()

    def feedback(self, index: int) -> tuple[str, ...]:
        """Each option's own feedback, or ""."""
        question = self.bank.questions[index]
        given = self._own.extras(question).option_feedback
        return tuple(given[n].text if n in given else "" for n in range(len(question.options)))

    def markup_lost(self, index: int, edit: Edit) -> list[str]:
        """What saving this edit would lose, each in a phrase: "bold type in the stem"."""
        return self._own.losses(self.bank.questions[index], edit)

    def changed_on_disk(self) -> bool:
        """Since it was opened, or last saved from here."""
        try:
            return stored.digest_of(stored.load(self.path)) != self._on_disk
        except FoilscoreError:
            return True

    def not_carried(self, edits: Edits | None = None, suffix: str | None = None) -> list[Loss]:
        """What a save in one of `FORMATS`, or else in the bank's own, would leave behind."""
        return self._losses(edits, self._conversion(edits, suffix))

    def content(self, edits: Edits | None = None, suffix: str | None = None) -> bytes:
        """The edited bank in one of `FORMATS`, or else in its own, read back and compared.

        In its own format a folder gives a zip, and a gzipped file is gzipped.
        """
        content = self._checked(edits, self._conversion(edits, suffix))
        if isinstance(content, dict):
            return zipped(content)
        return content if suffix else self._packed(content, self.path)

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
        is_original = out.resolve() == self.path.resolve()
        if not (is_original and overwrite and out.is_dir()):
            check_destination(out, [] if is_original and overwrite else [self.path])
        if is_original and self.changed_on_disk():
            raise ChangedOnDisk(f"{out}: has changed since it was opened. Save under another name.")
        suffix = None if own_format or is_original else self._suffix_of(out)
        conversion = self._conversion(edits, suffix)
        content, losses = self._checked(edits, conversion), self._losses(edits, conversion)
        if isinstance(content, bytes):
            stored.store(out, self._packed(content, out))
        else:
            stored.store(out, zipped(content) if _suffix(out) == ".zip" else content)
        if is_original:
            self._on_disk = stored.digest_of(content)
        return losses

    def _suffix_of(self, out: Path) -> str | None:
        """The one of `FORMATS` that a name asks for, or None for the bank's own format."""
        if _suffix(out) in FORMATS:
            return _suffix(out)
        if _suffix(out) == ("" if isinstance(self._content, dict) else _suffix(self.path)):
            return None
        choices = ", ".join(f"{suffix} ({title})" for suffix, title in FORMATS.items())
        raise FoilscoreError(
            f"{out}: is no format that can be written. End it in one of {choices}."
        )

    def _conversion(self, edits: Edits | None, suffix: str | None) -> Conversion | None:
        """None where the suffix names the bank's own format."""
        if suffix is None:
            return None
        if suffix not in FORMATS:
            raise FoilscoreError(f"{suffix} is none of the formats {', '.join(FORMATS)}.")
        if suffix in _MEANS and self._formats:
            is_own = self._formats <= _MEANS[suffix] and self._is_package == (suffix == ".zip")
        else:
            is_own = suffix == _suffix(self.path) and self.keeps_format
        return None if is_own else Conversion(self._own, self._changes(edits), suffix)

    def _losses(self, edits: Edits | None, conversion: Conversion | None) -> list[Loss]:
        places = defaultdict(list)
        for index, edit in sorted((edits or {}).items()):
            for what in self.markup_lost(index, edit):
                places[what].append(self.bank.questions[index].where)
        if conversion:
            for item in _others(self.bank):
                places["malformed question" if item.malformed else item.why].append(item.where)
            for what, where in conversion.losses():
                places[what].append(where)
        return [Loss(what, tuple(where)) for what, where in places.items()]

    def _changes(self, edits: Edits | None) -> list[Change]:
        """One for every question, whether it changes or not."""
        questions, edits = self.bank.questions, edits or {}
        for index, edit in edits.items():
            if index not in range(len(questions)):
                raise FoilscoreError(f"{self._name}: has no question {index}. They count from 0.")
            if fault := edit.fault(questions[index]):
                raise FoilscoreError(f"{questions[index].where}: {fault}.")
        return [Change(one, edits.get(n) or Edit.of(one)) for n, one in enumerate(questions)]

    def _checked(self, edits: Edits | None, conversion: Conversion | None) -> Content:
        if conversion:
            meant = self._some([one.question for one in conversion.carried])
            data = conversion.write(printable(self.path.stem))
            read_back.check(self.bank, meant, self._read_back(data, None), conversion.format)
            return data
        every = self._changes(edits)
        if not (changes := [one for one in every if one.edit != Edit.of(one.question)]):
            return self._content
        meant = self._some([edit.applied_to(one) for one, edit in every if not edit.dropped])
        content = self._assembled(self._own.rewritten(changes))
        read = self._read_back(content, self._columns)
        read_back.check(self.bank, meant, read, "its own format")
        if len(_others(read)) < len(_others(self.bank)):
            raise FoilscoreError(f"{self._name}: nothing was saved, as other items would be lost.")
        return content

    def _assembled(self, changed: dict[str, bytes]) -> Content:
        if isinstance(self._content, dict):
            files = self._content | changed
            return {path: data for path, data in files.items() if changed.get(path) != b""}
        return rezipped(self._content, changed, self._name) if self._is_package else changed[LONE]

    def _packed(self, data: bytes, name: Path) -> bytes:
        """A gzipped bank that has not changed keeps its very bytes."""
        is_same = data is self._content and name.suffix == self.path.suffix == ".gz"
        if is_same and self._on_disk == self.digest and not self.changed_on_disk():
            return self.path.read_bytes()
        return stored.packed(data, name)

    def _some(self, questions: list[Question]) -> list[Question]:
        if not questions:
            raise FoilscoreError(f"{self._name}: has no question left to save. Keep at least one.")
        return questions

    def _read_back(self, content: Content, columns: str | None) -> Bank:
        try:
            return bank_of_data(content, "the new file", columns=columns, need_distractors=False)
        except FoilscoreError as error:
            raise FoilscoreError(
                f"{self._name}: nothing was saved, as it would not read back. "
                f"Choose another format. ({error})"
            ) from error


def convert(path: str | Path, out: str | Path, *, columns: str | None = None) -> list[Loss]:
    """Save a bank in the format that `out` is named for, and list what was not carried."""
    return BankFile(path, columns=columns).save(out)


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _others(bank: Bank) -> list[Skipped]:
    """The items that are no choice questions, nor copies of any."""
    return [item for item in bank.skipped if not item.why.startswith(COPY)]
