"""A bank's files rewritten in their own formats."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pkgutil import resolve_name

from kb.errors import FoilscoreError
from scorer.question import Question
from scorer.saving.edit import Change
from scorer.saving.saver import Saver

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


class OwnFormat:
    """`files` holds the members of a package, or a lone file under the name ""."""

    def __init__(self, files: Mapping[str, bytes], name: str) -> None:
        self._files, self._name = files, name
        self._savers: dict[tuple[str, str], Saver] = {}

    def saver(self, question: Question) -> Saver | None:
        origin = question.origin
        if origin is None or origin.format not in SAVERS:
            return None
        if (key := (origin.member, origin.format)) not in self._savers:
            kind = resolve_name(f"scorer.saving.{SAVERS[origin.format]}")
            name = f"{self._name}/{origin.member}" if origin.member else self._name
            self._savers[key] = kind(self._files[origin.member], name)
        return self._savers[key]

    def rewritten(self, changes: Sequence[Change]) -> dict[str, bytes]:
        """The files that change."""
        by_member: dict[str, list[Change]] = defaultdict(list)
        for change in changes:
            origin = change.question.origin
            by_member[origin.member if origin else ""].append(change)
        files = {}
        for member, own in by_member.items():
            if (saver := self.saver(own[0].question)) is None:
                raise FoilscoreError(
                    f"{own[0].question.where}: cannot be edited in this format. Choose another."
                )
            files[member] = saver.rewrite(own)
        return files
