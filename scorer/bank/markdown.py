"""Typed text as it shows, if it is Markdown.

People type stars, underscores and indents into plain text too, and no file name tells which it is.
So markdown-it finds the structure, with the rules left out that would garble plain text, and each
line keeps its number and the place of every piece of it.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from scorer.bank.notation import subscript, superscript
from scorer.bank.sheets import Row, Sheet, filled_row
from scorer.bank.shown import Role, ShownLine, StyledText
from scorer.question import PICTURE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLOCK_SIGN = re.compile(r"^[ \t]*+(?:#{1,6} |[-*+>] |```|~~~|\|?[ :]*-+[ :]*\|)", re.MULTILINE)
_INLINE_SIGN = re.compile(r"[*_<]|~~|!\[|\\[#.)]|&\w+;")
_CONTAINERS = re.compile(r"(?:\s*+(?:>(?!>>) ?|[-*+]\s+|(?P<heading>#{1,6})\s+))*+")
# What is text, though Markdown could take it for emphasis: formulas, blanks, 2*3*4 and __init__.
_LITERAL = re.compile(
    r"\\\(.{0,999}?\\\)|\\\[.{0,999}?\\\]|\$(?=\S)[^$]{1,999}(?<=\S)\$(?!\d)|_{3,}|__[a-z_]+?__"
    r"|(?<=[^\W_])\*++(?=[\w(])|(?<=\))\*(?=[\w(])|/\*|\*/|\\[*_]"
)
_TAGS = "u|ins|mark|b|strong|em|i|sub|sup"
_HAVE_SIGNS = ("b", "strong", "em", "i")  # for which Markdown has stars
_HTML = re.compile(
    rf"(?P<code>`[^`]*`)|<(?P<tag>{_TAGS})>(?P<inner>[^<>]+)</(?P=tag)>"
    r"|(?P<picture>!\[[^\[\]]*\]\([^()]*\))|(?P<summary></summary>)"
    r"|\\(?=[*_#])|(?<=^\d)\\(?=[.)])|(?<=^\d\d)\\(?=[.)])|^(?:&(?:nbsp|e[mn]sp);)+"
    r"|(?P<fold></?details[^<>]*>|<summary>|</?p>)|(?<!\w[.)] )<br ?/?>\s*$"
)
_FOLD = re.compile(r"[\s>]*<details[^<>]*>")
_LOOKS = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic", "s": "struck"}
_LOOKS |= {"u": "underline", "ins": "underline", "mark": "highlight"}
_SHIFTS = {"sub": subscript, "sup": superscript}
_CELL = re.compile(r"(?:\\.|[^|\\])*+")
_LONGEST = 10_000  # characters in a line that is searched for emphasis


def shown_lines(text: str) -> list[ShownLine]:
    """One for each line of the text."""
    roles = _roles(text) if _BLOCK_SIGN.search(text) else {}
    lines, is_folded = [], False
    for place, line in enumerate(text.split("\n")):
        if place in roles or _INLINE_SIGN.search(line):
            is_folded = is_folded or (roles.get(place) != "code" and bool(_FOLD.match(line)))
            lines.append(_shown(place + 1, line, roles.get(place), is_folded))
            is_folded = is_folded and "</details>" not in line
        else:
            lines.append(ShownLine(place + 1, line))
    return lines


def sheets_of(lines: list[ShownLine], name: str) -> list[Sheet]:
    """Its tables."""
    sheets = []
    for is_table, group in groupby(lines, lambda line: line.role == "row" or line.typed == ""):
        rows: list[Row] = []
        formatted: dict[tuple[int, int], ShownLine] = {}
        for line in group if is_table else ():
            own: list[list[StyledText]] = [[]]
            for run in line.runs:
                if run.start == run.end and run.text == "\t":
                    own.append([])
                else:
                    own[-1].append(run._replace(text=re.sub(r"<br ?/?>", "\n", run.text)))
            cells = [ShownLine.of_runs(line.number, runs) for runs in own]
            formatted |= {(line.number, column): cell for column, cell in enumerate(cells)}
            rows += filled_row(line.number, [cell.text for cell in cells])
        if rows:
            sheets.append(Sheet(name, rows, False, formatted, end=rows[-1].number))
    return sheets


def cell_spans(line: str) -> list[tuple[int, int]]:
    """Where the cells of a table's row stand, with their padding."""
    spans, place = [], line.index("|") + 1 if line.lstrip().startswith("|") else 0
    while line[place:].strip() and (cell := _CELL.match(line, place)):
        spans.append(cell.span())
        place = cell.end() + 1
    return spans


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    blocks = ["fence", "blockquote", "hr", "list", "heading", "table"]
    parser = MarkdownIt("zero").enable([*blocks, "backticks", "emphasis", "strikethrough"])
    parser.core.ruler.disable(["inline", "text_join"])  # most lines have no need of it
    return parser


