"""Classical test theory. An omission is a wrong answer, and so are ticks that are partly right.

Ability is the score on the other questions, so that no question is correlated with itself.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scorer.question import Question
from scorer.records.exam import GROUPS, Choice, ItemStats, choice_of_places, of_tally, places_of


def analyse(
    questions: Sequence[Question], choices: Mapping[int, Mapping[int, Choice]]
) -> tuple[list[ItemStats | None], float | None, int]:
    """Each question's figures, alpha and the number of learners.

    `choices[question][learner]` is what was chosen, for those who were given the question.
    """
    rows = {place: np.fromiter(chosen, np.intp) for place, chosen in choices.items()}
    marks = {place: _marks(questions[place], chosen) for place, chosen in choices.items()}
    learners = np.concatenate(list(rows.values()))
    given = np.bincount(learners)
    totals = np.bincount(learners, np.concatenate(list(marks.values())))
    items: list[ItemStats | None] = [None] * len(questions)
    for place, who in rows.items():
        ability = (totals[who] - marks[place]) / np.maximum(given[who] - 1, 1)
        items[place] = _item(questions[place], list(choices[place].values()), marks[place], ability)
    sat = given > 0
    is_one_test = bool((given[sat] == len(choices)).all())
    return items, _alpha(list(marks.values()), totals[sat]) if is_one_test else None, int(sat.sum())


def _alpha(
    marks: list[NDArray[np.bool_]], totals: NDArray[np.floating | np.integer]
) -> float | None:
    count = len(marks)
    if count < 2 or not np.ptp(totals):
        return None
    return float(count / (count - 1) * (1 - sum(item.var() for item in marks) / totals.var()))


def _marks(question: Question, chosen: Mapping[int, Choice]) -> NDArray[np.bool_]:
    key = choice_of_places(question.keys)
    return np.array([choice == key for choice in chosen.values()], np.bool_)


def _item(
    question: Question, chosen: list[Choice], marks: NDArray[np.bool_], ability: NDArray[np.float64]
) -> ItemStats:
    tally = Counter(chosen)
    item = of_tally(question, tally)
    if not np.ptp(ability):
        return item
    codes = {choice: code for code, choice in enumerate(tally)}
    ticks = np.zeros((len(item.options), len(codes)), np.bool_)
    for choice, code in codes.items():
        ticks[list(places_of(choice)), code] = True
    coded = np.fromiter(map(codes.__getitem__, chosen), np.intp)
    groups = _groups(ability)
    sizes = np.bincount(groups, minlength=len(GROUPS)).tolist()
    standard = (ability - ability.mean()) / ability.std()
    options = []
    for option, ticked in zip(item.options, ticks, strict=True):
        chose = ticked[coded]
        in_groups = np.bincount(groups[chose], minlength=len(GROUPS)).tolist()
        by_group = tuple(
            n / size if size else None for n, size in zip(in_groups, sizes, strict=True)
        )
        correlation = _point_biserial(chose, option.share, standard)
        options.append(replace(option, point_biserial=correlation, by_group=by_group))
    discrimination = _point_biserial(marks, item.difficulty, standard)
    return replace(
        item, discrimination=discrimination, options=tuple(options), group_sizes=tuple(sizes)
    )


def _point_biserial(
    chose: NDArray[np.bool_], share: float, standard: NDArray[np.float64]
) -> float | None:
    if not 0 < share < 1:
        return None
    correlation: float = float(standard[chose].mean()) * (share / (1 - share)) ** 0.5
    return min(max(correlation, -1.0), 1.0)


def _groups(ability: NDArray[np.float64]) -> NDArray[np.intp]:
    """Thirds by rank. Learners who tie stay together, whatever the order of the rows."""
    _, level, counts = np.unique(ability, return_inverse=True, return_counts=True)
    middle_rank = np.cumsum(counts) - counts / 2
    return np.asarray(middle_rank * len(GROUPS) // len(ability), np.intp)[level]
