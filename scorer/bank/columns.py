"""Which column of a spreadsheet holds what."""

import re
from dataclasses import dataclass, field

from kb.errors import FoilscoreError
from scorer.bank.entry import excerpt
from scorer.bank.keys import KeySource
from scorer.bank.readings import ANY_WAY, Way

Headers = dict[str, list[str]]  # what --columns says: the headers or fields of each role

EXAMPLE = "--columns stem=Frage,key=Lösung,options=A1+A2+A3"
KEY_ROLES: dict[str, frozenset[Way]] = {
    "key": ANY_WAY,
    "position": frozenset({"letter", "number"}),
    "index": frozenset({"letter", "index"}),
    "answer": frozenset({"text"}),
}

_RIGHT = r"(correct|right|best)( ?(answer|option|choice|response|ans))?s?"
_KEY = re.compile(
    rf"(?:{_RIGHT}|answer ?key|answer|ans|key|solution|target|cop)(?: text)?"
    r"(?: ?(?:(?P<position>letter|number|no|position|label)|(?P<index>index|idx)))?"
)
# Within a role, an earlier pattern wins: "Question" may hold a number beside "Question text".
_SINGLE = {
    "stem": [
        r"stem|(question|item) ?(text|stem|wording)",
        "questions?",
        "prompt|statements?|text|input|item",
        "question title",
    ],
    "id": [r"((question|item|import|q) ?)?(id|no|number|nr|#)|s no", "(question )?(title|name)"],
    "type": [r"((question|item) ?)?type"],
    "document": ["document|passage|support|article|context|reference text"],
}
_SINGLE_ROLES = {role: list(map(re.compile, patterns)) for role, patterns in _SINGLE.items()}
STEM_HEADER = re.compile("|".join(_SINGLE["stem"]), re.IGNORECASE)
_OPTION = re.compile(r"(?:(?:answer )?(?:option|choice)|answer|alternative|response|opt?|ans) ?")
_LABEL = re.compile(r"[a-z]|\d{1,4}|s|")
_FLAG = re.compile(r"(is )?correct ?([a-j]|\d\d?)|(\w+ ?)?(\b[a-j]|\d) (is )?correct")
_DISTRACTOR = re.compile(r"(distract[eo]r|foil|(wrong|incorrect)( ?(answer|option))?)s? ?(\d+|\w)?")
_REMARK = re.compile(r" [-–] .*|(?<=.)\(.*", re.DOTALL)  # as in "Answer 1 - max 75 characters"
_LABELLED = re.compile(r"(.*?) ?(\b[a-z]|\d{1,4})")
_ROLES = (*_SINGLE, *KEY_ROLES, "options", "distractors")


@dataclass
class Columns:
    """Places from 0."""

    single: dict[str, int] = field(default_factory=dict)
    options: list[int] = field(default_factory=list)
    distractors: list[int] = field(default_factory=list)
    keys: dict[int, KeySource] = field(default_factory=dict)
    flags: list[int] = field(default_factory=list)  # whether each option is right
    labels: list[str] = field(default_factory=list)  # of the options, as their headers end

    def missing(self) -> list[str]:
        """Beside options the key needs no column: it may be marked on them."""
        has_key = self.keys or self.flags or len(self.options) > 1
        found = {"stem": "stem" in self.single, "key": has_key}
        return [role for role, is_found in found.items() if not is_found]

    def assign(self, role: str, places: list[int], header: str) -> None:
        self.single = {name: place for name, place in self.single.items() if place not in places}
        self.keys = {place: source for place, source in self.keys.items() if place not in places}
        self.distractors = [place for place in self.distractors if place not in places]
        if role in ("options", "distractors") or set(places) & set(self.options):
            self.options = [place for place in self.options if place not in places]
            self.labels, self.flags = [], []
        if role == "options":
            self.options, self.distractors = places, []
        elif role == "distractors":
            self.options, self.distractors = [], places
        elif role in KEY_ROLES:
            self.keys[places[0]] = named_source(role, header)
        else:
            self.single[role] = places[0]


def named_source(role: str, header: str) -> KeySource:
    """Where a spreadsheet's key may be a number, it counts from 1 as a rule."""
    remedy = (
        "give its letter, or say what the keys are with --columns position=HEADER (from 1), "
        "index=HEADER (from 0) or answer=HEADER (the text), or which options are wrong "
        "with distractors=HEADER+HEADER"
    )
    return KeySource(excerpt(header), KEY_ROLES[role], frozenset({"number"}), remedy)


def parse_mapping(mapping: str | None) -> Headers:
    """The headers that the user gives for each role."""
    roles = {}
    for entry in re.split(r",(?=\s*\w+\s*=)", mapping) if mapping else ():
        role, _, headers = (part.strip() for part in entry.partition("="))
        if role.lower() not in _ROLES or not headers:
            raise FoilscoreError(
                f"--columns: {excerpt(entry)} is not ROLE=HEADER. The roles are "
                f"{', '.join(_ROLES)}; for example {EXAMPLE}"
            )
        is_list = role.lower() in ("options", "distractors")
        roles[role.lower()] = re.split("[+,]", headers) if is_list else [headers]
    return roles