def _roles(text: str) -> dict[int, str]:
    """The lines, counted from 0, that Markdown takes for more than text."""
    roles: dict[int, str] = {}
    for token in _parser().parse(text):
        first, end = token.map or (0, 0)
        if token.type == "fence":
            # A fence that is never closed, or that holds a whole quiz, was pasted from a chat.
            is_closed = token.content.count("\n") == end - first - 2
            if is_closed and (token.level or not _is_quiz(token.info, token.content)):
                roles |= dict.fromkeys(range(first, end), "code")
            else:
                roles |= dict.fromkeys([first, end - 1][: 1 + is_closed], "rule")
        elif token.type == "table_open":
            roles[first + 1] = "rule"
        elif token.type == "tr_open":
            roles[first] = "row"
        elif token.type in ("heading_open", "list_item_open"):
            roles.setdefault(first, "nested")
        elif token.type == "blockquote_open":
            roles |= dict.fromkeys(range(first, end), "nested")
    return roles


def _is_quiz(language: str, content: str) -> bool:
    is_text = language.strip() in ("", "text", "txt", "plaintext", "aiken", "markdown", "md")
    return is_text and bool(
        re.search(r"^\W{0,4}B[.)] .*\n(?:.*\n){0,9}?answer:", content, re.I | re.M)
    )


def _shown(number: int, line: str, found: str | None, is_folded: bool) -> ShownLine:
    if found in ("code", "rule"):
        return (
            ShownLine(number, line, role="code")
            if found == "code"
            else ShownLine(number, "", typed="")
        )
    role: Role = "text"
    lead = ""
    if found == "row" and "|" in line:
        role, runs = "row", []
        for start, end in cell_spans(line):
            start, end = end - len(line[start:end].lstrip()), start + len(line[start:end].rstrip())
            runs += [
                *_runs(line, start, max(start, end), False),
                StyledText("\t", start=end, end=end),
            ]
        runs = [run._replace(text=run.text.replace("\\|", "|")) for run in runs[:-1]]
    elif found and (containers := _CONTAINERS.match(line)):
        role, lead = (
            "heading" if containers["heading"] else "text",
            re.sub("> ?", "", containers[0]),
        )
        runs = _runs(line, containers.end(), len(line), is_folded)
    else:
        runs = _runs(line, 0, len(line), is_folded)
    return ShownLine.of_runs(number, runs, role)._replace(lead=lead, typed=line)


def _runs(line: str, start: int, end: int, is_folded: bool) -> list[StyledText]:
    if not _INLINE_SIGN.search(line, start, end) or len(line) > _LONGEST:
        return [StyledText(line[start:end], start=start, end=end)]
    runs = [part for run in _emphases(line, start, end) for part in _less_html(run, is_folded)]
    kept = [run for run in runs if "struck" not in run.looks]
    # Struck text is gone, unless it is all that an option has to say.
    if len(kept) < len(runs) and sum(len(run.text.strip()) for run in kept) < 4:
        return [StyledText(line[start:end], start=start, end=end)]
    return kept


def _emphases(line: str, start: int, end: int) -> Iterator[StyledText]:
    masked = _LITERAL.sub(lambda text: "x" * len(text[0]), line[start:end])
    if not any(sign in masked for sign in "*_~"):
        yield StyledText(line[start:end], start=start, end=end)
        return
    looks: list[str] = []
    parser, place = _parser(), start
    for token in parser.inline.parse(masked, parser, {}, []):
        size = len(token.markup if token.nesting else token.content)
        if token.type == "code_inline":  # whose content has lost its padding
            closing = re.compile(f"(?<!`){token.markup}(?!`)").search(
                line, place + len(token.markup)
            )
            size = (closing.end() if closing else end) - place
        if token.nesting > 0:
            looks.append(_LOOKS[token.tag])
        elif token.nesting < 0:
            looks.pop()
        elif size:
            yield StyledText(line[place : place + size], frozenset(looks), place, place + size)
        place += size


def _less_html(run: StyledText, is_folded: bool) -> Iterator[StyledText]:
    """Tags count only in pairs, or where an answer is folded away: a quiz may ask about <p>."""

    def part(start: int, end: int) -> StyledText:
        return StyledText(run.text[start:end], run.looks, run.start + start, run.start + end)

    done = 0
    for found in _HTML.finditer(run.text):
        is_plain = found["fold"] or found["summary"] or found["tag"] in _HAVE_SIGNS
        if found["code"] or (is_plain and not is_folded):
            continue
        yield part(done, found.start())
        done = found.end()
        if tag := found["tag"]:
            inner = part(*found.span("inner"))
            if tag in _SHIFTS:
                yield part(*found.span())._replace(text=_SHIFTS[tag](inner.text))
            else:
                yield inner._replace(looks=run.looks | {_LOOKS[tag]})
        elif found["picture"] or found["summary"]:
            yield part(*found.span())._replace(text=PICTURE if found["picture"] else ": ")
    yield part(done, len(run.text))
