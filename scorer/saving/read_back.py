"""Whether a bank that was written reads as it was meant."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from string import ascii_lowercase

from kb.errors import FoilscoreError
from scorer.bank.entry import excerpt, visible
from scorer.bank.html_text import CODE
from scorer.question import Bank, Question
from scorer.saving.html_writing import printable, spells_emphasis, unemphasised

_STEM = "its stem would change"


def check(original: Bank, meant: Sequence[Question], read: Bank, format: str) -> None:
    spelt = {one.where for one in original.questions if spells_emphasis(one.options)}
    for one, other in zip_longest(meant, read.questions):
        if one is None:
            raise FoilscoreError(
                f"Nothing was saved, as {excerpt(other.stem)} would become a question of its own. "
                "Change the question before it."
            )
        if other is None or (difference := _difference(one, other, one.where in spelt)):
            is_missing = other is None or difference == _STEM
            refused = (item.why for item in read.skipped if item.malformed and is_missing)
            cause = next(refused, "the question would be lost" if other is None else difference)
            raise FoilscoreError(
                f"{one.where}: nothing was saved, as {excerpt(one.stem)} would not read back from "
                f"{format}: {cause}. Change the question, or choose another format."
            )


def _difference(meant: Question, read: Question, spelt_emphasis: bool) -> str | None:
    if _essence(meant.stem) != _essence(read.stem):
        return _STEM
    in_order = meant.key is not None and read.key is not None
    one, other = (
        [
            _essence(text)
            for text in _unlabelled(q.options if in_order else q.answers + q.distractors)
        ]
        for q in (meant, read)
    )
    if spelt_emphasis or len(set(one)) < len(one):  # it shows only while options are else alike
        one, other = [*map(unemphasised, one)], [*map(unemphasised, other)]
    if one != other:
        return "its options would change"
    if meant.keys != read.keys if in_order else len(meant.keys) != len(read.keys):
        return "its key would change"
    return None


def _essence(text: str) -> str:
    """Formats differ in the white space that they keep, which counts only in a block of code."""
    text = visible(printable(text))
    blocks = (code[2].rstrip() for code in CODE.finditer(text) if len(code[1]) > 2)
    return "\n".join(["".join(text.split()), *blocks])


def _unlabelled(options: Sequence[str]) -> Sequence[str]:
    """A reader removes letters typed into all the options, unless they might be initials."""
    labels = (
        re.match(rf"(?i)\(?{letter}[.)]\s+", o)
        for letter, o in zip(ascii_lowercase, options, strict=False)
    )
    bare = [label.string[label.end() :] for label in labels if label]
    return bare if len(bare) == len(options) else options
