"""Keys, labels and marks written anew for an edited question, in the way that the file had them."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from kb.errors import FoilscoreError
from scorer.bank.entry import asks_for_several, excerpt
from scorer.bank.keys import Statement, asks_for_one
from scorer.bank.notation import list_label
from scorer.bank.readings import Options, Reading, label_span, readings
from scorer.question import Question
from scorer.saving.edit import Edit

_AFTER_LABEL = re.compile(r"[)\].:]*(?:\s*[-–—→=]\s*|\s+)?")


def keeps_order(question: Question, edit: Edit) -> bool:
    """Whether no option was added, removed or moved."""
    return [option.place for option in edit.options] == list(range(len(question.options)))


def labels_like(first: str, count: int) -> list[str]:
    """From that first one: A, B, C; i, ii, iii; 0, 1, 2."""
    if first.isdecimal():
        return [str(int(first) + place) for place in range(count)]
    return [
        list_label(place, first if first in "iI" else "Aa"[first.islower()])
        for place in range(1, count + 1)
    ]


def model_of(question: Question, edit: Edit, place: int) -> int:
    """The option whose marks or formatting the one at `place` takes: a key's, if it is right."""
    option, keys = edit.options[place], question.keys
    if option.place is not None and option.right == (option.place in keys):
        return option.place
    alike = [n for n in range(len(question.options)) if (n in keys) == option.right]
    return min(alike, key=lambda n: "\n" in question.options[n], default=option.place or 0)


def check_several(question: Question, edit: Edit, *, is_explicit: bool) -> None:
    """Several keys read as a slip unless the stem allows for them."""
    is_doubted = asks_for_one(edit.stem) if is_explicit else not asks_for_several(edit.stem)
    if len(edit.keys) > 1 and is_doubted:
        raise FoilscoreError(
            f"{question.where}: {excerpt(edit.stem)} has several keys, which this format shows "
            'only by its stem. Add "Select all that apply", or save in another format.'
        )


def restated(
    statement: Statement, before: Options, after: Options, keys: Sequence[int]
) -> list[str]:
    """The statement's parts: one for each key if it was a list, and else one for them all."""
    reading, old = statement.reading, statement.parts[0]
    if reading is None:  # it was no key
        return list(statement.parts)
    ways, keys = statement.source.ways, tuple(keys)
    if len(statement.parts) == 1 and _names(old, after, reading, keys, statement, before):
        return [old]
    head = old.removesuffix(reading.remark)
    names = [_name(head, reading, after, key) for key in keys]
    if len(statement.parts) > 1:
        return names
    joiner = "; " if reading.way == "text" else ", " if ", " in head or "," not in head else ","
    attempts = [joiner.join(names) + reading.remark, joiner.join(names)]
    if "letter" in ways:  # a letter with its text is never in doubt
        letters = Reading("letter", (), echoes=True)
        attempts.append(", ".join(_name("A) ", letters, after, key) for key in keys))
    for attempt in attempts[:2]:
        if _names(attempt, after, reading, keys, statement, before):
            return [attempt]
    return attempts[-1:]


def _names(
    text: str,
    options: Options,
    like: Reading,
    keys: tuple[int, ...],
    old: Statement,
    before: Options,
) -> bool:
    """Whether it names these keys in that way, with no rival that the file may not rule out."""
    ways = old.source.ways
    found = readings(text, options, ways)
    rivals = {one.way for one in found if one.places != keys} - {"number", "index"}
    if like.way == "text":
        rivals |= {one.way for one in found if one.places != keys}
    is_settled = "letter" in old.source.usual and like.way == "letter"
    had = {one.way for one in readings(old.parts[0], before, ways) if one.places != like.places}
    is_right = any((one.way, one.places) == (like.way, keys) for one in found)
    return is_right and (is_settled or rivals & ways <= had)


def _name(head: str, reading: Reading, options: Options, key: int) -> str:
    """One key, written as the first in `head` is."""
    text = options.texts[key]
    if reading.way == "text":
        is_short = head.upper() in ("T", "F") and text in ("True", "False")
        return text[0] if is_short else text
    slot = options.slots[key] if options.slots else key
    own = options.labels[key] if options.labels else ""
    if reading.way == "letter":
        label = own if own and not own.isdecimal() else ascii_uppercase[slot % 26]
    else:
        label = (
            own
            if own.isdecimal() and reading.way == "number"
            else str(slot + (reading.way == "number"))
        )
    start, end = label_span(head) or (0, 0)
    if len(label) == 1 and head[start:end].isalpha():
        label = label.lower() if head[start].islower() else label.upper()
    after = found[0] if end and (found := _AFTER_LABEL.match(head, end)) else ""
    return head[:start] + label + (f"{after or ') '}{text}" if reading.echoes else after.rstrip())


def dressed(
    raw: Sequence[str], question: Question, edit: Edit, *, are_marked: bool = False
) -> list[str]:
    """The new options with the "A) " or the star that the old ones had around their text."""
    around = [
        one.partition(text) if text and text in one else ("", "", "")
        for one, text in zip(raw, question.options, strict=True)
    ]
    texts = []
    for place, option in enumerate(edit.options):
        model = model_of(question, edit, place) if are_marked else option.place or 0
        before, _, after = around[model]
        letter = ascii_uppercase[place % 26]
        before = re.sub("[A-Za-z]", letter.lower() if before.islower() else letter, before, count=1)
        texts.append(before + option.text + after)
    return texts
