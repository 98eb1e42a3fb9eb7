"""What learners' answers say of each option, each question and the whole test."""

from collections.abc import Mapping
from dataclasses import dataclass

from scorer.question import Question

OMITTED, UNMATCHED = -1, -2  # what a learner chose, where it is not an option's position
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
    difficulty: float  # the share who were right, so higher is easier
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


def of_tally(question: Question, tally: Mapping[int, int]) -> ItemStats:
    """The figures that need only how many learners made each choice."""
    learners, key = sum(tally.values()), question.key or 0
    options = tuple(
        OptionStats(text, place == key, tally.get(place, 0), tally.get(place, 0) / learners)
        for place, text in enumerate(question.options)
    )
    omitted, unmatched = tally.get(OMITTED, 0), tally.get(UNMATCHED, 0)
    return ItemStats(learners, omitted, unmatched, options[key].share, None, options)
