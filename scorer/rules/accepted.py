"""The file of findings that a teacher has dismissed.

A line is a rule's name, a fingerprint and a comment. The fingerprint is made of the question's
text alone: it outlives a change of file, format, id or order, and lapses when the text is edited.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from kb.errors import FoilscoreError
from kb.printable import printable
from scorer.question import Question
from scorer.records.review import Finding, Report
from scorer.runtime.files import read_text

HEADER = "# foilscore accepted findings, format 1. Delete a line to see its finding again."
_ENTRY = re.compile(r"([a-z-]+)\s+([0-9a-f]{12})")


def fingerprint(question: Question | None, finding: Finding) -> str:
    """What identifies a finding in the file, such as "stem-echo 3f2a9c1b04de".

    `question` is None for a finding on the bank as a whole.
    """
    if question is None:
        texts = []
    elif finding.option is None or finding.option in question.answers:
        texts = [question.stem, *sorted(question.answers), *sorted(question.distractors)]
    else:
        texts = [question.stem, *sorted(question.answers), finding.option]
    tidy = [unicodedata.normalize("NFC", " ".join(text.split())) for text in texts]
    return f"{finding.rule} {hashlib.sha256(json.dumps(tidy).encode()).hexdigest()[:12]}"


def entry(question: Question | None, finding: Finding) -> str:
    """The line that dismisses a finding."""
    if question is None:
        return f"{fingerprint(question, finding)}  # the whole bank"
    about = f"{question.stem[-60:]} | {(finding.option or '')[:40]}".strip(" |")
    return f"{fingerprint(question, finding)}  # {printable(' '.join(about.split()))}"


def without_accepted(report: Report, accepted: Collection[str]) -> Report:
    """A copy of the report, less the findings that have these fingerprints."""

    def kept(question: Question | None, findings: list[Finding]) -> list[Finding]:
        return [found for found in findings if fingerprint(question, found) not in accepted]

    reviews = [replace(r, findings=kept(r.question, r.findings)) for r in report.questions]
    return replace(report, questions=reviews, findings=kept(None, report.findings))


def read_accepted(path: Path) -> frozenset[str]:
    """The fingerprints in a file."""
    accepted = set()
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if content := line.partition("#")[0].strip().lower():
            if not (found := _ENTRY.fullmatch(content)):
                raise FoilscoreError(
                    f"{path}:{number}: not an accepted finding. A line has a rule and a "
                    "fingerprint, as in 'stem-echo 3f2a9c1b04de'; start a comment with #"
                )
            accepted.add(" ".join(found.groups()))
    return frozenset(accepted)


def with_accepted(path: Path, report: Report) -> str:
    """The file's text with every finding of `report` added. Its lines and comments are kept."""
    known = read_accepted(path) if path.exists() else frozenset()
    lines = read_text(path).splitlines() if path.exists() else [HEADER]
    new = {fingerprint(*found): entry(*found) for found in report.all_findings()}
    lines += sorted(line for mark, line in new.items() if mark not in known)
    return "\n".join(lines) + "\n"
