"""Which column of a spreadsheet holds what."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from kb.errors import FoilscoreError
from scorer.bank.entry import excerpt

EXAMPLE = "--columns stem=Frage,key=Lösung,options=A1+A2+A3"

# Within a role, an earlier pattern wins: "Question" may hold a number beside "Question text".
_SINGLE = {
    "position": [r"(correct|right|answer|key)( \w+)? (letter|number|no|position|label|index)"],
    "key": [
        r"(correct|right|best)( ?(answer|option|choice|response|ans))?s?( text)?|answer ?key|key",
        r"answer( text)?|ans|solution|target",
    ],
    "stem": [r"stem|(question|item) ?(text|stem|wording)", "questions?", "prompt|text|input|item"],
    "id": [r"((question|item|import|q) ?)?(id|no|number|nr|#)|s no", "(question )?(title|name)"],
    "type": [r"((question|item) ?)?type"],
    "document": ["document|passage|support|article|context|reference text"],
}
_SINGLE_ROLES = {role: list(map(re.compile, patterns)) for role, patterns in _SINGLE.items()}
_OPTION = re.compile(r"(?:(?:answer )?(?:option|choice)|answer|alternative|response|opt|ans) ?")
_LABEL = re.compile(r"[a-z]|\d{1,4}|s|")
_DISTRACTOR = re.compile(r"(distract[eo]r|foil|(wrong|incorrect)( ?(answer|option))?)s? ?(\d+|\w)?")
_REMARK = re.compile(r" [-–] .*|(?<=.)\(.*", re.DOTALL)  # as in "Answer 1 - max 75 characters"
_LABELLED = re.compile(r"(.*?) ?(\b[a-z]|\d{1,4})")
_ROLES = (*_SINGLE, "answer", "options", "distractors")


@dataclass
class Columns:
    """Places from 0. The key is `key` in any form, or `position`, or the text of `answer`."""

    single: dict[str, int] = field(default_factory=dict)
    options: list[int] = field(default_factory=list)
    distractors: list[int] = field(default_factory=list)

    @property
    def key(self) -> int | None:
        roles = ("position", "answer", "key") if self.options else ("answer", "key")
        return next((self.single[role] for role in roles if role in self.single), None)

    def missing(self) -> list[str]:
        found = {"stem": "stem" in self.single, "key": self.key is not None}
        return [role for role, is_found in found.items() if not is_found]

    def assign(self, role: str, places: list[int]) -> None:
        self.single = {name: place for name, place in self.single.items() if place not in places}
        self.options = [place for place in self.options if place not in places]
        self.distractors = [place for place in self.distractors if place not in places]
        if role == "options":
            self.options = places
        elif role == "distractors":
            self.options, self.distractors = [], places
        else:
            if role in ("key", "answer"):
                self.single.pop("position", None)
            self.single[role] = places[0]


def parse_mapping(mapping: str | None) -> dict[str, list[str]]:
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


def columns_of(headers: list[str], mapping: dict[str, list[str]]) -> Columns | None:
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
        if (place := next(places, None)) is not None:
            columns.single[role] = place
    if any(header.lower().startswith("correct answer(s) - choose") for header in headers):
        columns.single["position"] = columns.single["key"]  # Kahoot's template
    folded = [header.casefold() for header in headers]
    for role, wanted in mapping.items():
        found = [_place(header.strip(), folded) for header in wanted]
        if None in found:
            return None
        columns.assign(role, [place for place in found if place is not None])
    return columns


def plain_header(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", _REMARK.sub("", header[:200]).casefold()))


def option_columns(names: list[str]) -> list[int]:
    """The columns headed "Option A", "Choice 1" or just "A", in the order of their labels."""
    labelled = [
        (label.zfill(4), place)
        for place, name in enumerate(names)
        if (found := _OPTION.match(name)) and name not in ("answer", "ans")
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
    labels, used = {found[2] for found in known}, {*places, *columns.single.values()}
    for place in range(max(min(places) - 1, 0), min(max(places) + 2, len(names))):
        found = _LABELLED.fullmatch(names[place])
        if found and place not in used and found[2] not in labels:
            is_alike = SequenceMatcher(None, found[1], known[0][1]).ratio() > 0.7
            if is_alike or not found[1]:
                return place
    return None


def _place(header: str, headers: list[str]) -> int | None:
    if header.casefold() in headers:
        return headers.index(header.casefold())
    return int(header[1:]) - 1 if re.fullmatch(r"#[1-9]\d{0,3}", header) else None
