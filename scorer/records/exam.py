"""What learners' answers say of each option, each question and the whole test."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorer.question import Question

Choice = int | tuple[int, ...]  # the place of the option that a learner chose, or those of several
OMITTED, UNMATCHED = -1, -2  # in place of a choice
GROUPS = ("lower", "middle", "upper")  # thirds of the class, by score on the other questions


@dataclass(frozen=True, slots=True)
class OptionStats:
    """One option. Mere counts tell nothing of ability: they give no correlation and no groups."""

    text: str
    is_key: bool
    count: int
    share: float
    point_biserial: float | None = None  # of choosing it with the score on the other questions
    by_group: tuple[float | None, ...] = ()  # its share in each of GROUPS; None if that is empty


@dataclass(frozen=True, slots=True)
class ItemStats:
    """One question, its options in the order of `Question.options`."""

    learners: int
    omitted: int
    unmatched: int  # answers that name no option; like omissions, they count as wrong
    difficulty: float  # the share who chose the keys and nothing else, so higher is easier
    discrimination: float | None  # None where it is undefined, as when everyone was right
    options: tuple[OptionStats, ...]
    group_sizes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Reliability:
    """The whole test. The notes tell of all that could not be used, and name no learner."""

    alpha: float | None
    learners: int
    questions: int
    matched_by: str  # "id", "stem", "id and stem", "order" or "options"
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Exam:
    """`items` runs parallel to the bank's questions: None where a question has no responses."""

    items: list[ItemStats | None]
    reliability: Reliability


def choice_of_places(places: Iterable[int]) -> Choice:
    rising = tuple(sorted(places))
    return rising[0] if len(rising) == 1 else rising


def places_of(choice: Choice) -> tuple[int, ...]:
    if isinstance(choice, tuple):
        return choice
    return () if choice in (OMITTED, UNMATCHED) else (choice,)


def of_tally(question: Question, tally: Mapping[Choice, int]) -> ItemStats:
    """The figures that need only how many learners made each choice."""
    learners, keys, texts = sum(tally.values()), question.keys, question.options
    counts = [0] * len(texts)
    for choice, count in tally.items():
        for place in places_of(choice):
            counts[place] += count
    options = tuple(
        OptionStats(text, place in keys, counts[place], counts[place] / learners)
        for place, text in enumerate(texts)
    )
    right = tally.get(choice_of_places(keys), 0)
    omitted, unmatched = tally.get(OMITTED, 0), tally.get(UNMATCHED, 0)
    return ItemStats(learners, omitted, unmatched, right / learners, None, options)
