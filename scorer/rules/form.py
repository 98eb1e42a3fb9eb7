"""Rules on the options' format and order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from operator import itemgetter

from scorer.question import TRUE_FALSE
from scorer.records.review import Review, quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.asking import lead_in
from scorer.text.formulas import quantity_of
from scorer.text.quantities import parse
from scorer.text.spans import is_code, is_symbolic

_LABEL = r"\(?(?:[ivx]{1,4}|[1-9])\)?"
_STATEMENTS = re.compile(
    rf"(?:(?:both|only|neither|either|statements?|all of) )*{_LABEL}"
    rf"(?:(?:,? (?:and|or|nor|&) |, ?){_LABEL})*(?: only| (?:is|are) (?:true|correct|false).*)?\.?",
    re.IGNORECASE,
)
_COMBINES = re.compile(r"\b(?:only|both|and|neither)\b|&", re.IGNORECASE)
_NUMBERED = re.compile(r"(?<!\w)\(?1[.):].*(?<!\w)\(?2[.):]", re.DOTALL)
_VERDICTS = re.compile(r"(?:(?:not )?(?:true|false|wrong|right|correct|yes|no)\b[,; ]*){2,}", re.I)
_COUNTS = re.compile(r"\bhow (?:many|much)\b", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\w.])[-−]?\d[\d,]*(?:\.\d+)?(?: ?[/:] ?\d+)?")

_FEWEST_QUESTIONS = 8
_BEYOND_CHANCE = 3.1  # standard deviations; one bank in a thousand, for each position
_TOO_OFTEN = 1.4  # times the fair share


@rule("none-of-the-above", "note", "None of the above")
def none_of_the_above(specimen: Specimen) -> Iterator[Flaw]:
    """An option is "None of the above", or the like.

    Why: a learner can pick it without knowing the answer.

    Bad: Which is a metal? | *zinc | neon | None of the above

    Better: Which is a metal? | *zinc | neon | sulfur
    """
    found = [text for text, kind in specimen.references.items() if kind == "none"]
    if not _COUNTS.search(lead_in(specimen.stem)):
        found += [o.text for o in specimen.options if o.text.strip(". ").lower() == "none"]
    for text in found:
        fix = (
            "the right answer itself"
            if text in specimen.question.answers
            else "a real wrong answer"
        )
        yield Flaw(text, f"{quote(text)} does not show what a learner knows. Offer {fix}.")


@rule("all-of-the-above", "warning", "All of the above")
def all_of_the_above(specimen: Specimen) -> Iterator[Flaw]:
    """An option is "All of the above", or the like.

    Why: knowing two options settles it.

    Bad: Which is a noble gas? | neon | argon | *All of the above

    Better: Which is a noble gas? | *neon | nitrogen | chlorine
    """
    found = [text for text, kind in specimen.references.items() if kind == "all"]
    found += [
        o.text for o in specimen.options if o.text.strip(". ").lower() in ("all", "all three")
    ]
    for text in found:
        yield Flaw(
            text, f"{quote(text)} can be judged on partial knowledge. Ask for one best answer."
        )


@rule("combined-options", "warning", "Options that combine others")
def combined_options(specimen: Specimen) -> Iterator[Flaw]:
    """Options combine others, or numbered statements: "Both A and B", "I and III only".

    Why: ruling out one statement rules out several options, and shuffling breaks the letters.

    Bad: Which fly? | bats | owls | *Both A and B

    Better: Which flies? | *a bat | a mole | a seal
    """
    found = [text for text, kind in specimen.references.items() if kind == "some"]
    labelled = [o.text for o in specimen.options if _STATEMENTS.fullmatch(o.text.strip())]
    if len(labelled) > 1 and (_NUMBERED.search(specimen.stem) or not re.search(r"\d", labelled[0])):
        found += filter(_COMBINES.search, labelled)
    verdicts = [o.text for o in specimen.options if _VERDICTS.fullmatch(o.text.rstrip("."))]
    for text in (found or verdicts[1:])[:1]:
        yield Flaw(text, f"{quote(text)} combines other answers. Ask about each one on its own.")


@rule("unordered-options", "note", "Values out of order", needs_english=False)
def unordered_options(specimen: Specimen) -> Iterator[Flaw]:
    """Numbers, measures or dates neither rise nor fall, in a file that orders its options.

    Why: a learner who has worked out the value must hunt for it.

    Bad: How many legs has a spider? | 6 | *8 | 4

    Better: How many legs has a spider? | 4 | 6 | *8
    """
    if specimen.question.key is None:
        return
    texts = [text for text in specimen.question.options if text not in specimen.references]
    ranked = _values(texts)
    values = [value for value, _ in ranked]
    unread = set(texts).difference(text for _, text in ranked)
    if any(is_symbolic(text) or _NUMBER.search(text) for text in unread):
        return  # the order that it would propose might be wrong, or leave a value out
    if len(values) >= max(len(texts) * 0.6, 3) and sorted(values) not in (values, values[::-1]):
        order = ", ".join(quote(text) for _, text in sorted(ranked, key=itemgetter(0))[:5])
        more = " and so on" if len(ranked) > 5 else ""
        yield Flaw(None, f"The values are out of order. List them as {order}{more}.")


def _values(texts: Sequence[str]) -> list[tuple[float, str]]:
    """The largest group of options that differ only in a value."""
    groups = defaultdict[tuple[str, ...], list[tuple[float, str]]](list)
    for text in texts:
        if quantity := quantity_of(text):
            groups[quantity.kind].append((quantity.value, text))
        elif (
            not is_code(text)
            and len(numbers := _NUMBER.findall(text)) == 1
            and (quantity := parse(numbers[0].replace(":", "/")))
        ):
            groups[_NUMBER.sub("#", text.lower().rstrip(".")),].append((quantity.value, text))
    return max(groups.values(), key=len, default=[])


@rule("key-position", "warning", "The key is often in one place", scope="bank", needs_english=False)
def key_position(reviews: Sequence[Review]) -> Iterator[Flaw]:
    """Across the bank, the key is in one place far more often than by chance.

    True/false statements are counted apart, and select-all questions not at all.

    Why: learners who notice can guess their way to a pass.

    Bad: 14 of 20 keys are C.

    Better: about five in each place, or shuffled options.
    """
    questions = [review.question for review in reviews]
    statements = [question for question in questions if question.is_true_false]
    verdicts = [int(question.answer.capitalize() == TRUE_FALSE[1]) for question in statements]
    if found := _commonest([(verdict, 2) for verdict in verdicts]):
        place, count, fair = found
        yield Flaw(
            None,
            f"The key is {quote(TRUE_FALSE[place])} in {count} of {len(statements)} statements, "
            f"where about {fair:.0f} would be fair. Reverse some of them.",
        )
    keys = [
        (question.key, len(question.options))
        for question in questions
        if question.key is not None and not (question.more_answers or question.is_true_false)
    ]
    if found := _commonest(keys):
        place, count, fair = found
        yield Flaw(
            None,
            f"The key is option {place + 1} in {count} of {len(keys)} questions, where about "
            f"{fair:.0f} would be fair. Move some keys, or have the options shuffled.",
        )


def _commonest(keys: list[tuple[int, int]]) -> tuple[int, int, float] | None:
    """Of places among so many options: one that is far too common, its count, and the fair one."""
    sizes = Counter(size for _, size in keys)
    for place, count in Counter(place for place, _ in keys).most_common():
        fair = sum(n / size for size, n in sizes.items() if size > place)
        spread = sqrt(sum(n / size * (1 - 1 / size) for size, n in sizes.items() if size > place))
        least = max(_TOO_OFTEN * fair, fair + _BEYOND_CHANCE * spread, 5)
        if count >= least and spread and len(keys) >= _FEWEST_QUESTIONS:
            return place, count, fair
    return None
