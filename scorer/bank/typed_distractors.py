"""Typed questions that give their answer and then their distractors, and no list of options."""

import re
from collections.abc import Iterator, Sequence

from scorer.bank.typed_lines import EDGE, Line

UNORDERED = "unordered"  # the style of the options that are made here

_WRONG = re.compile(
    r"\W{0,4}(?:distract[eo]r|(?:wrong|incorrect) (?:answer|option|choice))s?(?: \w)?(?::\s*|$)",
    re.IGNORECASE,
)


def with_distractors(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, each such answer and distractor as a checkbox."""
    place, before = 0, EDGE
    while place < len(lines):
        line = lines[place]
        follows_stem = line.kind == "key" and before.kind in ("text", "number", "code")
        wrong, end = _distractors(lines, place + 1) if follows_stem else ([], 0)
        if line.text and wrong:
            for option in (line, *wrong):
                yield Line("box", option.whole, option.body, style=UNORDERED, mark=option is line)
            place, before = end, EDGE
        else:
            yield line
            is_wrapped = before.kind == "option" and line.kind == "text" and not line.after_blank
            place, before = place + 1, before if is_wrapped else line


def _distractors(lines: Sequence[Line], place: int) -> tuple[list[Line], int]:
    """Those that begin at `place`, and the place after them."""
    found: list[Line] = []
    while place < len(lines) and (label := _WRONG.match(lines[place].text)):
        line, place = lines[place], place + 1
        if label.end() < len(line.text):
            found.append(line._replace(body=line.body.within(label.end(), len(line.text))))
            continue
        start = place
        while place < len(lines) and _is_listed(lines[place], lines[start], place - start):
            found.append(lines[place])
            place += 1
    return (list(_parted(found[0])) if len(found) == 1 else found), place


def _is_listed(line: Line, first: Line, count: int) -> bool:
    is_alike = (line.kind, line.style, line.indent) == (first.kind, first.style, first.indent)
    is_next = line.kind != "number" or line.label == str(count + 1)
    return is_alike and is_next and not line.text.endswith("?") and not (count and line.after_blank)


def _parted(line: Line) -> Iterator[Line]:
    """As in "Distractors: Rome, Oslo"."""
    separator = "; " if "; " in line.text else ", "
    for part in re.finditer(f"(?:^|{separator})(.+?)(?={separator}|$)", line.text):
        yield line._replace(body=line.body.within(*part.span(1)))
