"""Which candidates would be right answers too.

"Which planet is nearest?" has one answer, and any other planet is wrong. "Which is a noble gas?"
has many, and what is like the key is right too: a candidate must be known to lie outside the
class. "Which is NOT a noble gas?" wants the same knowledge, that it lies inside.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from scorer.annotate.senses import Senses
from scorer.suggest.glossary import Family, GlossaryTerm, entries_of, families
from scorer.suggest.key import Candidate, Key, bare
from scorer.text.asking import asks_how_written, lead_in, negation
from scorer.text.wording import stems_of, words_of

Test = Callable[[str], bool | None]  # whether a text is in a class; None if that is not known

_AMONG = r"(?:the following|these|those|the \w+ below)"
_SUBJECT = re.compile(
    rf"^.*?\b(?:(?:which|what|all|each|select|choose)(?: one| all)?(?: of)?(?: {_AMONG})?)\b"
    r"(?:(?: [\w-]+){0,3}?(?= (?:is|are|was|were)\b)| [\w-]+)?"
)
_ONE = re.compile(  # there is one such thing
    r"^the |\b(?:most|best|least|first|last|only|main(?:ly)?|primar(?:il)?y|\w{3,}est|term|named?"
    r"|refers?|referred|defin\w+|describes?|means|(?:is|was) the)\b"
)
_DEFINES = re.compile(r"\b(?:called|known as|termed)\b|(?<=\w )(?:that|who|whose)\b")
_MAY_BE_MANY = re.compile(
    rf"\b(?:which|what)(?: one)? of {_AMONG}(?: \S+){{1,7}}$"
    r"|^(?:which|what is an?|an?)(?: \w+){0,3} (?:sign|symptom|finding|food|drug|medication|feature"
    r"|side effect|complication|risk factor|characteristic|(?:dis)?advantage|benefit)s?\b"
    r"|^which \w+ (?:borders|is (?:secreted|produced|released|found) (?:by|in))\b"
)
_MANY = re.compile(
    r"^(?:which|_+)(?: \S+){0,5} (?:(?:is|was) (?:considered |classified as |located )?"
    r"(?:an?|one of|in|among)|can|may) (?!.*\b(?:which|where)\b)"
    r"|^(?:what|which)(?: \S+){0,5} (?:is (?:an|the best) example|are examples)"
    r"|^(?:an? \w* ?|one |)examples? of|^(?:name|give|identify|select|choose) (?:an?|one)\b"
    r"|^one [\w -]+ is\W*$|\bincludes?\W*$|^which \w+ is (?!\w+est$)[\w-]+$"
    # The greatest of the options may be less than a new one.
    rf"|\bof {_AMONG}\b.* the (?:\w{{3,}}est|least|most (?!likely|common|important|ap|acc))"
)
_OF_MANY_KINDS = re.compile(r"\b(?:type|kind|form|example|categor)")
_IDLE = frozenset(
    stems_of("following except example considered classified type kind one located found false")
)
_NUMBERS: dict[str, Callable[[int, int], bool]] = {
    r"prime": lambda n, _: n > 1 and all(n % d for d in range(2, isqrt(n) + 1)),
    r"composite": lambda n, _: any(n % d == 0 for d in range(2, isqrt(n) + 1)),
    r"even": lambda n, _: n % 2 == 0,
    r"odd": lambda n, _: n % 2 == 1,
    r"(?:perfect )?square": lambda n, _: isqrt(n) ** 2 == n,
    r"(?:multiple of|divisible by) ([1-9]\d*)": lambda n, m: n % m == 0,
    r"(?:factor|divisor) of (\d+)": lambda n, m: n > 0 and m % n == 0,
}
_MANY_RIGHT = "the stem has many right answers, and none like the key is known to be wrong"
_ON_WRITING = "the stem is on spelling or grammar, and suggestions go by meaning"
_NONE_KNOWN = "the stem asks for the exception, and nothing more is known to follow the rule"


class Scope(NamedTuple):
    admits: Callable[[Candidate], bool]
    why_none: str = ""  # set where a candidate has to be known to be wrong
    members: Sequence[Candidate] = ()  # of the class that a negative stem names


def scope_of(key: Key, senses: Senses) -> Scope:
    question = key.question
    if asks_how_written(question.stem):
        return Scope(lambda found: False, _ON_WRITING)
    asking = lead_in(question.stem).lower().rstrip(" ?.:")
    claim = _SUBJECT.sub("", asking, count=1)
    turned, defines = negation(question.stem), _DEFINES.search(asking)
    # "The least dense" is one thing, and so is "a material that does not conduct".
    is_aside = turned == "least" and "least likely" not in asking
    if turned and not is_aside and not (defines and turned in asking[defines.end() :]):
        test, members = _rule(key, claim, senses)
        return Scope(lambda found: test(found.text) is True, _NONE_KNOWN, members)
    answers = list(map(bare, question.answers))
    listed = [t for t in (*_properties(claim), *_groups(key, claim)) if all(map(t, answers))]
    may_be_many = listed or (_MAY_BE_MANY.search(asking) and not defines)
    is_many = (may_be_many and not _ONE.search(asking)) or (_MANY.search(asking) and not defines)
    if not (is_many or question.more_answers):
        groups = [test for test in _groups(key, asking) if test(key.text)]  # "Which noble gas…?"
        return Scope(lambda found: all(test(found.text) for test in groups))
    words = words_of(claim)
    names = (" ".join(words[at : at + size]) for size in (3, 2, 1) for at in range(len(words)))
    tests = listed or [t for name in names if all(map(t := _taxon(name, senses), answers))]
    may_reverse = " " in key.text and not (key.entries or _OF_MANY_KINDS.search(claim))

    def admits(found: Candidate) -> bool:
        verdicts = {test(found.text) for test in tests} - {None}
        return verdicts == {False} or (may_reverse and "reversal" in found.clues)

    return Scope(admits, _MANY_RIGHT)


def is_rival(found: Candidate, key: Key, senses: Senses) -> bool:
    """Stricter than `overlaps-key`: a false alarm costs a teacher's time there, and none here."""
    ours, theirs, asked = (set(stems_of(t)) for t in (key.text, found.text, key.question.stem))
    if found.is_made:
        return not _names(found.text, key.question.stem) or ours <= asked or "number" in found.clues
    if theirs <= ours or ours <= theirs or (theirs <= asked and not ours <= asked):
        return False  # "DNA" for "mitochondrial DNA", or what is asked about
    if found.text.islower() != key.term.text.islower() and " " not in found.text + key.text:
        return False  # a name beside a common word
    own, other = senses.of(key.text), senses.of(found.text)
    meant, usual = set(key.senses[:2]), set(list(other.senses)[:2])
    if meant & (other.senses.keys() | other.above) or usual & (own.senses.keys() | own.above):
        return False
    defined = [
        len(asked.intersection(stems_of(" ".join(senses.wordnet.gloss_words(sense)))))
        for sense in (*key.senses[:1], *usual)
    ]
    return max(defined, default=0) <= max(defined[0] if key.senses else 0, 2)


