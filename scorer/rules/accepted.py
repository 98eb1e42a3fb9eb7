"""The file of findings that a teacher has dismissed.

A line is a rule's name, a fingerprint and a comment. The fingerprint is made of the question's
text alone: it outlives a change of file, format, id or order, and lapses when the text is edited.
"""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from kb.errors import FoilscoreError
from kb.printable import printable
from scorer.question import Question
from scorer.records.review import Finding, Review
from scorer.rules.registry import RULES
from scorer.runtime.files import read_text

HEADER = "# foilscore accepted findings, format 1. Delete a line to see its finding again."
_ENTRY = re.compile(r"([a-z-]+)\s+([0-9a-f]{12})")


def fingerprint(question: Question, finding: Finding) -> str:
    """What identifies a finding in the file, such as "stem-echo 3f2a9c1b04de"."""
    if RULES[finding.rule].scope == "bank":
        texts = []  # any question may come to carry it
    elif finding.option in (None, question.answer):
        texts = [question.stem, question.answer, *sorted(question.distractors)]
    else:
        texts = [question.stem, question.answer, finding.option or ""]
    tidy = [unicodedata.normalize("NFC", " ".join(text.split())) for text in texts]
    return f"{finding.rule} {hashlib.sha256(json.dumps(tidy).encode()).hexdigest()[:12]}"


def entry(question: Question, finding: Finding) -> str:
    """The line that dismisses a finding."""
    if RULES[finding.rule].scope == "bank":
        return f"{fingerprint(question, finding)}  # the whole bank"
    about = f"{question.stem[-60:]} | {(finding.option or '')[:40]}".strip(" |")
    return f"{fingerprint(question, finding)}  # {printable(' '.join(about.split()))}"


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


def with_accepted(path: Path, reviews: Iterable[Review]) -> str:
    """The file's text with every finding of `reviews` added. Its lines and comments are kept."""
    known = read_accepted(path) if path.exists() else frozenset()
    lines = read_text(path).splitlines() if path.exists() else [HEADER]
    new = {
        fingerprint(review.question, finding): entry(review.question, finding)
        for review in reviews
        for finding in review.findings
    }
    lines += sorted(line for mark, line in new.items() if mark not in known)
    return "\n".join(lines) + "\n"