def columns_of(headers: list[str], mapping: Headers) -> Columns | None:
    """What a row would mean as the header; None if it lacks a header that `mapping` names."""
    names = [plain_header(header) for header in headers]
    columns = Columns(
        options=option_columns(names),
        distractors=[place for place, name in enumerate(names) if _DISTRACTOR.fullmatch(name)],
    )
    for role, patterns in _SINGLE_ROLES.items():
        places = (
            n for pattern in patterns for n, name in enumerate(names) if pattern.fullmatch(name)
        )
        if (place := next(places, None)) is not None and place not in columns.single.values():
            columns.single[role] = place
    if not mapping.keys() & KEY_ROLES:
        columns.keys = _key_columns(headers, names)
    right = [n for n in columns.options if re.search(r"\((correct|right)", headers[n].lower())]
    if len(right) == 1 and not columns.keys:  # "Answer 1 (correct)"
        columns.assign("answer", right, headers[right[0]])
        columns.assign("distractors", columns.options, "")
    _label_options(columns, names)
    if {"true", "false"} <= {*names} and not columns.options and not columns.keys:
        columns.flags = [names.index("true"), names.index("false")]  # to be ticked
    folded = [header.casefold() for header in headers]
    for role, wanted in mapping.items():
        found = [_place(header.strip(), folded) for header in wanted]
        if None in found:
            return None
        columns.assign(role, [place for place in found if place is not None], wanted[0])
    return columns


def _key_columns(headers: list[str], names: list[str]) -> dict[int, KeySource]:
    """The likeliest first: "Correct answer" before "Solution"."""
    keys = {}
    for place, (header, name) in enumerate(zip(headers, names, strict=True)):
        if found := _KEY.fullmatch(name):
            is_kahoots = header.lower().startswith("correct answer(s) - choose")
            keys[place] = named_source(
                "position" if found["position"] or is_kahoots else "key", header
            )
            if found["index"] or name == "cop":  # programmers count from 0, and others do not
                keys[place] = keys[place]._replace(ways=ANY_WAY - {"text"}, usual=frozenset())
    if not keys and "label" in names:  # as data sets have it
        keys[names.index("label")] = named_source("key", "label")._replace(usual=frozenset())
    order = sorted(keys, key=lambda n: ("text" not in keys[n].ways, not re.match(_RIGHT, names[n])))
    return {place: keys[place] for place in order}


def _label_options(columns: Columns, names: list[str]) -> None:
    labels = [re.sub(r".*?(\d+|\w)$", r"\1", names[place]).upper() for place in columns.options]
    flags = [place for place, name in enumerate(names) if _FLAG.fullmatch(name)]
    if len(labels) < 2 or len(set(labels)) < len(labels):
        return
    if labels[0] in ("2", "B") and columns.keys:  # the right answer is the first option
        columns.options, columns.distractors = [], columns.options
    elif labels[0] in ("0", "1", "A"):
        columns.labels, columns.flags = labels, flags if len(flags) == len(labels) else []


def plain_header(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", _REMARK.sub("", header[:200]).casefold()))


def option_columns(names: list[str]) -> list[int]:
    """The columns headed "Option A", "Choice 1" or just "A", in the order of their labels."""
    labelled = [
        (label.zfill(4), place)
        for place, name in enumerate(names)
        if (found := _OPTION.match(name)) and name not in ("answer", "ans", "op")
        if _LABEL.fullmatch(label := name[found.end() :])
    ]
    if labelled:
        return [place for _, place in sorted(labelled)]
    places = {name: place for place, name in enumerate(names)}
    for labels in ("abcdefghijklmnopqrstuvwxyz", "123456789"):
        count = next((n for n, label in enumerate(labels) if label not in places), len(labels))
        if count > 1:
            return [places[label] for label in labels[:count]]
    return []


def missed_option(names: list[str], columns: Columns) -> int | None:
    """A column among or just after the options that is headed like one, as "Optoin C" is."""
    places = columns.distractors or columns.options
    known = [found for place in places if (found := _LABELLED.fullmatch(names[place]))]
    if not known:
        return None
    labels, used = {found[2] for found in known}, {*places, *columns.single.values(), *columns.keys}
    for place in range(max(min(places) - 1, 0), min(max(places) + 2, len(names))):
        found = _LABELLED.fullmatch(names[place])
        if found and place not in used and found[2] not in labels:
            from difflib import SequenceMatcher

            is_alike = SequenceMatcher(None, found[1], known[0][1]).ratio() > 0.7
            if is_alike or not found[1]:
                return place
    return None


def _place(header: str, headers: list[str]) -> int | None:
    if header.casefold() in headers:
        return headers.index(header.casefold())
    return int(header[1:]) - 1 if re.fullmatch(r"#[1-9]\d{0,3}", header) else None
