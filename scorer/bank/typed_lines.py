"""What each line of a typed exam is, as far as it and the next can tell."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from scorer.bank.shown import ShownLine, Spot

Kind = Literal["option", "number", "bullet", "box", "key", "pairs", "note", "code", "text"]

_BULLETS = "-•◦○●▪·"
BOX = r"[\[(](?P<box>[ xX*✓✔]?)[\])](?= |$)|(?P<ballot>[☐☑☒])\ufe0f?"
_OPTION = re.compile(
    rf"(?:[{_BULLETS}] +)?(?:(?:{BOX})\s*|(?P<tick>[*✓✔✅])\ufe0f?\s?|[❌✗✘]\s?)?"
    r"(?:(?:[Oo]ption|[Cc]hoice) )?(?P<open>[(\[]?)(?P<label>[A-WYZa-wyz])"
    r"(?P<close>\.\)|[.)\]:]| ?[-–] |\t)\s*(?P<text>.*)"
)
_BARE_OPTION = re.compile(r"(\*?)([A-Ha-h]) +(.+)")
_NUMBER = re.compile(
    r"(?:[^\w\s(*\[-]++\s*+)?(?:(?:question|ques|qn|q|item|problem|mcq|no)[ .#]*(\d{1,6})\b\s*+"
    r"(?:of \d+\s*)?(?:[.):–—-]|$|(?=(?-i:[A-Z(\[])))"
    r"|(?:_++\s*+)?\*?\(?(\d{1,6})(?:\.?\)|[.:](?!\d)|\t|\ufe0f\u20e3"
    r"| ?[-–] (?=(?-i:[A-Z]))))\s*(.*)",
    re.IGNORECASE,
)
_BULLET = re.compile(rf"(?:[{_BULLETS}*]\s+)?(?:(?:{BOX})\s*)?(?P<text>.*)")
KEY_LINE = re.compile(
    r"\W{0,6}?(?P<word>(?:the )?(?:correct|right|best) (?:answer|option|choice|response|letter)s?"
    r"|(?:view|show|reveal|see|check|click\b.{0,25}) (?:the )?(?:correct )?(?:answer|solution)s?"
    r"|(?:the |final )?answers?(?: key)?|ans|key|correct|solutions?|reveal|spoiler)"
    r"(?:\(s\)| (?:and|&) explanation)?"
    r"(?:(?: to| for)? (?:q|question )?\d+(?=: \S))?"
    r"(?: (?:is|are)\b:?|\t|\s*+(?:[:=.–—→-]>?)++|$|(?= +\(?(?-i:[A-Z])(?:[.)]|$)| +\(\w\)))"
    r"[\s:]*(?P<text>.*)",
    re.IGNORECASE,
)
# What may stand above the options and is no part of the stem.
LABEL = re.compile(
    r"\W{0,4}(?:(?:answer )?(?:options|choices)|answers|possible answers"
    r"|(?:select|choose) one(?: or more| answer| option)?)\W*$"
    r"|\W{0,4}(?:explanations?|(?:general )?feedback|rationales?|points?|pts|marks?|difficulty"
    r"(?: level)?|dif|level|topic|subject|chapter|(?:learning )?(?:objective|outcome)|obj|id|tags?"
    r"|standards?|skills?|dok|lo|(?:cognitive|complexity)(?: level)?|competency|concept tested"
    r"|(?:question )?type|(?:quiz )?title|category|bloom[\w'’ ]{0,20})(?:\s*[:\t]|$)"
    r"|(?:option|choice|letter)s?\t(?!\W*[a-z][.)])"  # over a table of options
    r"|(?:page \d+(?: of \d+)?|clear my choice|flag question"
    r"|not yet answered|marked out of [\d.]+)$",
    re.IGNORECASE,
)
_NOTE = re.compile(
    rf"{LABEL.pattern}|[@~] |(?:\.\.\.|…) |_{{3,}}$|\W{{0,4}}(?:(?:in)?correct|wrong)[!.:]"
    r"|\W{0,4}(?:reason(?:ing)?|hint|note|references?|ref|source|justification|why\b[^:?]{0,50}"
    r"|distract[eo]rs?"
    r"|[\w ]{0,20}(?:analysis|feedback|rationales?|explanations?))\s*:",
    re.IGNORECASE,
)
KEY_PAIR = re.compile(
    r"(?<!\w)(?:q|question )?(\d{1,6})[\s.):=–→|-]*+(?:,(?! ))?\(?"
    r"([a-z]\b(?:(?:, ?| and | ?& ?)[a-z]\b)*+|true\b|false\b)[.)]?",
    re.IGNORECASE,
)
_LEAD = re.compile(r"(?:question(?: text)?|q|stem) ?(?:[:.] +(?!\d)|:$|\t(?!answer|\d))", re.I)
_TAG = re.compile(r"[(\[][\w ,/'-]{4,40}[)\]]: +(?=\S)")  # Q1 (Easy): Which
_VERDICT = re.compile(  # 1. Frogs are amphibians. (T)
    r"\d{1,4}[.)]\s+[A-Z](?![.)])\S* [^.!?]+[.!](?: +[-–—])?\s+"
    r"([(\[]?((?<=[(\[])[TF]|True|False|TRUE|FALSE)[)\]]?)"
)
_MARGIN = re.compile(r"_*+ ?([A-ETF]|True|False) ?_*+\s+(?=\d{1,4}[.)]\s+\w\w)")  # __B__ 1. Which
_RULE = re.compile(r"(?:[-=*] ?){3,}")
_MAY_HOLD_MORE = re.compile(r"[.):!\t]")  # than one option, key or stem
_INLINE_LABEL = re.compile(r"(?<!\S)\*?(\(?)([A-Ja-j])([.)](?=\s)|(?=\t))")
_INLINE_KEY = re.compile(r"(?<=\s)[(\[]?(?:correct )?(?:answer|ans)\s?:", re.IGNORECASE)
_NO_OPTIONS = re.compile(rf"(?:\w\t+)*+\w$|{KEY_LINE.pattern}", re.IGNORECASE)  # a row of keys
_SHORT_KEY = re.compile(r"\s*\(?(?:[A-Ha-h]|(?i:true|false))[.)\]]*")


class Line(NamedTuple):
    """A line, or one of the options that share a line."""

    kind: Kind
    whole: Spot
    body: Spot  # less its label
    label: str = ""
    style: str = ""  # the label's case and punctuation, or a key line's word
    label_at: int = 0
    mark: bool | None = None  # True for a star or a tick, False for an empty box
    after_blank: bool = False
    after_rule: bool = False

    @property
    def text(self) -> str:
        line, start, end = self.body
        return line.text[start:end]

    @property
    def shown(self) -> ShownLine:
        return self.whole.line

    @property
    def indent(self) -> int:
        lead = self.shown.lead or self.shown.text
        return len(lead) - len(lead.lstrip())

    @property
    def is_first_option(self) -> bool:
        return self.kind == "option" and self.label == "A"


_NOWHERE = Spot(ShownLine(0, ""), 0, 0)
EDGE = Line("note", _NOWHERE, _NOWHERE, after_blank=True)  # before the first line, after the last


def classified(shown: Iterable[ShownLine]) -> list[Line]:
    """The lines that are not blank. One that holds several options is several lines."""
    lines = [EDGE, *_lines(shown), EDGE]
    for place in range(1, len(lines) - 1):
        if lines[place].kind == "text":
            lines[place] = _as_bare_option(*lines[place - 1 : place + 2]) or lines[place]
    lettered = [place for place, line in enumerate(lines) if line.kind == "option"]
    for before, place, after in zip([0, *lettered], lettered, [*lettered[1:], 0], strict=False):
        if not _follows(lines[before], lines[place]) and not _follows(lines[place], lines[after]):
            line = lines[place]
            # As "Q.1 Which" and "- [ ] E. coli" are.
            if other := _unlettered(line.whole) if line.label == "Q" else _bullet(line.whole):
                lines[place] = other._replace(after_blank=line.after_blank)
    # An option that was struck out still holds its letter, unless another has taken that.
    return [
        line
        for line, after in pairwise(lines[1:])
        if line.shown.role != "struck" or (line.kind == "option" and line.label != after.label)
    ]


def is_key_list(text: str) -> bool:
    """Whether it holds only such pairs as "1. B" or "2-C"."""
    return bool(KEY_PAIR.match(text)) and not KEY_PAIR.sub("", text).strip(" \t,;|")


def is_set(found: re.Match[str]) -> bool | None:
    """Whether the `BOX` of a match is ticked, if it has one."""
    box = found["box"] if found["box"] is not None else found["ballot"]
    return None if box is None else box not in ("", " ", "☐")


def _follows(before: Line, line: Line) -> bool:
    are_options = before.kind == line.kind == "option" and before.style == line.style
    return are_options and 0 < ord(line.label) - ord(before.label) < 4


def _as_bare_option(before: Line, line: Line, after: Line) -> Line | None:
    """A line such as "B Paris", whose letter only its neighbours can tell from a word."""
    if not (bare := _BARE_OPTION.fullmatch(line.text)):
        return None
    letter = bare[2].upper()
    following = _BARE_OPTION.fullmatch(after.text) if after.kind == "text" else None
    next_letter = following[2].upper() if following else after.label * (after.kind == "option")
    if letter == "A":
        fits = next_letter == "B" and (after.kind == "option" or bare[2] == "A")
        style = after.style or "A "
    else:
        style = before.style
        fits = before.kind == "option" and before.label == chr(ord(letter) - 1)
        fits &= next_letter not in ("A", letter) and bare[2].isupper() == ("A" in style)
    body, at = line.body.within(*bare.span(3)), line.body.start + bare.start(2)
    option = Line("option", line.whole, body, letter, style, at, bool(bare[1]) or None)
    return option._replace(after_blank=line.after_blank) if fits else None


def _lines(lines: Iterable[ShownLine]) -> Iterator[Line]:
    after_blank, after_rule = True, False
    for shown in lines:
        if shown.role == "code":
            everything = Spot(shown, 0, len(shown.text))
            yield Line("code", everything, everything)
            after_blank = after_rule = False
            continue
        text = shown.text.strip()
        if not text or _RULE.fullmatch(text):
            after_blank, after_rule = True, after_rule or bool(text)
            continue
        start = shown.text.index(text)
        whole = Spot(shown, start, start + len(text))
        if _MAY_HOLD_MORE.search(text, 3) or _MARGIN.match(text):
            rest, margin = _less_margin(whole)
            first, *others = map(_line, _pieces(rest))
            others[:0] = margin
        else:
            first, others = _line(whole), []
        yield first._replace(after_blank=True, after_rule=after_rule) if after_blank else first
        yield from others
        after_blank = after_rule = False


def _less_margin(whole: Spot) -> tuple[Spot, list[Line]]:
    """A line, and the key that may stand before its number or after its statement."""
    text = whole.text
    if found := _MARGIN.match(text):
        rest, spans = whole.within(found.end(), len(text)), [found.span(), found.span(1)]
    elif (found := _VERDICT.fullmatch(text)) and not is_key_list(text):
        rest = whole.within(0, len(text[: found.start(1)].rstrip(" -–—")))
        spans = [found.span(1), found.span(2)]
    else:
        return whole, []
    return rest, [Line("key", whole.within(*spans[0]), whole.within(*spans[1]), style="margin")]


def _line(whole: Spot) -> Line:
    text = whole.text
    if lead := _LEAD.match(text):
        return Line("text", whole, whole.within(lead.end(), len(text)), style="lead")
    if found := _OPTION.fullmatch(text):
        letter, at = found["label"], whole.start + found.start("label")
        style = found["open"] + ("A" if letter.isupper() else "a") + found["close"]
        body = Spot(whole.line, whole.start + found.start("text"), whole.end)
        return Line(
            "option", whole, body, letter.upper(), style, at, bool(found["tick"]) or is_set(found)
        )
    return _unlettered(whole)


def _unlettered(whole: Spot) -> Line:
    text = whole.text
    if found := KEY_LINE.fullmatch(text):
        return Line("key", whole, key_of(whole, found), style=found["word"].lower())
    if found := _NUMBER.fullmatch(text):
        group = 1 if found[1] else 2
        label, at = str(int(found[group])), whole.start + found.start(group)
        style = re.sub(r"[\d\s*]", "", text[: found.start(3)])
        lead = _LEAD.match(found[3]) or _TAG.match(found[3])
        body = whole.within(found.start(3) + (lead.end() if lead else 0), len(text))
        return Line("number", whole, body, label, style, at, text[0] == "*" or None)
    if is_key_list(text):
        return Line("pairs", whole, whole)
    if _NOTE.match(text):
        return Line("note", whole, whole)
    return _bullet(whole) or Line("text", whole, whole)


def _bullet(whole: Spot) -> Line | None:
    found = _BULLET.fullmatch(whole.text)
    if not found or not (found.start("text") or whole.line.lead.strip(" \t#")):
        return None
    body, mark = whole.within(*found.span("text")), is_set(found)
    style = whole.line.lead or whole.text[0]
    return Line("bullet" if mark is None else "box", whole, body, style=style, mark=mark)


def key_of(whole: Spot, found: re.Match[str]) -> Spot:
    """What a match of `KEY_LINE` gives as the key: nothing, for a blank to be filled in."""
    text = found["text"]
    text = text.rstrip(")]") if found.string[0] in "([" else text
    signs = "✓✔✅\ufe0f " + "*`|" * (len(text.strip("*`| ")) == 1)  # markup left around a letter
    text = text.rstrip(signs)
    start = found.start("text") + len(text) - len(text.lstrip(signs))
    return whole.within(start, found.start("text") + len(text) if text.strip("_. ") else start)


def _pieces(whole: Spot) -> list[Spot]:
    line = whole.text
    labels = list(_INLINE_LABEL.finditer(line))
    key = _INLINE_KEY.search(line) if ":" in line else None
    if (len(labels) < 2 and not key) or _NO_OPTIONS.match(line) or is_key_list(line):
        return [whole]
    labels = [one for one in labels[:100] if line.count("`", 0, one.start()) % 2 == 0]
    # In columns, options are parted by wide gaps and come in any order; in prose, from A.
    starts = [label.start() for label in labels if _after_gap(line, label.start())]
    if len(starts) < 2 or line[: starts[0]].strip():
        starts = _alphabetical(labels) if labels and not _NOTE.match(line) else []
    if key and (starts or _SHORT_KEY.fullmatch(line, key.end())):
        starts = [start for start in starts if start < key.start()] + [key.start()]
    pieces = map(whole.within, [0, *starts], [*starts, len(line)])
    return [piece for piece in pieces if piece.start < piece.end]


def _after_gap(line: str, place: int) -> bool:
    return place == 0 or line[place - 1] == "\t" or line[max(0, place - 2) : place] == "  "


def _alphabetical(labels: list[re.Match[str]]) -> list[int]:
    """Where a run of like labels stands, if it is long enough not to be chance."""
    for first in labels[: 3 if labels[0].start() else 1]:  # an option may cite the others
        if first[2] in "Aa" or first.start() == 0:
            run = [first]
            for label in labels:
                is_next = ord(label[2]) == ord(run[-1][2]) + 1 and label.start() > run[-1].end() + 1
                if is_next and (label[1], label[3]) == (first[1], first[3]):
                    run.append(label)
            if len(run) > 2 or (len(run) == 2 and first.start() == 0 and first[3] == ")"):
                return [label.start() for label in run]
    return []
