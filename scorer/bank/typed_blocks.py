"""Sorts the lines of a typed exam into blocks: a question each, or a title or a passage.

A line's look is not enough ("E. coli" may be a stem or a fifth option), so its neighbours decide.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from scorer.bank.keys import KeySource
from scorer.bank.readings import is_label
from scorer.bank.shown import Spot
from scorer.bank.typed_lines import EDGE, Line

_HEADING = re.compile(r"(?:title|points|type|topic|category|difficulty|tags?): \S", re.IGNORECASE)
_CITATION = re.compile(r"\b[A-H]\b(?! (?!AND|OR|ONLY|IS|ARE|BUT|NOR)\w\w)")
_SENTENCE = re.compile(r"[A-Z]\S* .*[.!]")
_UNFINISHED = re.compile(r"(?:[,;(–-]|\b(?:the|an?|of|in|on|at|to|by|for|from|with|and|or))$")


class WrittenKey(NamedTuple):
    parts: list[Spot]  # more than one, if it goes down a column
    source: KeySource
    extent: Sequence[Spot] = ()  # what stands for it in a closing list, and goes with its question
    letter: str = ""  # where a closing table shows it by a mark, and not in writing


@dataclass
class Block:
    first: Line
    stem: list[Line] = field(default_factory=list)
    listed: list[Line] = field(default_factory=list)  # the numbered statements of the stem
    options: list[Line] = field(default_factory=list)
    wrapped: dict[int, list[Line]] = field(default_factory=dict)  # options' further lines
    option_notes: dict[int, list[Line]] = field(default_factory=dict)
    notes: list[Line] = field(default_factory=list)
    keys: list[WrittenKey] = field(default_factory=list)
    heading: list[Line] = field(default_factory=list)
    key_line: Line | None = None
    last: int = 0  # the number of its last line
    closed: bool = False
    fault: str = ""

    @property
    def label(self) -> str | None:
        return self.first.label if self.first.kind == "number" else None

    @property
    def has_options(self) -> bool:
        """Lettered ones, or a list that may be options."""
        last = self.stem[-1] if len(self.stem) > 2 else EDGE
        return bool(self.options) or last.kind in ("bullet", "number")

    @property
    def is_keyed(self) -> bool:
        return bool(self.keys) or any(line.mark for line in self.options)

    @property
    def is_prose(self) -> bool:
        """A title, an instruction or a passage, as far as it goes."""
        return not (self.label or self.options or self.key_line)

    def take_options_into_stem(self) -> None:
        for place, statement in enumerate(self.options):
            self.stem += [statement, *self.wrapped.get(place, ())]
        self.options, self.wrapped, self.option_notes = [], {}, {}


def _landmarks(lines: Sequence[Line]) -> list[Line]:
    """For each line, what ends the paragraph that it is in."""
    landmark, found = EDGE, []
    for line in reversed(lines):
        found.append(landmark)
        if line.kind not in ("text", "code") or line.after_blank:
            landmark = line
    return found[::-1]


def blocks_of(lines: Sequence[Line]) -> list[Block]:
    sorter = _Sorter()
    headings = _headings(lines)
    above = {line.shown.number for own in headings.values() for line in own}
    lines = [line for line in lines if line.shown.number not in above]
    for line, after, landmark in zip(lines, [*lines[1:], EDGE], _landmarks(lines), strict=False):
        sorter.take(line, after, landmark)
    blocks: list[Block] = []
    for block in sorter.blocks:
        if blocks and _cites(block, blocks[-1]):
            (head := blocks.pop()).take_options_into_stem()
            block.first, block.stem = head.first, head.stem + block.stem
        block.heading = headings.get(block.first.shown.number, [])
        blocks.append(block)
    _return_remarks(blocks)
    return blocks


def _return_remarks(blocks: list[Block]) -> None:
    """Where no number parts them, an explanation's last paragraph looks like a stem's first.

    It is not, if every question but the first begins so, and the last is followed by one.
    """
    places = [place for place, block in enumerate(blocks) if block.options]
    if len(places) < 2 or places[-1] + 1 == len(blocks):
        return
    first, *rest = questions = [blocks[place] for place in places]
    are_open = all(block.keys and not block.label for block in questions)
    if are_open and not _last_paragraph(first) and all(map(_last_paragraph, rest)):
        for before, block in pairwise(questions):
            start = _last_paragraph(block)
            before.notes += block.stem[:start]
            before.last = block.stem[start - 1].shown.number
            block.first, block.stem = block.stem[start], block.stem[start:]


def _last_paragraph(block: Block) -> int:
    return max((place for place, line in enumerate(block.stem) if line.after_blank), default=0)


def _cites(block: Block, before: Block) -> bool:
    """Whether its options, such as "A and C", show that the last ones were only statements."""
    if block.label or before.is_keyed:
        return False
    letters = {line.label for line in before.options}
    cited = [set(_CITATION.findall(line.text.upper())) for line in block.options]
    return 2 * sum(bool(own) and own <= letters for own in cited) > len(cited)


def _headings(lines: Sequence[Line]) -> dict[int, list[Line]]:
    """Such lines as "Title: Tools" just above a question's number, by the line of that number."""
    headings, labels = {}, list[Line]()
    for line in lines:
        if labels and line.kind == "number" and not line.after_blank:
            headings[line.shown.number] = labels
        is_label = line.kind == "note" and _HEADING.match(line.text)
        labels = [] if line.after_blank or not is_label else labels
        if is_label and (labels or line.after_blank):
            labels.append(line)
    return headings


