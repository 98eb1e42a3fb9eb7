"""Families of terms that courses teach side by side, and that learners therefore confuse.

A line of a file in glossary/ is a family: `label: term, term`. Its terms exclude one another.
`group = term, term; group = term` sorts them into classes, and no term belongs in another class
than its own. ` / ` separates the names of one thing, and what stands in brackets may be left out.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from scorer.text.inflection import singular
from scorer.text.wording import stems_of

_OPTIONAL = re.compile(r" ?\[[^]]*\] ?")
_LONGEST = 6  # words in a term
# What differs between British and American spelling, and between ways of typing.
_VARIANT = re.compile(r"[ao](?=e\w\w)|(?<=\w\wo)u(?=r)|['’\u0300-\u036f]")


class GlossaryTerm(NamedTuple):
    long: tuple[str, ...]  # its names
    short: tuple[str, ...]  # the same, less what may be left out
    group: tuple[str, ...]  # the names of its class, if it has one


class Family(NamedTuple):
    label: str
    members: tuple[GlossaryTerm, ...]


class Entry(NamedTuple):
    """Where a text stands in the glossary."""

    family: Family
    member: GlossaryTerm
    name: str
    before: str = ""  # the text on each side of the name
    after: str = ""

    def name_of(self, other: GlossaryTerm) -> str:
        """The other's name of the same sort: a surname for a surname, initials for initials."""
        has_both = self.member.long != self.member.short
        is_short = self.name in self.member.short if has_both else " " not in self.name
        names = other.short if is_short else other.long
        return min(names, key=lambda name: _is_initials(name) != _is_initials(self.name))

    def around(self, name: str) -> str:
        return self.before + name + self.after


def entries_of(text: str) -> list[Entry]:
    """The text as a term of each of its families. It may add a word of the label: "vagus nerve"."""
    words, found = text.split(" "), []
    for start, end in combinations(range(len(words) + 1) if len(words) <= _LONGEST else (), 2):
        before, typed, after = (" ".join(w) for w in (words[:start], words[start:end], words[end:]))
        added = {stems_of(word) for word in words[:start] + words[end:]}
        found += [
            entry._replace(before=before and f"{before} ", after=after and f" {after}")
            for entry in _index().get(spelling(typed), ())
            if added <= set(map(stems_of, entry.family.label.split()))
        ]
    longest_last = sorted(found, key=lambda entry: -len(entry.before + entry.after))
    return list({entry.family.label: entry for entry in longest_last}.values())


def spellings_of(text: str) -> set[str]:
    """The text's own `spelling`, and those of the other names that the glossary has for it."""
    others = (e.around(name) for e in entries_of(text) for name in e.member.long + e.member.short)
    return set(map(spelling, (text, *others)))


def spelling(term: str) -> str:
    """The same for a term's singular and plural, in any case, on either side of the Atlantic."""
    if len(term) <= 2:  # Co is not CO
        return term
    plain = _VARIANT.sub("", normalize("NFKD", term.lower().removesuffix("()")))
    return singular(
        re.sub(r"(?<=[a-z])[- ](?=[a-z])", "", plain).replace("z", "s").replace("ph", "f")
    )


@cache
def families() -> list[Family]:
    files = sorted(Path(__file__).with_name("glossary").glob("*.txt"))
    return [_family(line) for file in files for line in file.read_text("utf-8").splitlines()]


@cache
def _index() -> dict[str, list[Entry]]:
    index = defaultdict(list)
    for family in families():
        for member in family.members:
            for name in dict.fromkeys(member.long + member.short):
                index[spelling(name)].append(Entry(family, member, name))
    return index


def _family(line: str) -> Family:
    label, _, rest = line.partition(": ")
    members = []
    for part in rest.split("; "):
        group, _, terms = part.rpartition(" = ")
        for term in terms.split(", "):
            names = term.split(" / ")
            long = tuple(re.sub(r"[][]", "", name) for name in names)
            short = tuple(_OPTIONAL.sub(" ", name).strip() for name in names)
            members.append(GlossaryTerm(long, short, tuple(filter(None, group.split(" / ")))))
    return Family(label, tuple(members))


def _is_initials(name: str) -> bool:
    return " " not in name and not name[1:].islower()
