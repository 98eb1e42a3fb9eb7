"""The findings that a teacher has accepted, in the files that `score --accepted` reads."""

from collections.abc import Collection
from pathlib import Path

from scorer.editor.draft import private_folder
from scorer.rules import read_accepted
from scorer.rules.accepted import HEADER
from scorer.runtime.files import read_text
from scorer.runtime.output import write_whole

_ON_THE_BANK = "# the whole bank"


class AcceptedFindings:
    """Unless `path` names a file, all banks share one, as a fingerprint follows its question.

    That of a finding on a whole bank is the same for every bank, so each keeps those apart.
    """

    def __init__(self, path: Path | None, bank_name: str) -> None:
        self.path = path or private_folder() / "accepted.txt"
        self._bank_path = path or private_folder() / f"{bank_name}.accepted"
        self.fingerprints = self._read()

    def change(self, add: Collection[str], remove: Collection[str]) -> None:
        """Add and remove lines from `rules.entry`. The files' other lines and comments stay."""
        if not (add or remove):
            return
        gone = {_fingerprint(line) for line in (*add, *remove)}
        for path in {self.path, self._bank_path}:
            old = read_text(path).splitlines() if path.exists() else [HEADER]
            new = [line for line in old if _fingerprint(line) not in gone]
            new += (line for line in add if self._home(line) == path)
            if new != old:
                write_whole(path, [f"{line}\n" for line in new])
        self.fingerprints = self._read()

    def _home(self, line: str) -> Path:
        return self._bank_path if line.endswith(_ON_THE_BANK) else self.path

    def _read(self) -> frozenset[str]:
        paths = filter(Path.exists, {self.path, self._bank_path})
        return frozenset(mark for path in paths for mark in read_accepted(path))


def _fingerprint(line: str) -> str:
    return " ".join(line.partition("#")[0].lower().split())
