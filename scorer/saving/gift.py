"""Edits saved in GIFT."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property

from scorer.bank import gift
from scorer.bank.entry import BLANK, visible
from scorer.bank.gift import NOTHING, Position
from scorer.bank.marked_question import Parts
from scorer.bank.markup import Format, Marked
from scorer.question import Question
from scorer.saving.edit import Change
from scorer.saving.marked_saver import (
    MarkedSaver,
    Revision,
    partial_credit,
    percent,
    place_of,
    rich,
)
from scorer.saving.moodle_xml import category_path
from scorer.saving.saver import Extras
from scorer.saving.splices import Splices, common_length
from scorer.saving.text_file import TextFile

_LEADING = re.compile(rf"(?:\s|{NOTHING}+(?=\s|$))*")  # white space and comments
_UNESCAPED = re.compile(rf"[=~\\]|(?<!{NOTHING})[\ufde0-\ufde7]")
_NOTED = re.compile(r"\[(id|tag):((?:\\\]|[^\]])+)\]")
_GAP = re.compile(r"\n(?:[ \t]*\n)?")
_FORMAT_NAMES = {"auto": "moodle"}


def escaped(text: str) -> str:
    # Within a formula, \n would be taken for the start of a command.
    text = re.sub(r"\$\$[^$]+\$\$", lambda formula: formula[0].replace("\n", " "), text)
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", r"\n")


def guard(text: str, format: Format) -> str:
    """What keeps the start of a text from being read as a weight, a format or a comment."""
    return f"[{_FORMAT_NAMES.get(format, format)}]" * bool(re.match(r"%|\[\w+\]|//|\$CAT", text))


def sign(weight: float, *, several: bool) -> str:
    """Moodle lets learners pick several if no answer has an equals sign."""
    return "=" if weight == 100 and not several else f"~%{percent(weight)}%" if weight else "~"


class _Source:
    """A question as typed, and masked for the reader's functions."""

    def __init__(self, typed: str, masked: str) -> None:
        self.typed, self.masked, self.layout = typed, masked, gift.layout_of(masked)
        self.truth = gift.truth_in(masked, self.layout)
        self.answers = gift.answers_of(masked, self.layout) if self.truth is None else []

    def feedback_spans(self) -> dict[int, slice]:
        if self.truth is None:
            return {n: one.feedback for n, one in enumerate(self.answers) if one.feedback}
        # A statement has its feedback for the wrong answer, then for the right one.
        block = self.layout.answers
        hashes = [n for n in range(block.start, block.stop) if self.masked[n] == "#"][:2]
        spans = map(slice, (n + 1 for n in hashes), [*hashes[1:], block.stop])
        return dict(zip((1, 0) if self.truth else (0, 1), spans, strict=False))

    def marked(self, span: slice | None) -> Marked:
        return gift.marked(self.masked, span or slice(0, 0), self.layout.format)[0]

    def trimmed(self, span: slice) -> slice:
        end = span.start + len(self.masked[span].rstrip(f" \xa0\t\n{NOTHING}"))
        leading = _LEADING.match(self.masked, span.start, end)
        return slice(leading.end() if leading else end, end)

    def retyped(self, span: slice, new: Marked | None) -> str:
        """An answer or a piece of feedback, which may name its format. The span is trimmed."""
        if new is None:
            return self.typed[span]
        _, text = gift.marked(self.masked, span, new.format)
        named = self.typed[span.start : text.start] or guard(new.source.strip(), new.format)
        return named + self.reworded(text, new)

    def reworded(self, span: slice, new: Marked) -> str:
        """The text of a span, with no more changed than must be."""
        masked, source = gift.unwrapped(self.masked[span], new.format), new.source.strip()
        if _UNESCAPED.search(masked):  # what was plain in the old words may not be in the new
            return escaped(source)
        old = gift.unmasked(masked)
        head = common_length(old, source)
        tail = common_length(old[head:][::-1], source[head:][::-1])
        ends = [0, *(n for n, symbol in enumerate(masked, 1) if symbol != NOTHING)]
        typed, middle = self.typed[span], escaped(source[head : len(source) - tail])
        return typed[: ends[head]] + middle + typed[ends[len(old) - tail] :]


