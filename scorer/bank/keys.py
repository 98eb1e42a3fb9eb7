"""Settles the keys of a file, from all the evidence that its reader found.

Each piece of evidence allows some sets of options. The habits of the whole file narrow these
down, and a question is read only if exactly one set is left that every piece allows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from scorer.bank.entry import Entry, Malformed, asks_for_several, choice_question, excerpt
from scorer.bank.readings import ANY_WAY, Options, Reading, Way, is_label, readings, together
from scorer.question import MAX_OPTIONS, Origin, Picture, Question

Places = tuple[int, ...]

_WITNESSES = 2  # keys that read in one way alone, needed to settle those that read in two
_SLIPS = 20  # one key in so many may be a slip, without putting the others in doubt
_FAINT_LOOKS = ("italic", "star")  # as often part of an option: they never gainsay a key
_ASKS_FOR_ONE = re.compile(
    r"\b(?:which|select|choose|pick)(?: the)? (?:one|best)\b|\b(?:wh(?:at|ich|o))(?: of \w+ \w+)? "
    r"(?:is|was) (?:the|an?)\b|\bwhich (?!of\b)\w*[^\Ws] (?:is|was|has|(?!\w+[sui]s\b)\w+s) ",
    re.IGNORECASE,
)


class KeySource(NamedTuple):
    """A column, a field or a kind of line. Its keys are taken to be written alike."""

    name: str
    ways: frozenset[Way] = ANY_WAY  # those that its format or its name allows
    usual: frozenset[Way] = frozenset()  # those that hold, unless the file shows otherwise
    remedy: str = "give its letter"


TRUTH = KeySource("the answer", frozenset({"text"}))  # of a statement that lists no options


@dataclass(slots=True)
class Statement:
    """A key in writing. It has several parts where the file gives it as a list."""

    parts: Sequence[str]
    source: KeySource
    place: Any = None  # for the saver, as is `reading`
    reading: Reading | None = None  # the one that was chosen


@dataclass(slots=True)
class Unsettled:
    """A question whose key is yet to be settled."""

    where: str
    stem: str
    options: Options
    statements: list[Statement] = field(default_factory=list)
    marked: Places = ()  # by a tick, a star or a flag
    looks: Sequence[frozenset[str]] = ()  # of each option: "bold", "highlight", a colour
    may_be_several: bool = False  # its marks are boxes or flags, of which people mean to set many
    several: bool | None = None  # where the file says whether learners may pick several
    is_ordered: bool = True
    id: str | None = None
    document: str | None = None
    pictures: Sequence[Picture | None] = ()
    origin: Origin | None = None


class _Evidence(NamedTuple):
    allowed: set[Places]
    said: str  # in words that fit a message
    doubt: str = ""


def settle(found: Iterable[Unsettled | Entry]) -> Iterator[Entry]:
    """An entry for each one found, in order."""
    entries = list(found)
    drafts = [entry for entry in entries if isinstance(entry, Unsettled)]
    read = [[_readings(one, draft.options) for one in draft.statements] for draft in drafts]
    by_source: dict[KeySource, list[tuple[Statement, list[Reading]]]] = defaultdict(list)
    for draft, each in zip(drafts, read, strict=True):
        for statement, own in zip(draft.statements, each, strict=True):
            by_source[statement.source].append((statement, own))
    habits = {source: _Habit(source, keys) for source, keys in by_source.items()}
    looks, each_read = _Looks(drafts), iter(read)
    for entry in entries:
        if not isinstance(entry, Unsettled):
            yield entry
            continue
        try:
            yield _question(entry, _key(entry, next(each_read), habits, looks))
        except Malformed as error:
            yield error.at(entry.where, entry.id or entry.stem)


def asks_for_one(stem: str) -> bool:
    return bool(_ASKS_FOR_ONE.search(stem)) and not asks_for_several(stem)


def _readings(statement: Statement, options: Options) -> list[Reading]:
    if len(options.texts) > MAX_OPTIONS:
        return []
    each = [readings(part, options, statement.source.ways) for part in statement.parts]
    return each[0] if len(each) == 1 else together(each)


def _kind(reading: Reading, statement: Statement) -> str:
    """What a teacher keeps to: texts, numbers, capitals or small letters."""
    if reading.way == "letter":
        return "small letter" if statement.parts[0][:2].islower() else "letter"
    return "text" if reading.way == "text" else "number"


class _Habit:
    """How one source writes its keys, as those that can be read in only one way show."""

    def __init__(self, source: KeySource, keys: list[tuple[Statement, list[Reading]]]) -> None:
        self._source = source
        self.gives_keys = 2 * sum(bool(found) for _, found in keys) > len(keys)
        kinds = [{_kind(reading, key) for reading in found} for key, found in keys]
        witnesses = Counter(next(iter(own)) for own in kinds if len(own) == 1)
        self._kind = next((k for k, n in witnesses.items() if n == witnesses.total()), None)
        self._is_mostly_text = witnesses["text"] >= max(_WITNESSES, witnesses["number"] + 1)
        self._digits_are_text = "text" in source.usual and not witnesses["number"]
        if witnesses.total() < _WITNESSES:
            is_usual = "letter" in source.usual and self._kind in (None, "letter")
            self._kind = "letter" if is_usual else None
        numbers = (
            {reading.way for reading in found} - {"text"}
            for (_, found), own in zip(keys, kinds, strict=True)
            if "number" in own
            and (len(own) == 1 or self._kind == "number" or source.ways < ANY_WAY)
        )
        self._counting = self._way_of_counting(Counter(w.pop() for w in numbers if len(w) == 1))

    def _way_of_counting(self, witnesses: Counter[Way]) -> Way | None:
        """From 1 or from 0? A 0 shows one, and a number as high as the options go the other."""
        pair: tuple[tuple[Way, Way], ...] = (("number", "index"), ("index", "number"))
        for way, other in pair:
            shown, gainsaid = witnesses[way], witnesses[other]
            if way not in self._source.ways:
                continue
            if other not in self._source.ways:
                return way if shown or not gainsaid else None
            needed = _WITNESSES if other in self._source.usual else way not in self._source.usual
            if shown >= needed and shown >= _SLIPS * gainsaid:
                return way
        return None

    def weigh(self, statement: Statement, found: list[Reading], options: Options) -> _Evidence:
        key, source = excerpt(", ".join(statement.parts)), self._source
        said = f"{source.name} gives {key}"
        counts = {"number", "index"} & source.ways and self._counting is None
        ways = (source.ways - {"number", "index"}) | {self._counting}
        found = [one for one in found if one.way in ways or (counts and one.way != "text")]
        found = [one for one in found if _kind(one, statement) == self._kind] or found
        is_text = self._digits_are_text and any(one.way == "text" for one in found)
        if is_text or (self._is_mostly_text and any(text[:1].isdigit() for text in options.texts)):
            found = [one for one in found if _kind(one, statement) != "number"]
        if not found:
            raise Malformed(
                f"the key {key} names none of the {len(options.texts)} options, "
                f"or contradicts itself: {source.remedy}"
            )
        statement.reading = found[0]
        allowed = {one.places for one in found}
        if counts and all(one.way in ("number", "index") and not one.echoes for one in found):
            doubt = "the file leaves in doubt whether its keys count from 0 or from 1"
            return _Evidence({*allowed, ()}, said, f"ambiguous key {key}: {doubt}; {source.remedy}")
        if len(allowed) == 1:
            return _Evidence(allowed, said)
        rivals = {one.places: _in_words(one, options) for one in found}
        doubt = f"ambiguous key {key}: it is {' and '.join(rivals.values())}; {source.remedy}"
        return _Evidence(allowed, said, doubt)


def _in_words(reading: Reading, options: Options) -> str:
    place = reading.places[0]
    if reading.way == "text":
        return f"the text of option {place + 1}"
    return f"the {reading.way} of option {place + 1} ({excerpt(options.texts[place])})"


class _Looks:
    """Formatting marks keys only in a file where it does so as a rule."""

    def __init__(self, drafts: Sequence[Unsettled]) -> None:
        unkeyed = [draft for draft in drafts if not draft.statements and not draft.marked]
        self._marking, self._marking_unkeyed = _common_looks(drafts), _common_looks(unkeyed)

    def weigh(self, draft: Unsettled, is_keyed: bool) -> list[_Evidence]:
        apart = _set_apart(draft)
        if is_keyed:
            looks = [one for one in apart if one in self._marking and one not in _FAINT_LOOKS]
        else:
            looks = [one for one in apart if one in self._marking_unkeyed]
            looks = [one for one in looks if one not in _FAINT_LOOKS] or looks
        if not asks_for_several(draft.stem):  # red for the wrong ones, beside green for the right
            looks = [one for one in looks if len(apart[one]) == 1] or looks * (not is_keyed)
        return [
            _Evidence({apart[look]}, f"{look} marks {_listed(apart[look], draft)}")
            for look in sorted(looks)
        ]


def _set_apart(draft: Unsettled) -> dict[str, Places]:
    if not any(draft.looks):
        return {}
    looks = frozenset.union(*draft.looks) - frozenset.intersection(*draft.looks)
    return {look: tuple(n for n, own in enumerate(draft.looks) if look in own) for look in looks}


def _common_looks(drafts: Sequence[Unsettled]) -> set[str]:
    """A teacher may change pens, so it is enough that most questions are marked somehow."""
    marked = [apart for draft in drafts if (apart := _set_apart(draft))]
    counts = Counter(look for apart in marked for look in apart)
    needed = 1 if len(marked) > 0.9 * len(drafts) else max(len(drafts) / 2, min(len(drafts), 2))
    return {look for look, count in counts.items() if count >= needed}


def _listed(places: Places, draft: Unsettled) -> str:
    return " and ".join(excerpt(draft.options.texts[place]) for place in places[:3])


def _key(
    draft: Unsettled, read: list[list[Reading]], habits: dict[KeySource, _Habit], looks: _Looks
) -> Places:
    if not draft.stem or len(draft.options.texts) > MAX_OPTIONS:
        return ()
    evidence = []
    has_key = bool(draft.marked) or any(read)
    for statement, found in zip(draft.statements, read, strict=True):
        habit = habits[statement.source]
        # Beside a key, a "solution" or a "label" that names no option is something else.
        if found or not has_key or habit.gives_keys or is_label(statement.parts[0]):
            evidence.append(habit.weigh(statement, found, draft.options))
    if draft.marked:
        evidence.append(_Evidence({draft.marked}, f"the mark is on {_listed(draft.marked, draft)}"))
    if any(draft.looks):
        evidence += looks.weigh(draft, bool(evidence))
    if not evidence:
        raise Malformed('no key: mark the right option, or give its letter, as in "Answer: B"')
    allowed = evidence[0].allowed
    for other in evidence[1:]:
        if not (allowed := allowed & other.allowed):
            raise Malformed(f"two keys disagree: {evidence[0].said}, but {other.said}; keep one")
    if len(allowed) > 1 or () in allowed:
        raise Malformed(evidence[0].doubt)
    (places,) = allowed
    for statement, found in zip(draft.statements, read, strict=True):
        if statement.reading and statement.reading.places != places:
            statement.reading = next(one for one in found if one.places == places)
    return places


def _question(draft: Unsettled, key: Places) -> Entry:
    several = draft.several
    if several is None and len(key) > 1 and (draft.statements or draft.may_be_several):
        several = None if asks_for_one(draft.stem) else True
    entry = choice_question(
        draft.where,
        draft.stem,
        draft.options.texts,
        key,
        several=several,
        id=draft.id,
        document=draft.document,
        pictures=draft.pictures,
        origin=draft.origin,
    )
    if draft.is_ordered or not isinstance(entry, Question):
        return entry
    return replace(entry, key=None, more_keys=())
