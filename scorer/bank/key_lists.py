"""The list or table of answers that follows typed questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_uppercase

from scorer.bank.entry import truth_of
from scorer.bank.keys import KeySource
from scorer.bank.readings import label_span
from scorer.bank.shown import Spot, whole_looks
from scorer.bank.typed_blocks import WrittenKey
from scorer.bank.typed_lines import EDGE, KEY_LINE, KEY_PAIR, Line, is_key_list, key_of

LISTED = KeySource("the list of answers")
HEADING = re.compile(
    r"(?:.{0,60}\W)?(?:answer (?:key|sheet)s?|mark(?:ing)? (?:scheme|key))\b.{0,60}|\W*(?:key|"
    r"(?:\w+ ){0,2}(?:answers|solutions)(?: (?:and|&|with|to|for) [\w ]{1,40})?)\W*(?:\(.*\))?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:q|question|no|#)?[ .]*(\d{1,6})[.):]?", re.IGNORECASE)
_NUMBERS = re.compile(r"\d[.)]?[\s|]+[Qq]?\d")
_RUN_ON = re.compile(r"(?:^|[,;]? \|? ?)(\d{1,6}) ?[.):–-] ?(?=\(?[A-Za-z](?:[.)] | [-–(]))")
_KEY_HEADER = re.compile(r"\b(?:answers?|ans|key|correct|option|letter|version|form)\b", re.I)
_MARKS = ("x", "✓", "✔", "●", "✅", "*")
_LOOK_AHEAD = 4  # lines of titles between the heading and the first answer


@dataclass
class ListedKey:
    number: str
    at: Spot
    title: str = ""  # of its section
    stem: str = ""  # where the list repeats it
    keys: list[WrittenKey] = field(default_factory=list)
    extent: list[Spot] = field(default_factory=list)

    def add(self, spot: Spot, source: KeySource = LISTED, letter: str = "") -> None:
        self.keys.append(WrittenKey([spot], source, self.extent, letter))


def parts_of(lines: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """The lines of some questions, and of the list of answers that closes them, if one does."""
    leads_on, following, beyond = [], EDGE, EDGE  # whether options come next, for each line
    for line in reversed(lines):
        is_lettered = following.is_first_option and beyond.kind == "option"
        leads_on.append(is_lettered or following.kind == "box")
        if line.kind in ("option", "box", "number", "key", "pairs"):
            following, beyond = line, following
    leads_on.reverse()
    start = place = 0
    after_options = is_numbered = False
    while place < len(lines):
        line = lines[place]
        if place > start and _opens_list(lines, place, leads_on, after_options):
            ends = (n for n in range(place + 1, len(lines)) if leads_on[n])
            end = next((n for n in ends if _is_stem(lines[n], is_numbered)), len(lines))
            yield lines[start:place], lines[place:end]
            while lines[end - 1].kind == "text" and place + 1 < end < len(lines):
                end -= 1  # the next part's title
            start = place = end
            after_options = False
            continue
        is_numbered |= line.kind == "number"
        after_options = line.kind in ("option", "box", "bullet") or (
            after_options and line.kind != "number" and not line.text.endswith("?")
        )
        place += 1
    yield lines[start:], []


def _opens_list(lines: list[Line], place: int, leads_on: list[bool], after_options: bool) -> bool:
    line = lines[place]
    if line.kind in ("option", "box", "code"):
        return False
    if line.kind == "key" and (is_key_list(line.text) or _run_on(line.body)):
        return len(line.text) > 2
    if line.kind in ("number", "pairs"):
        is_bare = after_options and not leads_on[place] and is_key_list(line.whole.text)
        return is_bare or (after_options and _is_across(lines[place : place + 2]))
    text = line.whole.text
    if after_options and _is_across(lines[place : place + 2]):
        return True
    is_header = "\t" in text and bool(_KEY_HEADER.search(text))
    is_header &= line.kind != "key" or text.count("\t") > 1
    if not is_header and not HEADING.fullmatch(text):
        return False
    for ahead in range(place + 1, min(place + 1 + _LOOK_AHEAD, len(lines))):
        other = lines[ahead]
        if other.kind in ("number", "pairs") or _is_across(lines[ahead : ahead + 2]):
            is_own = line.kind == "key" and ahead > place + 1 and _is_key(lines[place + 1].text)
            return not is_own and not (leads_on[ahead] and _is_stem(other, True))
        if other.kind not in ("text", "note"):
            break
    return False


def _is_key(text: str) -> bool:
    span = label_span(text)
    is_word = span is not None and text[span[1] : span[1] + 2].strip().isalpha()  # "A frog is"
    return (span is not None and not is_word) or truth_of(text) is not None


def _is_stem(line: Line, is_numbered: bool) -> bool:
    kinds = ("number",) if is_numbered else ("number", "text")
    is_key = (_is_key(line.text) and not line.text.endswith("?")) or KEY_LINE.match(line.text)
    return line.kind in kinds and not is_key


def _cells(line: Line) -> list[Spot]:
    spot = Spot(line.shown, 0, len(line.shown.text))
    if "\t" not in spot.text:
        return [spot.within(*word.span()) for word in re.finditer(r"[^\s|]+", spot.text)]
    tabs = [-1, *(tab.start() for tab in re.finditer("\t", spot.text)), spot.end]
    return [spot.within(before + 1, after) for before, after in pairwise(tabs)]


def _is_across(rows: Sequence[Line]) -> bool:
    """Whether it is a row of numbers over a row of their keys."""
    if (
        len(rows) < 2
        or not _NUMBERS.search(rows[0].whole.text)
        or not rows[1].whole.text.strip("|")
    ):
        return False
    above, below = ([cell.text for cell in _cells(row) if cell.text] for row in rows)
    numbers = above[not _NUMBER.fullmatch(above[0]) :]
    are_numbers = len(numbers) > 1 and all(map(_NUMBER.fullmatch, numbers))
    return (
        are_numbers
        and 0 <= len(above) - len(below) < len(numbers)
        and not _NUMBER.fullmatch(below[0])
    )


def listed_keys(lines: list[Line]) -> list[ListedKey]:
    entries: list[ListedKey] = []
    title, header, first, skip = "", list[str](), None, False
    for line, after in zip(lines, [*lines[1:], EDGE], strict=False):
        pairs = line.body if line.kind == "key" else line.whole
        is_row, count = "\t" in line.whole.text, len(entries)
        if skip:
            skip = False
        elif skip := _is_across([line, after]):
            entries += _across(line, after)
        elif is_key_list(pairs.text) and not (is_row and header):
            entries += _pairs(pairs)
        elif not is_row and (run_on := _run_on(pairs)):
            entries += run_on
        elif is_row and _NUMBER.fullmatch(_cells(line)[0].text):
            entries += _down(_cells(line), header)
        elif is_row:
            header = [cell.text for cell in _cells(line)]
        elif line.kind == "number" and (not first or _is_alike(line, first)):
            first = first or line
            entries.append(_numbered(line))
        elif entries:
            _continue(entries[-1], line, after)
        for entry in entries[count:]:
            entry.title = title
        first = first or (line if len(entries) > count and line.kind == "number" else None)
        if line.kind == "text" and not is_row and after.kind != "key":
            title = line.text
    return entries


def _is_alike(line: Line, first: Line) -> bool:
    """The steps of an explanation have numbers too."""
    return line.style == first.style and line.indent <= first.indent + 1


def _pairs(spot: Spot) -> Iterator[ListedKey]:
    for pair in KEY_PAIR.finditer(spot.text):
        entry = ListedKey(str(int(pair[1])), spot, extent=[spot.within(*pair.span())])
        entry.add(spot.within(*pair.span(2)))
        yield entry


def _run_on(spot: Spot) -> list[ListedKey]:
    """As in "1. B) Hammer, 2. C) File"."""
    found = list(_RUN_ON.finditer(spot.text))
    are_in_turn = all(int(one[1]) + 1 == int(after[1]) for one, after in pairwise(found))
    if len(found) < 2 or found[0].start() or not are_in_turn:
        return []
    entries = []
    for one, end in zip(found, [*(one.start() for one in found[1:]), spot.end], strict=True):
        entries.append(ListedKey(one[1], spot, extent=[spot.within(one.start(1), end)]))
        entries[-1].add(spot.within(one.end(), end))
    return entries


def _numbered(line: Line) -> ListedKey:
    """As in "1. B) Paris", "1. Answer: B", "1. Which city? B" or just "Question 1"."""
    entry, body = ListedKey(line.label, line.whole, extent=[line.whole]), line.body
    if "?" in body.text and not _is_key(body.text):
        entry.stem, _, rest = body.text.partition("?")
        body = body.within(len(body.text) - len(rest.lstrip(" -–—:→")), len(body.text))
    if found := KEY_LINE.fullmatch(body.text):
        body = key_of(body, found)
    if body.text:
        entry.add(body)
    return entry


def _continue(entry: ListedKey, line: Line, after: Line) -> None:
    """A line under an entry gives its key, or explains it."""
    if line.kind == "key" and line.text:
        if entry.keys and not _is_key(entry.keys[0].parts[0].text):  # that was the stem, or a title
            entry.stem = entry.keys.pop().parts[0].text
        if not entry.keys or _is_key(line.text):
            entry.add(line.body)
    elif not entry.keys and line.kind != "key":
        if line.kind == "option" and after.kind == "option":
            entry.add(line.whole)
            entry.add(after.whole)  # which of these is right is not for us to say
        elif line.text.endswith("?"):
            entry.stem = line.text
        else:
            entry.add(line.whole if line.kind == "option" else line.body)
    is_title = line.kind == "text" and (line.after_blank or after.label == "1")
    if not is_title and line.shown is not entry.at.line:
        entry.extent.append(line.whole)


def _across(above: Line, below: Line) -> Iterator[ListedKey]:
    for number, key in zip(_cells(above), _cells(below), strict=False):
        if (found := _NUMBER.fullmatch(number.text)) and key.text:
            entry = ListedKey(str(int(found[1])), number, extent=[number, key])
            entry.add(key)
            yield entry


def _down(cells: list[Spot], header: list[str]) -> Iterator[ListedKey]:
    """A row holds one question, or several side by side."""
    heads = [*header, *[""] * len(cells)]
    starts = [
        place
        for place, cell in enumerate(cells)
        if _NUMBER.fullmatch(cell.text)
        if not place or (heads[place] == heads[0] if header else place + 1 < len(cells))
    ]
    for start, end in pairwise([*starts, len(cells)]):
        number = str(int(re.sub(r"\D", "", cells[start].text)))
        extent = Spot(cells[start].line, cells[start].start, cells[end - 1].end)
        entry = ListedKey(number, cells[start], extent=[extent])
        own = list(zip(heads[start + 1 : end], cells[start + 1 : end], strict=True))
        for letter, cell in _bubbles(own):
            entry.add(cell, letter=letter)
        keys = [(head, cell) for head, cell in own if _KEY_HEADER.search(head)]
        keys = keys or [(head, cell) for head, cell in own if _is_key(cell.text)] or own[:1]
        for head, cell in keys if not entry.keys else ():
            if cell.text:
                entry.add(cell, KeySource(f'the column "{head[:40]}"') if head else LISTED)
        yield entry


def _bubbles(cells: list[tuple[str, Spot]]) -> list[tuple[str, Spot]]:
    """The marked letter of a row that shows them all, or that has a cell under each."""
    letters = list(ascii_uppercase[: max(len(cells), 2)])
    if [head.upper() for head, _ in cells] == letters:
        return [(head.upper(), cell) for head, cell in cells if cell.text.lower() in _MARKS]
    inked = [
        (own, cell) for own, (_, cell) in zip(letters, cells, strict=False) if cell.text != own
    ]
    if 0 < len(inked) < len(cells) and all(cell.text.lower() in _MARKS for _, cell in inked):
        return inked
    if [cell.text.strip("()").upper() for _, cell in cells] != letters:
        return []
    looks = whole_looks([cell.line.shares(cell.start, cell.end) for _, cell in cells])
    shared = frozenset.intersection(*looks)
    return [(letters[n], cell) for n, (_, cell) in enumerate(cells) if looks[n] - shared]
