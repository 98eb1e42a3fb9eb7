"""Questions as people type them, in a text or a Word file. Aiken is the strictest form of this.

A line's look is not enough ("E. coli" may be a stem or a fifth option), so its neighbours decide.
"""

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterator

from scorer.bank.entry import Entry, malformed
from scorer.bank.typed_lines import EDGE, KEY_PAIR, Line, classified, is_key_list
from scorer.bank.typed_question import Draft, finish

_LETTERS = re.compile(r"[A-Za-z](?:[,; ]++[A-Za-z])*+")
_KEY_HEADING = re.compile(r"(.{0,60}\W)?answer (key|sheet)\b.{0,60}|(answers|solutions)\W*", re.I)


def read(text: str, name: str, emphasised: Container[int] = ()) -> Iterator[Entry]:
    """`emphasised` has the numbers of the lines that are bold, underlined or coloured."""
    exam = _Exam(classified(text, emphasised))
    for draft in exam.drafts:
        if not draft.is_prose or any(line.whole.endswith("?") for line in draft.stem):
            yield finish(draft, name)
    for line, number in exam.stray_keys:
        yield malformed(f"{name}:{line.number}", f"a key for question {number}, which is not there")


class _Exam:
    """Sorts lines into drafts of questions."""

    def __init__(self, lines: list[Line]) -> None:
        self.drafts: list[Draft] = []
        self.stray_keys: list[tuple[Line, str]] = []
        self._awaiting_key: dict[str, deque[Draft]] = defaultdict(deque)
        self._registered = self._questions = 0
        self._has_options = self._in_key_list = self._in_note = False
        landmark, landmarks = EDGE, []  # for each line, what ends the paragraph that it is in
        for line in reversed(lines):
            landmarks.append(landmark)
            if line.kind != "text" or line.after_blank:
                landmark = line
        for line, after in zip(lines, [*lines[1:], EDGE], strict=False):
            self._take(line, after, landmarks.pop())
        self._share_out_bare_keys()

    def _share_out_bare_keys(self) -> None:
        """A closing "Answers: B, A, D" was taken for the last question's, and is everyone's."""
        drafts = [draft for draft in self.drafts if draft.options]
        keys = [draft.key for draft in drafts if draft.key]
        if len(keys) == 1 and drafts and drafts[-1].key and _LETTERS.fullmatch(keys[0]):
            letters = re.findall(r"\w", keys[0])
            if len(letters) == len(drafts):
                for draft, letter in zip(drafts, letters, strict=True):
                    draft.key = letter

    @property
    def _draft(self) -> Draft:
        return self.drafts[-1] if self.drafts else Draft(EDGE, closed=True)

    def _take(self, line: Line, after: Line, landmark: Line) -> None:
        if self._in_key_list and landmark.is_first_option:
            self._in_key_list = False
        in_note, self._in_note = self._in_note, False
        if self._lists_keys(line, after, landmark):
            self._take_keys(line)
        elif line.kind == "key" and not (after.is_first_option and self._draft.closed):
            self._take_key(line)
        elif line.kind == "option" and self._is_option(line, after):
            self._take_option(line)
        elif line.kind == "number":
            self._take_number(line, after)
        elif line.kind == "note" and (self._draft.options or self._draft.closed):
            self._in_note = not landmark.is_first_option or after is not landmark
            if not self._in_note:  # "Type: ..." may be how a stem begins
                self._take_text(line, landmark)
        elif in_note and not line.after_blank and not landmark.is_first_option:
            self._in_note = True
        else:
            self._take_text(line, landmark)

    def _lists_keys(self, line: Line, after: Line, landmark: Line) -> bool:
        """Whether the line belongs to a list of answers that follows the questions."""
        is_unlabelled = line.kind in ("key", "text") and landmark.kind in ("number", "keys")
        if is_unlabelled and self._has_options and _KEY_HEADING.fullmatch(line.whole):
            return True
        if line.kind == "key":
            is_heading = not line.text and after.kind in ("number", "keys")
            return is_heading or (is_key_list(line.text) and len(line.text) > 2)
        if self._in_key_list:
            return True
        is_bare = line.kind in ("number", "keys") and is_key_list(line.whole)
        return is_bare and bool(self._draft.options) and not after.is_first_option

    def _take_keys(self, line: Line) -> None:
        self._in_key_list = True
        for draft in self.drafts[self._registered :]:
            draft.closed = True
            if not draft.is_prose:
                self._questions += 1
                if draft.options or draft.label:
                    self._awaiting_key[draft.label or str(self._questions)].append(draft)
        self._registered = len(self.drafts)
        source = line.text if line.kind == "key" else line.whole
        pairs = KEY_PAIR.findall(source) if is_key_list(source) else []
        for number, key in pairs or [(line.label, line.text)] * (line.kind == "number"):
            if waiting := self._awaiting_key[str(int(number))]:
                # Numbers may start again in each section; instructions have numbers too.
                while len(waiting) > 1 and not waiting[0].options:
                    waiting.popleft()
                draft = waiting.popleft()
                draft.key = draft.key or key
            else:
                self.stray_keys.append((line, number))

    def _take_key(self, line: Line) -> None:
        if not self.drafts or self._draft.key:
            if line.whole.lower().startswith("solution") or not line.text:
                self._in_note = True  # the working that follows an answer
                return
            self.drafts.append(Draft(line))
        elif self._draft.is_prose and len(line.text.split()) > 3:
            self._draft.stem.append(line)  # "Correct: this sentence is ..." goes on the stem
            return
        self._draft.key = line.text
        self._draft.closed = bool(self._draft.options)

    def _is_option(self, line: Line, after: Line) -> bool:
        options = [] if self._draft.closed else self._draft.options
        if line.label == "A":
            return not after.is_first_option
        if not options or line.style.strip() != options[0].style.strip():
            return (
                bool(options)
                and ord(line.label) == ord(options[-1].label) + 1
                and (not after.is_first_option)
            )
        is_initial = line.style == "A." and after.is_first_option and after.style == line.style
        return not is_initial and (ord(line.label) - ord("A") < len(options) + 4)

    def _take_option(self, line: Line) -> None:
        draft = self._draft
        if line.label == "A" and draft.options and not draft.closed:
            if line.style != draft.options[0].style:  # those were statements, for these to cite
                draft.stem += draft.options
                draft.options, draft.wrapped = [], {}
            else:
                draft.closed = True
        if draft.closed:
            self.drafts.append(Draft(line))
        self._draft.options.append(line)
        self._has_options = True

    def _take_number(self, line: Line, after: Line) -> None:
        draft = self._draft
        if draft.options or draft.key is not None or not self._continues_list(line, after):
            self.drafts.append(Draft(line, [line]))
        else:
            draft.stem.append(line)
            draft.listed.append(line)

    def _continues_list(self, line: Line, after: Line) -> bool:
        """Whether a numbered line is a statement within the stem, and not the next question."""
        draft = self._draft
        if draft.closed or int(line.label) != len(draft.listed) + 1:
            return False
        if draft.listed:
            is_spaced = line.after_blank and not draft.listed[-1].after_blank
            return line.style == draft.listed[0].style and not is_spaced
        is_led_in = bool(draft.label) or (
            draft.stem[-1].whole.endswith((":", "?", ".")) and not line.after_blank
        )
        return is_led_in and after.kind == "number" and after.label == "2"

    def _take_text(self, line: Line, landmark: Line) -> None:
        draft = self._draft
        if (
            draft.key == "" and not line.after_blank and not landmark.is_first_option
        ):  # the answer stands below the word "Answer"
            draft.key = line.whole
        elif draft.key and len(line.whole) == 1 and not line.after_blank:  # a column of keys
            draft.key += f" {line.whole}"
        elif draft.options and not draft.closed and self._continues_option(line, landmark):
            draft.wrapped.setdefault(len(draft.options) - 1, []).append(line.whole)
        elif draft.closed or draft.options or draft.key or self._starts_afresh(line):
            self.drafts.append(Draft(line._replace(text=line.whole)))
            self._draft.stem.append(self._draft.first)
        else:
            draft.stem.append(line)
            if line.kind == "bullet":
                draft.listed.append(line)
                draft.ticked |= line.starred

    def _continues_option(self, line: Line, landmark: Line) -> bool:
        if landmark.is_first_option or line.kind == "option":
            return False
        if landmark.kind in ("option", "key") and not line.after_blank:
            return not landmark.after_blank or landmark.kind == "option" or line.whole[0].islower()
        is_bare = (
            not self._draft.options[-1].text
            and len(self._draft.options) - 1 not in self._draft.wrapped
        )
        return is_bare or (not line.after_blank and (line.indented or line.whole[0].islower()))

    def _starts_afresh(self, line: Line) -> bool:
        """Whether what came before was a title or a whole checklist, and not part of this stem."""
        draft = self._draft
        if draft.ticked:
            return line.kind != "bullet"
        if not line.after_blank or not draft.is_prose:
            return False
        last = draft.stem[-1].whole
        return len(draft.stem) <= 5 and not last.endswith((".", ":", ";", "}", '"', "”"))
