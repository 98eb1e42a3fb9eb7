"""Every way in which a written key, such as "B", "2" or "B) Paris", may name a question's options.

Nothing is decided here: `keys` chooses among the readings, in the light of the whole file.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from scorer.bank.entry import truth_of

Way = Literal["text", "letter", "number", "index"]  # a number counts from 1, an index from 0
ANY_WAY = frozenset[Way](("text", "letter", "number", "index"))

_WORD = r"(?:(?:option|choice|answer|alternative|letter|opt?)[ _-]?)?"
_MARK = r"[a-z]|i{2,3}|iv|vi{1,3}|0|[1-9]\d{0,3}"
_LABEL = re.compile(rf"{_WORD}[(\[]?({_MARK})(?:(?<=\d)[.,]0+)?[)\]]?[.:]?", re.I | re.ASCII)
_LABEL_FIRST = re.compile(
    rf"{_WORD}[(\[]?({_MARK})(?:(?P<stop>[)\]]\.?|[.:](?!\d)| ?[–—→=]| -|(?=[,;\t]|  | \())\s*| )",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;&|+\n]\s*+(?:and\s)?|\sand\s", re.IGNORECASE)
_REMARK = re.compile(r"[.!]\s|\s[-–—(]|[–—\t]|\s(?:because|since|as|is|are)\b|\s\w+:\s")
_TICK = re.compile(r"(?<=\S) ?[✓✔✅]\ufe0f?|(?<=[Ff]alse) ?❌")
_NOTE = re.compile(r"\b\w{3,}:\s|[.!]\s|\bnot\b")
_ALSO = re.compile(r"\W*(?:or|and|also)\b|.*\b(?:also|accept\w*|too)\b", re.IGNORECASE)
_CITED = re.compile(r"(?<![\w'’])(?![AaI] (?!is\b|or\b|too\b|also\b)\w)[A-Za-z](?![\w'’])")


class Options(NamedTuple):
    texts: Sequence[str]
    labels: Sequence[str] = ()  # the letters, numbers or ids that the file gives them
    slots: Sequence[int] = ()  # their positions, where empty cells or fields were left out


class Reading(NamedTuple):
    way: Way
    places: tuple[int, ...]
    echoes: bool = False  # each label is followed by its option's text
    remark: str = ""  # what follows the key on its line


def readings(key: str, options: Options, ways: Collection[Way] = ANY_WAY) -> list[Reading]:
    """Nothing, if the key names no option, or if one part of it belies another."""
    if not key.isascii() and key not in options.texts:
        key = _TICK.sub("", key)
    found = _of_one(key, options, ways)
    may_be_several = len(key) > 1 and all(one.echoes for one in found)
    if may_be_several and (several := _of_several(key, options, ways)):
        return several + found * ("text" in ways)  # "D, E" may be option D, whose text is E
    if found:
        return found
    for remark in _REMARK.finditer(key, 0, 500):
        head, rest = key[: remark.start()].rstrip(","), key[remark.start() :]
        found = _of_several(head, options, ways) or [
            reading
            for reading in _of_one(head, options, ways)
            if reading.way != "text" or _is_remark(head, rest) or _cites(rest, reading, options)
        ]
        if found and not _gives_text(rest, found[0], options):
            return _with_remark(found, rest, options)
    first = _LABEL_FIRST.match(key)
    if not first or first["stop"] is None or not first[1].isalpha():
        return []
    return _with_remark(_of_label(first[1], options), key[first.end("stop") :], options)


def places_of_text(text: str, options: Sequence[str]) -> list[int]:
    """The options that read as `text`: exactly, or else but for case, spacing and a full stop."""
    if text in options:
        return [options.index(text)]
    loose = _loose(text)
    found = [place for place, option in enumerate(options) if loose and _loose(option) == loose]
    if not found and (truth := truth_of(text)) is not None:
        return [n for n, option in enumerate(options) if option[1:] and truth_of(option) is truth]
    return [place for place in found if options.index(options[place]) == place]


def is_label(key: str) -> bool:
    return bool(_LABEL.fullmatch(key))


def position_of_letter(key: str) -> int | None:
    """The position that "B", "(b)" or "Option B" names."""
    label = _LABEL.fullmatch(key)
    return (
        ord(label[1].lower()) - ord("a")
        if label and label[1].isalpha() and not label[1][1:]
        else None
    )


def label_span(key: str) -> tuple[int, int] | None:
    """Where the letter or number stands in "(B)" or "Option 2: Paris"."""
    found = _LABEL.fullmatch(key) or _LABEL_FIRST.match(key)
    return found.span(1) if found else None


def _loose(text: str) -> str:
    return "".join(text.casefold().split()).rstrip(".").strip("`\"'“”‘’")


def _of_one(key: str, options: Options, ways: Collection[Way]) -> list[Reading]:
    label = _LABEL.fullmatch(key)
    found = _of_label(key if key in options.labels or not label else label[1], options)
    # The key "A" beside the options "the", "an", "a" is plainly a letter.
    is_plain = bool(found) and (key.isupper() or key in options.labels)
    if "text" in ways and (key in options.texts or not is_plain):
        found += [Reading("text", (place,)) for place in places_of_text(key, options.texts)]
    if found or not (first := _LABEL_FIRST.match(key)):
        return found
    echoed = places_of_text(key[first.end() :].strip(), options.texts)
    echoed = echoed or places_of_text(key[first.end() :].strip("(),; "), options.texts)
    texts = [options.texts[place] for place in echoed]
    named = _of_label(first[1], options)
    return [one._replace(echoes=True) for one in named if options.texts[one.places[0]] in texts]


def _of_label(label: str, options: Options) -> list[Reading]:
    slots = tuple(options.slots) or range(len(options.texts))
    return list(_named_by(label, tuple(options.labels), slots))


@lru_cache(maxsize=256)
def _named_by(label: str, labels: tuple[str, ...], slots: Sequence[int]) -> tuple[Reading, ...]:
    """The questions of a file have few labels between them."""

    def at_position(position: int) -> int | None:
        return slots.index(position) if position in slots else None

    are_numbers = bool(labels) and labels[0].isdecimal()
    places: dict[Way, int | None] = {}
    if label.isdecimal() and len(label) < 20:
        own = labels.index(label) if label in labels else None
        places["number"] = own if are_numbers else at_position(int(label) - 1)
        places["index"] = at_position(int(label))
    elif spelt := [one for one in (label, label.upper(), label.lower()) if one in labels]:
        places["letter"] = labels.index(spelt[0])
    elif len(label) == 1 and label.isalpha() and not (labels and _are_letters(labels)):
        places["letter"] = at_position(ord(label.lower()) - ord("a"))
    return tuple(Reading(way, (place,)) for way, place in places.items() if place is not None)


def _are_letters(labels: Sequence[str]) -> bool:
    return len(labels[0]) == 1 and labels[0].isalpha()


def _of_several(key: str, options: Options, ways: Collection[Way]) -> list[Reading]:
    """As in "A, C", "AC", "Emu; Wren" or "A) Emu, C) Wren", where all parts go one way."""
    for parts in _partings(re.sub(r"(?i)^both |^\[(.*)\]$", r"\1", key)):
        may_fit = 1 < len(parts) <= len(options.texts)
        if may_fit and (
            found := together([_of_one(part.strip(), options, ways) for part in parts])
        ):
            return found
    return []


def together(parts: Sequence[list[Reading]]) -> list[Reading]:
    """The ways that read every part, each part as another option."""
    found = []
    for first in parts[0]:
        rest = ([one.places[0] for one in part if one.way == first.way] for part in parts[1:])
        places = {*first.places, *(same[0] for same in rest if len(same) == 1)}
        if len(places) == len(parts):
            found.append(first._replace(places=tuple(sorted(places))))
    return found


def _partings(key: str) -> Iterator[list[str]]:
    yield _SEPARATOR.split(key)
    yield re.split(r"[;|\n]", key)  # the texts may have commas of their own
    yield re.split(r"(?:[,;]| and)? (?=\(?[A-Za-z][.)] )", key)
    if all(map(is_label, words := key.split())):
        yield words
    if key.isupper() and key.isalpha() and list(key) == sorted(key):
        yield list(key)


def _is_remark(text: str, rest: str) -> bool:
    """A word or two after an option's text may make it another answer, unless it is "False"."""
    is_verdict = truth_of(text) is not None and not re.search(r"(?i)\b(?:true|false)\b", rest)
    return is_verdict or len(rest.split()) > 3


