"""A bank's files rewritten in their own formats."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name

from kb.errors import FoilscoreError
from scorer.bank.entry import Malformed
from scorer.bank.marked_question import Place
from scorer.bank.pictures import Attachments
from scorer.question import Origin, Question
from scorer.saving.edit import Change, Edit
from scorer.saving.package import unlisted
from scorer.saving.saver import Extras, Saver

# By `Origin.format`. A saver is imported only once it is needed.
SAVERS = {
    "typed": "typed:TypedSaver",
    "table": "table:TableSaver",
    "json": "json_file:JsonSaver",
    "moodle": "moodle_xml:MoodleSaver",
    "gift": "gift:GiftSaver",
    "qti1": "qti1:Qti1Saver",
    "qti2": "qti2:Qti2Saver",
    "blackboard": "blackboard:BlackboardSaver",
    "brightspace": "brightspace:BrightspaceSaver",
}
LONE = ""  # the path of a file that is no package's member


class OwnFormat:
    def __init__(self, files: Mapping[str, bytes], name: str) -> None:
        self._files, self._name = files, name
        self._savers: dict[tuple[str, str], Saver] = {}
        self._attachments = Attachments(files)

    def saver(self, question: Question) -> Saver | None:
        origin = origin_of(question)
        if origin.format not in SAVERS:
            return None
        if (key := (origin.member, origin.format)) not in self._savers:
            kind = resolve_name(f"scorer.saving.{SAVERS[origin.format]}")
            name = f"{self._name}/{origin.member}" if origin.member else self._name
            self._savers[key] = kind(self._files[origin.member], name)
        return self._savers[key]

    def extras(self, question: Question) -> Extras:
        saver = self.saver(question)
        with _reading(question.where):
            return saver.extras(question) if saver else Extras()

    def losses(self, question: Question, edit: Edit) -> list[str]:
        saver = self.saver(question)
        with _reading(question.where):
            return saver.losses(question, edit) if saver and not edit.fault(question) else []

    def file_at(self, question: Question, link: str) -> bytes | None:
        """The member of the package that a link in the question leads to."""
        path = self._attachments.find(link, origin_of(question).member)
        return self._files[path] if path else None

    def rewritten(self, changes: Sequence[Change]) -> dict[str, bytes]:
        """The files that change. One that is to go is empty."""
        by_member: dict[str, list[Change]] = defaultdict(list)
        for change in _with_copies(changes):
            by_member[origin_of(change.question).member].append(change)
        files = {}
        for member, own in by_member.items():
            if (saver := self.saver(own[0].question)) is None:
                where = own[0].question.where
                raise FoilscoreError(f"{where}: cannot be edited in this format. Choose another.")
            with _reading(saver.name):
                files[member] = saver.rewrite(own)
        removed = {member for member, data in files.items() if not data}
        return files | unlisted(self._files, removed, self._name) if removed else files


def origin_of(question: Question) -> Origin:
    return question.origin or Origin("")


@contextmanager
def _reading(where: str) -> Iterator[None]:
    """Scoring does not read feedback, so its faults come to light only here."""
    try:
        yield
    except Malformed as error:
        raise FoilscoreError(f"{where}: {error}.") from error


def _with_copies(changes: Sequence[Change]) -> Iterator[Change]:
    for change in changes:
        yield change
        if isinstance(place := origin_of(change.question).place, Place):
            yield from (Change(copy, change.edit) for copy in place.copies)