class GiftSaver(MarkedSaver):
    def parts(self, question: Question) -> Parts:
        return gift.parts_of(self._source(question).masked)

    def option_feedback(self, question: Question) -> Mapping[int, Marked]:
        source = self._source(question)
        return {n: source.marked(span) for n, span in source.feedback_spans().items()}

    def details(self, question: Question) -> Extras:
        source, (start, end) = self._source(question), place_of(question)
        lines = self._file.lines[self._first_comment(start) - 1 : end.line]
        comments = "".join(line for line in lines if line.lstrip().startswith("//"))
        noted = [
            (kind, text.replace(r"\]", "]").strip()) for kind, text in _NOTED.findall(comments)
        ]
        above = bisect_right(self._categories, start.line, key=lambda category: category[0])
        return Extras(
            id=next((text for kind, text in noted if kind == "id"), ""),
            title=source.layout.title,
            category=self._categories[above - 1][1],
            tags=tuple(text for kind, text in noted if kind == "tag"),
            weights=partial_credit(question, self.parts(question).weights),
            feedback=rich(source.marked(source.layout.feedback)),
        )

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        return self._file.edited(map(self._replacement, changes))

    def _replacement(self, change: Change) -> tuple[int, int, str]:
        first, last = place_of(change.question)
        start, end = self._offset(first), self._offset(last)
        if not change.edit.dropped:
            return start, end, _rewritten(self._source(change.question), self.revision(*change))
        if first.column:
            return start, end, ""
        gap = _GAP.match(self._file.text, end)  # its comments go too, with its id and tags
        return self._file.starts[self._first_comment(first) - 1], gap.end() if gap else end, ""

    @cached_property
    def _file(self) -> TextFile:
        return TextFile(self.data, self.name)

    @cached_property
    def _categories(self) -> list[tuple[int, str]]:
        lines = ((n, line.strip()) for n, line in enumerate(self._file.lines, 1))
        named = ((n, line[10:]) for n, line in lines if line[:10].upper() == "$CATEGORY:")
        return [(0, ""), *((n, category_path(gift.unmasked(gift.masked(c)))) for n, c in named)]

    def _first_comment(self, start: Position) -> int:
        line = start.line
        while line > 1 and self._file.lines[line - 2].lstrip().startswith("//"):
            line -= 1
        return line

    def _offset(self, position: Position) -> int:
        """The reader counted its columns in text without invisible characters."""
        line, column = self._file.lines[position.line - 1], position.column
        if len(seen := visible(line)) != len(line):
            within = bisect_left(range(len(line)), column, key=lambda n: len(visible(line[:n])))
            column = len(line) if column == len(seen) else within
        return self._file.starts[position.line - 1] + column

    def _source(self, question: Question) -> _Source:
        first, last = place_of(question)
        start, end, base = (
            self._offset(first),
            self._offset(last),
            self._file.starts[first.line - 1],
        )
        masked = "\n".join(map(gift.masked, self._file.lines[first.line - 1 : last.line]))
        masked = masked.translate({ord(one): NOTHING for one in set(masked) if not visible(one)})
        return _Source(self._file.text[start:end], masked[start - base : end - base])