def _gives_text(rest: str, reading: Reading, options: Options) -> bool:
    """Whether the label's own text comes next, and so is no remark yet."""
    own = options.texts[reading.places[0]]
    return reading.way != "text" and not reading.echoes and _begins_with(rest, own)


def _begins_with(rest: str, text: str) -> bool:
    rest, text = rest.lstrip(" \t.,;:-–—(").casefold(), text.casefold().rstrip(".")
    return bool(text) and rest.startswith(text) and not rest[len(text) :][:1].isalnum()


def _cites(rest: str, reading: Reading, options: Options) -> bool:
    """As in "Paris (B)"."""
    label = _LABEL.fullmatch(rest.strip(" -–—()"))
    return bool(label) and any(
        one.places == reading.places for one in _of_label(label[1] if label else "", options)
    )


def _with_remark(found: list[Reading], rest: str, options: Options) -> list[Reading]:
    return [
        reading._replace(remark=rest)
        for reading in found
        if reading.way in ("text", "letter") or reading.echoes or len(rest.split()) > 3
        if not _belies(rest, reading, options)
    ]


def _belies(rest: str, reading: Reading, options: Options) -> bool:
    """Whether what follows a key points at another option, as in "B or C" and "C. tetani"."""
    own = [options.texts[place] for place in reading.places]
    others = [text for text in options.texts if text not in own]
    words = rest.strip(" \t.,;:-–—()").casefold()
    if reading.way != "text" and not reading.echoes:
        best = max((t for t in options.texts if _begins_with(rest, t)), key=len, default=None)
        is_part = [bool(words) and f" {words} " in f" {text.casefold()} " for text in own + others]
        if best in others or (any(is_part) and not any(is_part[: len(own)])):
            return True
        if best:
            rest = rest[rest.casefold().find(best.casefold().rstrip(".")) + len(best) :]
    clause = _NOTE.split(rest.lstrip(" .)"), maxsplit=1)[0]
    if len(clause.split()) > 4 and not _ALSO.match(clause):
        return False
    cited = (one for label in _CITED.findall(clause) for one in _of_label(label, options))
    later = re.sub(r"(?i)^\s*(?:[,;/&]|\W*(?:or|and|also|accept)\b)+\W*", "", clause)
    return any(one.places[0] not in reading.places for one in cited) or (
        later != clause and any(_begins_with(later, t) for t in others)
    )
