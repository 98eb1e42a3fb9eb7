"""Moodle's GIFT, forgiving the escapes that people forget where their meaning is plain."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scorer.bank.entry import BLANK, Entry, Malformed, other_type, truth_of, weight_of
from scorer.bank.html_text import CODE
from scorer.bank.lines import numbered_lines
from scorer.bank.marked_question import TRUTHS, Parts, marked_question
from scorer.bank.markup import LATEX, Format, Marked, moodle_format

# While a question is taken apart, noncharacters stand in for the symbols that are only text, and
# NOTHING for their backslashes and for comments. So every part keeps its place.
NOTHING = "\ufdef"
_SYMBOLS = "\\~=#{}:\n"
_STAND_INS = "".join(chr(0xFDE0 + place) for place in range(len(_SYMBOLS)))
_MASK, _UNMASK = str.maketrans(_SYMBOLS, _STAND_INS), str.maketrans(_STAND_INS, _SYMBOLS, NOTHING)
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
_ESCAPE_IN_LATEX = re.compile(r"\\([\\~=#{}:])")  # there, \n begins \neq
_ESCAPE_OR_LATEX = re.compile(f"{_ESCAPE.pattern}|{LATEX.pattern}")
_OPENS_ANSWERS = r"\s*+(?:[=~#}]|(?i:t|f|true|false)\s*+[#}])"
_TEXT_IN_BRACES = re.compile(rf"\{{(?!{_OPENS_ANSWERS})[^{{}}~]*\}}")
_NEXT_TITLE = re.compile(r"(?<=\})(?=\s*+::)")
_ANSWERS = re.compile(r"\{([^{}]*)\}")
_TITLE = re.compile(r"\s*::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?[\d.,]+)%")
_CODE_OR_LINE_BREAK = re.compile(rf"{CODE.pattern}|<pre\b(?:(?!</?pre\b).)*+|\n[ \t]*", re.DOTALL)
# Where an answer begins: at the start of a line, else of a word, else anywhere, as Moodle has it.
_SIGNS = tuple(map(re.compile, (r"\n[^\S\n]*[=~]", r"\s(?:~|=(?=[^\s=]))", r"~|(?<!~)=")))


class Position(NamedTuple):
    line: int
    column: int


class Answer(NamedTuple):
    """Spans in a masked question."""

    sign: slice  # with any weight
    text: slice
    feedback: slice | None  # after its #
    weight: float


class GiftParts(NamedTuple):
    """Spans in a masked question, which is `before`, the `block` between braces, and `after`."""

    title: str
    format: Format
    before: slice
    block: slice
    after: slice
    answers: slice  # the block, less any general feedback
    feedback: slice | None


def read(text: str, name: str) -> Iterator[Entry]:
    for start, end, source in _sources(text):
        where, title = f"{name}:{start.line}", _title(source)
        try:
            if kind := _other_type(source):
                yield other_type(where, kind, title or unmasked(source.partition("{")[0]))
            else:
                yield marked_question(where, parts_of(source), "gift", (start, end), title)
        except Malformed as error:
            yield error.at(where, title or unmasked(source.partition("{")[0]))


def masked(line: str) -> str:
    def hide(found: re.Match[str]) -> str:
        if found[1]:
            return NOTHING + found[1].replace("n", "\n").translate(_MASK)
        if " ~" in found[0]:  # not a formula, but answers that hold dollar signs
            return found[0]
        return _ESCAPE_IN_LATEX.sub(rf"{NOTHING}\1", found[0]).translate(_MASK)

    if line.lstrip().startswith("//"):
        return NOTHING * len(line)
    if "\\" in line or "$" in line:
        line = _ESCAPE_OR_LATEX.sub(hide, line)
    if "}" in line:
        line = _TEXT_IN_BRACES.sub(lambda braces: braces[0].translate(_MASK), line)
    return line


def unmasked(source: str) -> str:
    return source if source.isascii() else source.translate(_UNMASK)


def layout_of(source: str) -> GiftParts:
    start = title.end() if (title := _TITLE.match(source)) else 0
    format = _FORMAT.match(source, start)
    opening = source.index("{", start)
    closing = source.index("}", opening)
    general = source.find("####", opening, closing)
    return GiftParts(
        _title(source),
        moodle_format(format[1] if format else None),
        slice(format.end() if format else start, opening),
        slice(opening + 1, closing),
        slice(closing + 1, len(source)),
        slice(opening + 1, closing if general < 0 else general),
        None if general < 0 else slice(general + 4, closing),
    )


def parts_of(source: str) -> Parts:
    layout = layout_of(source)
    after = source[layout.after]
    stem = source[layout.before] + (BLANK + after if unmasked(after).strip() else "")
    text = Marked(unmasked(unwrapped(stem, layout.format)), layout.format)
    if (is_true := truth_in(source, layout)) is not None:
        return Parts(text, TRUTHS, [100 * is_true, 100 * (not is_true)], several=False)
    answers = answers_of(source, layout)
    weights = [answer.weight for answer in answers]
    options = [marked(source, answer.text, layout.format)[0] for answer in answers]
    # Moodle lets learners pick one of two answers with "=", but few who type that mean it.
    several = True if max(weights) < 100 else None if weights.count(100) > 1 else False
    return Parts(text, options, weights, several)


def truth_in(source: str, layout: GiftParts) -> bool | None:
    return truth_of(unmasked(source[layout.answers].partition("#")[0]).strip())


def answers_of(source: str, layout: GiftParts) -> list[Answer]:
    """The answers, split so that the = of "~E = mc^2" stays text."""
    block = source[layout.answers]
    first = layout.answers.stop - len(block.lstrip(f" \xa0\t\n{NOTHING}"))
    if source[first] not in "=~":
        raise Malformed("an answer lacks its sign: begin the right one with =, the others with ~")
    for sign in _SIGNS:
        found = (one.end() - 1 for one in sign.finditer(source, first + 1, layout.answers.stop))
        spans = list(pairwise([first, *found, layout.answers.stop]))
        answers = [_answer(source, start, end, "=") for start, end in spans]
        if not any(answer.weight > 0 for answer in answers):
            answers = [_answer(source, start, end, "~=") for start, end in spans]
        is_by_line = sign is _SIGNS[0]  # feedback may then hold a ~
        ends = [answer.text.stop for answer in answers] if is_by_line else [e for _, e in spans]
        texts = (source[start + 1 : end] for (start, _), end in zip(spans, ends, strict=True))
        has_key = any(answer.weight > 0 for answer in answers)
        if has_key and len(answers) > 1 and not any("~" in text for text in texts):
            break
    return answers


def marked(source: str, span: slice, format: Format) -> tuple[Marked, slice]:
    """The text in a span, which may name its own format, and the span without that name."""
    if own := _FORMAT.match(source, span.start, span.stop):
        span, format = slice(own.end(), span.stop), moodle_format(own[1])
    return Marked(unmasked(unwrapped(source[span], format)), format), span


def unwrapped(source: str, format: Format) -> str:
    """Masked text whose lines run on, outside code and Markdown."""

    def join(found: re.Match[str]) -> str:
        return " ".ljust(len(found[0]), NOTHING) if found[0][0] == "\n" else found[0]

    return source if format == "markdown" else _CODE_OR_LINE_BREAK.sub(join, source)


def _sources(text: str) -> Iterator[tuple[Position, Position, str]]:
    """Where each item starts and ends, and its masked text."""
    pieces: list[str] = []
    passed = ""  # empty lines and comments since the last piece
    start = end = Position(0, 0)
    depth, answered, after_blank = 0, False, False
    for number, typed in numbered_lines(text):
        line = masked(typed)
        is_blank = not line.strip() or line.lstrip().upper().startswith("$CATEGORY:")
        if is_blank or typed.lstrip().startswith("//"):
            passed += "\n" + NOTHING * len(line)
            after_blank = after_blank or is_blank
            continue
        column = 0
        for piece in _NEXT_TITLE.split(line) if "::" in line else [line]:
            if pieces and _begins(piece.strip(), pieces[-1].rstrip(), depth, answered, after_blank):
                yield start, end, "".join(pieces)
                pieces, depth, answered = [], 0, False
            start = start if pieces else Position(number, column)
            pieces.append(f"{passed}\n{piece}" if pieces else piece)
            column += len(piece)
            end = Position(number, column)
            depth = max(0, depth + piece.count("{") - piece.count("}"))
            passed, answered, after_blank = "", answered or "}" in piece, False
    if pieces:
        yield start, end, "".join(pieces)


def _begins(line: str, previous: str, depth: int, answered: bool, after_blank: bool) -> bool:
    if depth:
        return line.startswith("::") or (after_blank and line[0] not in "=~#}")
    follows = answered and (line.startswith("::") or previous.endswith("}"))
    # A missing word's sentence may go on after its answers.
    goes_on = line[0] in ".,;?!" or (line[0].islower() and "{" not in line)
    return (after_blank and (answered or line[0] != "{")) or (follows and not goes_on)


def _title(source: str) -> str:
    return unmasked(title[1]).strip() if (title := _TITLE.match(source)) else ""


def _other_type(source: str) -> str | None:
    before, *rest = _ANSWERS.split(source[title.end() if (title := _TITLE.match(source)) else 0 :])
    if any(brace in text for text in (before, *rest[1::2]) for brace in "{}"):
        raise Malformed(r"a brace lacks its partner: close the answers with }, or type \{ or \}")
    if len(rest) != 2:
        return "cloze" if rest else "description"
    answers = rest[0].partition("####")[0].replace(NOTHING, "").strip()
    if not answers:
        return "essay"
    if answers.startswith("#"):
        return "numerical"
    if "~" in answers or truth_of(answers.partition("#")[0].strip()) is not None:
        return None
    return "matching" if "->" in answers else "short-answer"


def _answer(source: str, start: int, end: int, key_sign: str) -> Answer:
    """`key_sign` is "=", or the "~=" of those who put a ~ before every answer."""
    is_key = source.startswith(key_sign, start)
    text = start + (len(key_sign) if is_key else 1)
    weight = 100.0 * is_key
    if given := _WEIGHT.match(source, text, end):
        text, weight = given.end(), weight_of(given[1])
    if (hash := source.find("#", text, end)) < 0:
        return Answer(slice(start, text), slice(text, end), None, weight)
    return Answer(slice(start, text), slice(text, hash), slice(hash + 1, end), weight)
