"""The noun phrases by which a lead sentence defines its subject: "X is a river in ..."."""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import islice

LEAD_CHARACTERS = 700

NounPhrase = tuple[str, ...]


class Role(Enum):
    """What a word most often does in a noun phrase."""

    NOUN = "noun"
    PARTICIPLE = "participle"
    OTHER = "other"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NOTICES = re.compile(r"(?:\s*+(?::|This (?:article|page|is a page) |For other )[^\n]*+)*+\s*")
_ASIDE = re.compile(r"\([^()]*\)")
_COPULA = re.compile(
    r" (?:is|was|are|were|refers? to|referred to|ha(?:s|ve) been|became|remains|serve[sd] as) "
)
_SENTENCE_END = re.compile(r"[;:\n]|\.(?<![ .][A-Z]\.)(?<! St\.)(?<! No\.)(?!\w)")
_NEW_SUBJECT = re.compile(r"[a-z\d]{2}\.\s+(?!(?:He|She|It|They) \w+ $)[^.]*$")
_LIFE_DATES = re.compile(r"[(;,] ?(?:born|b\.|née|died) |\d ?[–—-] ?(?:\d\d? \w+|\w+ \d\d?,) \d{3}")
_PERSONAL = re.compile(r"[.\n]\s?(?:He|His|She) ")
_WORD = re.compile(r"[\w&][\w&'’.-]*|[,/]")
_LATEST_DATES = 160
_LATEST_COPULA = 350
_PREDICATE_CHARACTERS = 160

_DETERMINERS = word_set("a an the one any either some several two three his her its their")
_JOINS = word_set("and or , / &")
_ENDS = word_set(
    """about across after against along also although among around as at because before behind
    being between but by called consisting containing covering currently during especially
    featuring following for from having he in including inside into involving is it like located
    mainly named near not of off offering often on originally outside over per producing providing
    serving she since situated starring such than that they through throughout to under until
    using usually via was what when where whereby which while who whom whose with within without"""
)
# These end a phrase only once it has a noun: "a famous singer", but "a singer famous for ...".
_MODIFIERS_TOO = word_set(
    """active based best close common famous formerly known most mostly native north notable
    noted now popular primarily responsible south east used west widely"""
)
# "A species of bird" is a bird. The first kind still say something where the rest is unknown.
_KINDS = word_set("genus member species subspecies")
_TRANSPARENT = _KINDS | word_set(
    """arm branch brand breed category chain clade class collection family form group kind kinds
    line name nickname number order pair piece range series set sort style subfamily subgroup
    superfamily term type types variety version word"""
)
# Transparent in "a group of birds", but not in "an ethnic group of Asia".
_ALSO_IN_COMPOUNDS = word_set("chain family group line range series")
_VAGUE = word_set("component example name part piece result term thing things use way word")
_OF_COMPOUNDS = {
    ("body", "water"),
    ("head", "state"),
    ("member", "parliament"),
    ("place", "worship"),
    ("unit", "measurement"),
    ("work", "art"),
}


def has_life_dates(text: str) -> bool:
    """Whether the lead opens as a biography does."""
    copula = _COPULA.search(text, 0, _LATEST_DATES)
    return _LIFE_DATES.search(text, 0, copula.start() if copula else _LATEST_DATES) is not None


def tells_of_a_person(text: str) -> bool:
    return has_life_dates(text) or _PERSONAL.search(text, 0, 300) is not None


def definitions(text: str, role: Callable[[str], Role]) -> Iterator[list[NounPhrase]]:
    """Each reading of the lead, likeliest first, as its coordinated noun phrases in lower case."""
    notices = _NOTICES.match(text)
    start = notices.end() if notices else 0
    lead = text[start : start + LEAD_CHARACTERS].replace("\xa0", " ")
    if "(" in lead:
        lead = _ASIDE.sub("", _ASIDE.sub("", lead))
    for tried, copula in enumerate(islice(_COPULA.finditer(lead, 0, _LATEST_COPULA), 3)):
        start = copula.end()
        if tried and _NEW_SUBJECT.search(lead, 0, start):
            continue
        end = _SENTENCE_END.search(lead, start, start + _PREDICATE_CHARACTERS)
        words = _WORD.findall(lead, start, end.start() if end else start + _PREDICATE_CHARACTERS)
        if words and (words[0] in _DETERMINERS or role(words[0].lower()) is not Role.PARTICIPLE):
            yield from readings(words, role)


def readings(words: list[str], role: Callable[[str], Role]) -> Iterator[list[NounPhrase]]:
    """The noun phrases that `words` open with; first what a "kind of" among them points to."""
    phrases, rest = _coordinated(words, role)
    if len(rest) > 1 and rest[0] in ("of", "for"):
        if phrases and (phrases[-1][-1], rest[1].lower()) in _OF_COMPOUNDS:
            phrases[-1] = (phrases[-1][-1], "of", rest[1].lower())
        elif rest != words and all(_points_on(phrase, rest, role) for phrase in phrases):
            yield from readings(rest[1:], role)
            phrases = [phrase for phrase in phrases if phrase[-1] in _KINDS]
    if telling := [p for p in phrases if p[-1] not in _VAGUE or _is_compound(p, role)]:
        yield telling


def _points_on(phrase: NounPhrase, rest: list[str], role: Callable[[str], Role]) -> bool:
    head = phrase[-1]
    if head == "member":  # "of the cat family", but not "of the Labour Party"
        return not _TRANSPARENT.isdisjoint(rest[:6])
    return head in _TRANSPARENT and not (head in _ALSO_IN_COMPOUNDS and _is_compound(phrase, role))


def _is_compound(phrase: NounPhrase, role: Callable[[str], Role]) -> bool:
    return len(phrase) > 1 and role(" ".join(phrase[-2:])) is Role.NOUN


def _coordinated(
    words: list[str], role: Callable[[str], Role]
) -> tuple[list[NounPhrase], list[str]]:
    """The phrases of "an English poet and critic", each cut after its last noun, and the rest."""
    phrases: list[NounPhrase] = []
    run: list[str] = []
    head = 0
    rest: list[str] = []
    for place, written in enumerate(words):
        word = written.lower()
        if word in _JOINS:
            phrases += [tuple(run[:head])] if head else []
            run, head = [], 0
            continue
        if word in _DETERMINERS:
            if head:
                break
            continue
        if word in _ENDS:
            rest = words[place:]
            break
        kind = role(word)
        if head == len(run) and (words[place - 1].islower() if run else phrases):
            is_clause = kind is Role.PARTICIPLE and not (run and _modifies_next(words, place, role))
            if is_clause or word in _MODIFIERS_TOO:
                break
        run.append(word)
        if kind is Role.NOUN:
            head = len(run)
    return [*phrases, tuple(run[:head])] if head else phrases, rest


def _modifies_next(words: list[str], place: int, role: Callable[[str], Role]) -> bool:
    """True of "a horse racing trainer"; false of "a company making cars"."""
    following = words[place + 1] if place + 1 < len(words) else ""
    is_content = following.islower() and following not in _ENDS and following not in _DETERMINERS
    is_plural = following.endswith("s") and following != "series"
    return is_content and not is_plural and role(following) is Role.NOUN