def answer_source(word: str) -> KeySource:
    """A "solution" is weighed apart, as it may be the working."""
    return KeySource("the solution" if word.startswith("solution") else "the answer line")


class _Sorter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._block = Block(EDGE, closed=True)
        self._before = EDGE
        self._note: list[Line] | None = None  # where the lines of a note in progress go
        self._awaits_key = False

    def take(self, line: Line, after: Line, landmark: Line) -> None:
        block, note, self._note = self._block, self._note, None
        awaits_key, self._awaits_key = self._awaits_key, False
        leads_on = landmark.is_first_option and line.kind != "option"
        if awaits_key and self._gives_key(line, after, leads_on):
            self._take_key_below(line)
        elif line.kind == "key" and self._is_key(line, after):
            self._take_key(line)
        elif note is not None and self._continues_note(line, after, landmark):
            note.append(line)
            self._note = note
        elif line.kind == "box" or (line.kind == "option" and self._is_option(line, after)):
            self._take_option(line, after)
        elif line.kind == "number":
            self._take_number(line, after)
        elif self._begins_note(line, after, landmark):
            is_general = block.closed or not block.options
            own = len(block.options) - 1
            self._note = block.notes if is_general else block.option_notes.setdefault(own, [])
            self._note.append(line)
        else:
            self._take_text(line, after, landmark)
        self._block.last, self._before = line.shown.number, line

    def _open(self, line: Line) -> Block:
        self._block = Block(line)
        self.blocks.append(self._block)
        return self._block

    def _gives_key(self, line: Line, after: Line, leads_on: bool) -> bool:
        """Whether a line under the word "Answer", or under one of its keys, is a key."""
        before = self._before
        if before.kind != "key":
            is_alike = line.kind == before.kind and not line.after_blank and not leads_on
            return is_alike and (line.kind != "text" or is_label(line.text))
        if line.kind == "option":
            return bool(self._block.options) or after.label != "B"
        is_next = leads_on or line.shown.role == "heading" or line.text.endswith("?")
        return line.kind in ("text", "bullet") and not is_next

    def _take_key_below(self, line: Line) -> None:
        block = self._block
        spot = line.whole if line.kind == "option" else line.body
        if self._before.kind == "key":
            block.keys.append(WrittenKey([spot], answer_source(self._before.style)))
        else:
            block.keys[-1].parts.append(spot)
        self._awaits_key, self._note = True, block.notes

    def _is_key(self, line: Line, after: Line) -> bool:
        """Not "Key: which note is the tonic?", "Correct: well done", or "Answers:" over options."""
        block, is_wordy = self._block, len(line.text.split()) > 3
        if block.closed:
            return not (after.is_first_option and line.text and not is_label(line.text))
        if line.style == "correct" and block.options:
            is_feedback = after.kind == "option" and not after.is_first_option
            return not is_feedback and (is_label(line.text[:2].strip()) or not is_wordy)
        if not block.has_options and not line.text:
            return not (after.is_first_option or after.kind in ("box", "bullet"))
        return not (block.is_prose and is_wordy and not block.has_options)

    def _take_key(self, line: Line) -> None:
        block = self._block if self.blocks else self._open(line)
        if line.text:
            block.keys.append(WrittenKey([line.body], answer_source(line.style)))
        self._awaits_key = not line.text and not block.keys
        block.key_line, block.closed = block.key_line or line, block.closed or block.has_options
        self._note = block.notes if block.closed else None

    def _begins_note(self, line: Line, after: Line, landmark: Line) -> bool:
        block = self._block
        if line.kind == "bullet" and block.options:  # feedback, or a remark on the key
            return not landmark.is_first_option or line.indent > block.options[-1].indent
        is_stem = landmark.is_first_option and after is landmark  # "Type: which is a noun?"
        has_question = bool(block.options or block.keys) or block.closed
        return (
            line.kind in ("note", "key")
            and has_question
            and bool(self.blocks)
            and (not is_stem or line.whole.text.endswith(":"))
        )

    def _continues_note(self, line: Line, after: Line, landmark: Line) -> bool:
        block, before = self._block, self._before
        leads_on = landmark.is_first_option and line.kind != "option"
        is_led_in = before.whole.text.endswith(":")
        if line.kind == "option":  # "A) is wrong because", under "Explanation:"
            is_remark = before.kind not in ("key", "option") or not line.is_first_option
            return block.closed and is_remark and (not leads_on and not after.is_first_option)
        if line.kind == "number":  # the steps of a solution
            is_next = before.kind == "number" and int(line.label) == int(before.label) + 1
            is_step = (line.label == "1" and is_led_in) or (is_next and not line.after_blank)
            return is_step and block.closed and not leads_on and not line.text.endswith("?")
        if line.kind in ("box", "note") or line.shown.role == "heading" or line.style == "lead":
            return False
        if leads_on or line.text.endswith("?"):
            return block.closed and is_led_in and bool(block.label) and not line.text.endswith("?")
        is_attached = not line.after_blank or is_led_in or line.kind == "bullet"
        ends_there = landmark.after_blank and landmark.kind == "text" and line.text[-1:] != ":"
        is_remark = bool(block.label) or line.kind == "bullet" or ends_there
        return is_attached and (before.kind != "key" or is_remark)

    def _is_option(self, line: Line, after: Line) -> bool:
        options = [] if self._block.closed else self._block.options
        if line.label == "A":
            return not after.is_first_option
        if not options or options[0].kind == "box":
            return False
        if line.style.strip() != options[0].style.strip():
            return ord(line.label) == ord(options[-1].label) + 1 and not after.is_first_option
        is_initial = line.style == "A." and after.is_first_option and after.style == line.style
        is_initial &= line.after_blank or not after.after_blank
        return not is_initial and (ord(line.label) - ord("A") < len(options) + 4)

    def _take_option(self, line: Line, after: Line) -> None:
        block = self._block
        if block.options and not block.closed and (line.kind, line.label) != ("box", ""):
            is_again = after.label != "B" and any(one.label == line.label for one in block.options)
            if is_again and (line.style == "A:" or (line.mark and after.kind != "option")):
                # "A: B" answers a "Q:", and "✅ B) Paris" repeats the right option.
                body = line.body._replace(start=line.label_at) if line.mark else line.body
                return self._take_key(line._replace(kind="key", style="answer", body=body))
            block.closed = line.is_first_option and line.style == block.options[0].style
        if block.options and not block.closed:
            is_another_list = line.is_first_option or line.kind != block.options[0].kind
            if is_another_list:  # those were statements, for these to cite
                block.take_options_into_stem()
        (self._open(line) if block.closed else block).options.append(line)
        return None

    def _take_number(self, line: Line, after: Line) -> None:
        block = self._block
        if block.options or block.key_line or not self._continues_list(line, after):
            self._open(line).stem.append(line)
        else:
            block.stem.append(line)
            block.listed.append(line)

    def _continues_list(self, line: Line, after: Line) -> bool:
        """Whether a numbered line is a statement within the stem, and not the next question."""
        block = self._block
        is_row = "\t" in self._before.whole.text and self._before is not block.first
        if (
            block.label
            and not line.text.endswith("?")
            and (is_row or line.indent > block.first.indent + 2)
        ):
            return True
        if block.closed or int(line.label) != len(block.listed) + 1:
            return False
        if block.listed:
            is_spaced = line.after_blank and not block.listed[-1].after_blank
            is_next = line.indent < block.listed[0].indent or line.text.endswith("?")
            return line.style == block.listed[0].style and not is_spaced and not is_next
        is_led_in = bool(block.label) or (
            block.stem[-1].text.endswith((":", "?", ".")) and not line.after_blank
        )
        return is_led_in and after.kind == "number" and after.label == "2"

    def _take_text(self, line: Line, after: Line, landmark: Line) -> None:
        block = self._block
        if block.options and not block.closed:
            own = len(block.options) - 1
            if self._is_feedback(line, landmark):
                block.option_notes.setdefault(own, []).append(line)
                return
            if self._continues_option(line, landmark):
                block.wrapped.setdefault(own, []).append(line)
                return
            if landmark.kind == "key" and not line.text.endswith("?"):
                block.notes.append(line)
                return
        is_answered = block.keys and block.key_line and block.key_line.style != "margin"
        if block.closed or block.options or is_answered or self._starts_afresh(line, after):
            block = self._open(line)
        block.stem.append(line)

    def _is_feedback(self, line: Line, landmark: Line) -> bool:
        """A sentence of its own, under an option that is short and complete without it."""
        option = self._before.text if self._before is self._block.options[-1] else ""
        is_complete = (
            0 < len(option) <= 50 and option[-1].isalnum() and not _UNFINISHED.search(option)
        )
        is_attached = line.kind == "text" and not line.after_blank and not landmark.is_first_option
        return is_complete and is_attached and bool(_SENTENCE.fullmatch(line.text))

    def _continues_option(self, line: Line, landmark: Line) -> bool:
        block = self._block
        own = len(block.options) - 1
        is_bare = not block.options[own].text and own not in block.wrapped
        if is_bare or line.kind == "code":
            return True
        if landmark.is_first_option or line.kind == "option" or line.shown.role == "heading":
            return False
        is_inner = landmark.kind == "option" or (
            landmark.kind == "box" and not landmark.after_blank
        )
        if line.after_blank or (is_inner and line.text.endswith("?")):
            return False
        last = self._before.whole.text
        is_cut = len(last) > 50 or bool(_UNFINISHED.search(last)) or bool(block.wrapped)
        is_set_in = line.indent > block.options[own].indent or line.text[:1].islower()
        return is_inner or is_set_in or (is_cut and landmark.kind == "key")

    def _starts_afresh(self, line: Line, after: Line) -> bool:
        """Whether what came before was a title or a whole question, and not part of this stem."""
        block, before = self._block, self._before
        if line.kind in ("code", "bullet") or block.label:
            is_title = line.shown.role == "heading" and line.after_blank and after.after_blank
            return is_title and block.has_options
        if line.after_rule and len(self.blocks) > 1:
            return True
        if line.shown.role == "heading" or line.style == "lead":
            return line.after_blank or block.first.kind == "note" or line.style == "lead"
        last = before.whole.text
        if before.kind == "bullet":  # they were options, if the lines above them asked something
            asks = any(one.text.endswith("?") for one in block.stem)
            return asks and line.after_blank
        if before.shown.role == "heading" and not last.endswith(("?", ":", ".")):
            return len(block.stem) == 1
        if not line.after_blank or not block.is_prose or before.kind == "code":
            return False
        return len(block.stem) <= 5 and not last.endswith((".", ":", ";", "}", '"', "”"))