def _rewritten(source: _Source, revision: Revision) -> str:
    splices, layout = Splices(source.typed), source.layout
    if stem := revision.stem():
        pieces = _round_the_blank(source, stem.marked.source)
        for whole, piece in zip((layout.before, layout.after), pieces, strict=True):
            span = source.trimmed(whole)
            typed = source.reworded(span, stem.marked._replace(source=piece))
            if whole is layout.before and not source.masked.endswith("]", 0, whole.start):
                typed = guard(piece.strip(), layout.format) + typed
            if whole is layout.after:
                splices.replace(whole.start, span.stop, " " * piece[:1].isspace() + typed)
            elif pieces[1]:
                splices.replace(span.start, whole.stop, typed + " " * piece[-1:].isspace())
            else:
                splices.replace(span.start, span.stop, typed)
    feedback = _feedback(source, revision)
    if revision.is_statement and source.truth is not None:
        span, is_true = source.trimmed(layout.answers), revision.edit.options[0].right
        if revision.keys_change or any(one.feedback is not None for one in revision.edit.options):
            wrong, right = reversed(feedback) if is_true else feedback
            verdict = f"{str(is_true).upper()}{wrong or '#' * bool(right)}{right}"
            splices.replace(span.start, span.stop, verdict)
    else:
        _arrange(splices, source, [*map(str.__add__, _answers(source, revision), feedback)])
    return splices.text()


def _round_the_blank(source: _Source, stem: str) -> tuple[str, str]:
    """The stem before and after the answers. A missing word's answers stand in its blank."""
    if not source.marked(source.layout.after).source.strip():
        return stem, ""
    earlier = source.masked[source.layout.before].count(BLANK)
    pieces = stem.split(BLANK)
    at = min(earlier + 1, len(pieces) - 1)
    before, after = BLANK.join(pieces[:at]), BLANK.join(pieces[at:])
    return (before, after) if at and after.strip() else (stem, "")


def _answers(source: _Source, revision: Revision) -> list[str]:
    """Each with its sign, less its feedback."""
    answers = []
    for number, weight in enumerate(revision.weights()):
        place, new = revision.places[number], revision.option(number)
        typed_sign = sign(weight, several=revision.several)
        if place is None or not source.answers:
            answers.append(typed_sign + _typed(new.marked if new else Marked(""), source))
            continue
        old = source.answers[place]
        text = source.trimmed(old.text)
        if weight == old.weight and not (revision.keys_change and revision.several):
            typed_sign = source.typed[old.sign.start : text.start]
        gap = source.typed[text.stop : old.text.stop] if old.feedback else ""
        answers.append(typed_sign + source.retyped(text, new.marked if new else None) + gap)
    return answers


def _feedback(source: _Source, revision: Revision) -> list[str]:
    """Each option's, behind its #."""
    spans, typed = source.feedback_spans(), []
    for number, place in enumerate(revision.places):
        whole = None if place is None else spans.get(place)
        new = revision.feedback(number, source.marked(whole))
        if whole is None or (new and not new.source):
            typed.append(f"#{_typed(new, source)}" if new and new.source else "")
        else:
            span = source.trimmed(whole)
            typed.append(source.typed[whole.start - 1 : span.start] + source.retyped(span, new))
    return typed


def _typed(new: Marked, source: _Source) -> str:
    is_usual = new.format == source.layout.format
    own = f"[{_FORMAT_NAMES.get(new.format, new.format)}]"
    is_bare = re.fullmatch(r"[\w ]*", new.source)
    return (guard(new.source, new.format) if is_usual or is_bare else own) + escaped(new.source)


def _arrange(splices: Splices, source: _Source, answers: list[str]) -> None:
    whole = [slice(one.sign.start, (one.feedback or one.text).stop) for one in source.answers]
    slots = [source.trimmed(span) for span in whole or [source.layout.answers]]
    before = re.search(r"\n[ \t]*\Z", source.typed[: slots[-1].start])
    extra = "".join((before[0] if before else " ") + answer for answer in answers[len(slots) :])
    for slot, answer in zip(slots, answers, strict=False):
        splices.replace(slot.start, slot.stop, answer)
    last = slots[min(len(answers), len(slots)) - 1].stop
    splices.replace(last, slots[-1].stop, extra)
