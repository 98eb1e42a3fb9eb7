"""Rules on the options' format and order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt

from scorer.records.review import Review, quote
from scorer.rules.registry import Flaw, rule
from scorer.rules.specimen import Specimen
from scorer.text.asking import lead_in
from scorer.text.quantities import parse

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
    """An option is "None of the above", or words to that effect.

    Why: a learner can pick it without knowing the right answer, and as filler it is seldom picked.

    Bad: Which gas do plants take in? | *carbon dioxide | helium | None of the above

    Better: Which gas do plants take in? | *carbon dioxide | helium | nitrogen
    """
    found = [text for text, kind in specimen.references.items() if kind == "none"]
    if not _COUNTS.search(lead_in(specimen.stem)):
        found += [o.text for o in specimen.options if o.text.strip(". ").lower() == "none"]
    for text in found:
        fix = (
            "the right answer itself" if text == specimen.question.answer else "a real wrong answer"
        )
        yield Flaw(text, f"{quote(text)} does not show what a learner knows. Offer {fix}.")


@rule("all-of-the-above", "warning", "All of the above")
def all_of_the_above(specimen: Specimen) -> Iterator[Flaw]:
    """An option is "All of the above", or words to that effect.

    Why: knowing that two options are right, or that one is wrong, settles it without the rest.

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
    """Options combine other options or numbered statements: "Both A and B", "I and III only".

    Why: ruling out one statement rules out several options, and shuffling breaks the letters.

    Bad: Which are metals? I. iron II. neon III. zinc | I only | I and II | *I and III

    Better: Which is a metal? | *zinc | neon | sulfur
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
    """Numbers, measures or dates are neither in rising nor in falling order.

    It applies only where the file gives the options an order.

    Why: a learner who has worked out the value should not have to hunt for it.

    Bad: How many legs has a spider? | 6 | 10 | *8 | 4

    Better: How many legs has a spider? | 4 | 6 | *8 | 10
    """
    if specimen.question.key is None:
        return
    texts = [text for text in specimen.question.options if text not in specimen.references]
    ranked = _values(texts)
    values = [value for value, _ in ranked]
    if len(values) >= max(len(texts) * 0.6, 3) and sorted(values) not in (values, values[::-1]):
        order = ", ".join(quote(text) for _, text in sorted(ranked)[:5])
        more = " and so on" if len(ranked) > 5 else ""
        yield Flaw(None, f"The values are out of order. List them as {order}{more}.")


def _values(texts: Sequence[str]) -> list[tuple[float, str]]:
    """The largest group of options that differ only in a value."""
    groups = defaultdict[tuple[str, ...], list[tuple[float, str]]](list)
    for text in texts:
        if quantity := parse(text):
            groups[quantity.kind].append((quantity.value, text))
        elif len(numbers := _NUMBER.findall(text)) == 1 and (
            quantity := parse(numbers[0].replace(":", "/"))
        ):
            groups[_NUMBER.sub("#", text.lower().rstrip(".")),].append((quantity.value, text))
    return max(groups.values(), key=len, default=[])


@rule("key-position", "warning", "The key is often in one place", scope="bank", needs_english=False)
def key_position(reviews: Sequence[Review]) -> Iterator[Flaw]:
    """Across the bank, the key is in one position far more often than chance would put it there.

    It needs eight questions whose options have an order. It is reported on the first question.

    Why: learners who notice can guess their way to a pass.

    Bad: a test of 20 questions, in 14 of which the key is C.

    Better: about five keys in each position, or options that the platform shuffles.
    """
    ordered = [review.question for review in reviews if review.question.key is not None]
    if len(ordered) < _FEWEST_QUESTIONS:
        return
    sizes = Counter(len(question.distractors) + 1 for question in ordered)
    for key, count in Counter(question.key or 0 for question in ordered).most_common():
        fair = sum(n / size for size, n in sizes.items() if size > key)
        spread = sqrt(sum(n / size * (1 - 1 / size) for size, n in sizes.items() if size > key))
        if count >= max(_TOO_OFTEN * fair, fair + _BEYOND_CHANCE * spread, 5) and spread:
            yield Flaw(
                None,
                f"Across the bank, the key is option {key + 1} in {count} of {len(ordered)} "
                f"questions, where about {fair:.0f} would be fair. Move some keys, or have "
                "the options shuffled.",
            )
            return
