"""Rules on words that make an option too strong or too weak."""

import re
from collections.abc import Iterator

from scorer.records.review import quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.spans import masked

_ABSOLUTE = re.compile(
    r"(?<!not )(?<!n't )(?<!almost )(?<!nearly )\b(?:always|never|(?<!at )all"
    r"|(?<!if and )only(?! a few|\W*$)"
    r"|every(?! other| time| \d| (?:day|week|month|year|hour|two|three|four|five|ten))"
    r"|everyone|everybody|everything|everywhere|nothing|nobody|no one|absolutely|completely"
    r"|totally|entirely|definitely|solely|exclusively|impossible|invariably|forever)\b(?!-)",
    re.IGNORECASE,
)
_VAGUE = re.compile(
    r"\b(?:usually|often|sometimes|frequently|occasionally|rarely|seldom|generally|typically"
    r"|commonly|regularly|mostly|predominantly|largely|probably|possibly|perhaps|maybe|somewhat"
    r"|fairly|some|(?<!the )(?<!at )most|certain(?= \w+s\b))\b",
    re.IGNORECASE,
)


@rule("absolute-term", "note", "Always, never, only")
def absolute_term(specimen: Specimen) -> Iterator[Flaw]:
    """A distractor or a true/false statement has "always", "never", "all" or the like.

    It is no cue where a key has such a word too.

    Why: learners know that few things are always so.

    Bad: How do metals behave? | *They conduct | They are always solid

    Better: How do metals behave? | *They conduct | They shatter
    """
    marked = dict(_marked(specimen, _ABSOLUTE))
    for option, word in (
        marked.items() if marked.keys().isdisjoint(specimen.question.answers) else ()
    ):
        where = quote(option) if option else "The statement"
        yield Flaw(option, f"{where} has the absolute {quote(word)}. Drop or qualify it.")


@rule("vague-term", "note", "Vague wording")
def vague_term(specimen: Specimen) -> Iterator[Flaw]:
    """An option or a true/false statement has "usually", "often", "some" or the like.

    Why: readers disagree on how often "often" is.

    Bad: When do leap years come? | *Fairly often | Every ten years

    Better: When do leap years come? | *Every four years | Every ten years
    """
    for option, word in _marked(specimen, _VAGUE):
        where = quote(option) if option else "The statement"
        yield Flaw(option, f"{where} has the vague {quote(word)}. Say how much or how often.")


def _marked(specimen: Specimen, words: re.Pattern[str]) -> Iterator[tuple[str | None, str]]:
    """Each option that has one of `words`, with the word."""
    texts = [option.text for option in specimen.options]
    if specimen.true_or_false:
        if found := words.search(masked(specimen.stem)):
            yield None, found[0]
        return
    marks = [{m[0].lower() for m in words.finditer(masked(t)) if not _in_name(m)} for t in texts]
    shared = set.intersection(*marks) if len(marks) > 1 else set()
    for text, mark in zip(texts, marks, strict=True):
        if mark - shared and not re.match(r"(?:only )?\(?[ivx\d]+\b", text, re.IGNORECASE):
            yield text, min(mark - shared)


def _in_name(found: re.Match[str]) -> bool:
    """Whether the word is part of a title: "All My Children"."""
    if not found[0].istitle():
        return False
    return found.start() > 0 or not re.match(r" [a-z][^A-Z]*$", found.string[found.end() :])