def _names(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?:e?s)?(?!\w)", text, re.IGNORECASE))


def _properties(claim: str) -> Iterator[Test]:
    for pattern, holds in _NUMBERS.items():
        if found := re.search(rf"\b{pattern}(?: numbers?| integers?)?(?: except)?$", claim):
            yield _of_numbers(holds, int(found[1]) if found.groups() else 0)


def _of_numbers(holds: Callable[[int, int], bool], given: int) -> Test:
    return lambda text: holds(int(text), given) if text.isdecimal() and len(text) < 10 else None


def _groups(key: Key, claim: str) -> Iterator[Test]:
    for family in dict.fromkeys(entry.family for entry in entries_of(key.text)):
        named = [m for m in family.members if any(_names(name, claim) for name in m.group)]
        if named:
            yield _among(family, named)


def _among(family: Family, members: list[GlossaryTerm]) -> Test:
    return lambda text: next(
        (entry.member in members for entry in entries_of(text) if entry.family is family), None
    )


def _taxon(name: str, senses: Senses) -> Test:
    """WordNet's classes have gaps, so to lie outside one is to lie in a class beside it."""
    wordnet = senses.wordnet
    classes = set(wordnet.synsets(name, "n"))
    parents = {above for sense in classes for above in wordnet.related(sense, "hypernym")}
    beside = {sense for above in parents for sense in wordnet.related(above, "hyponym")}

    def test(text: str) -> bool | None:
        meanings = senses.of(text)
        if not (usual := list(meanings.senses)[:1]):
            return None
        if classes & (senses.kinds(usual[0]) | senses.wholes(usual[0])):
            return True
        is_near = classes & meanings.above or _names(name, " ".join(wordnet.gloss_words(usual[0])))
        return None if is_near or beside.isdisjoint(meanings.above) else False

    return test


def _rule(key: Key, claim: str, senses: Senses) -> tuple[Test, list[Candidate]]:
    """The class to which the key is the exception, if the claim says no more than its name."""
    for test in _properties(claim):
        return test, []
    said, distractors = set(stems_of(claim)) - _IDLE, list(map(bare, key.question.distractors))
    for family in families() if said else ():
        label = set(stems_of(family.label))
        for name in dict.fromkeys(("", *(name for m in family.members for name in m.group))):
            own = set(stems_of(name) or stems_of(family.label)) - _IDLE
            if own <= said <= own | label:
                members = [m for m in family.members if not name or name in m.group]
                test = _among(family, members)
                if not test(key.text) and (not distractors or any(map(test, distractors))):
                    source = f"the glossary: {name or family.label}"
                    return test, [Candidate(m.long[0], source, {"glossary": 1}) for m in members]
    name = " ".join(word for word in words_of(claim) if set(stems_of(word)) & said)
    test = _taxon(name, senses)
    return (test if not test(key.text) else lambda text: None), []
