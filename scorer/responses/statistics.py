"""Classical test theory. An omission counts as a wrong answer.

Ability is the score on the other questions, so that no question is correlated with itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scorer.question import Question
from scorer.records.exam import GROUPS, ItemStats, of_tally


def analyse(
    questions: Sequence[Question], choices: Mapping[int, Mapping[int, int]]
) -> tuple[list[ItemStats | None], float | None, int]:
    """Each question's figures, alpha and the number of learners.

    `choices[question][learner]` is the option chosen, for those who were given the question.
    """
    rows = {place: np.fromiter(chosen, np.intp) for place, chosen in choices.items()}
    picks = {place: np.fromiter(chosen.values(), np.intp) for place, chosen in choices.items()}
    marks = {place: picks[place] == (questions[place].key or 0) for place in choices}
    learners = np.concatenate(list(rows.values()))
    given = np.bincount(learners)
    totals = np.bincount(learners, np.concatenate(list(marks.values())))
    items: list[ItemStats | None] = [None] * len(questions)
    for place, who in rows.items():
        ability = (totals[who] - marks[place]) / np.maximum(given[who] - 1, 1)
        items[place] = _item(questions[place], picks[place], ability)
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


def _item(question: Question, picks: NDArray[np.intp], ability: NDArray[np.float64]) -> ItemStats:
    values, counts = np.unique(picks, return_counts=True)
    item = of_tally(question, dict(zip(values.tolist(), counts.tolist(), strict=True)))
    if not np.ptp(ability):
        return item
    groups = _groups(ability)
    sizes = np.bincount(groups, minlength=len(GROUPS)).tolist()
    standard = (ability - ability.mean()) / ability.std()
    options = []
    for place, option in enumerate(item.options):
        chose, share = picks == place, option.share
        in_groups = np.bincount(groups[chose], minlength=len(GROUPS)).tolist()
        by_group = tuple(
            n / size if size else None for n, size in zip(in_groups, sizes, strict=True)
        )
        correlation = None
        if 0 < share < 1:
            correlation = float(
                np.clip(standard[chose].mean() * (share / (1 - share)) ** 0.5, -1, 1)
            )
        options.append(replace(option, point_biserial=correlation, by_group=by_group))
    discrimination = options[question.key or 0].point_biserial
    return replace(
        item, discrimination=discrimination, options=tuple(options), group_sizes=tuple(sizes)
    )


def _groups(ability: NDArray[np.float64]) -> NDArray[np.intp]:
    """Thirds by rank. Learners who tie stay together, whatever the order of the rows."""
    _, level, counts = np.unique(ability, return_inverse=True, return_counts=True)
    middle_rank = np.cumsum(counts) - counts / 2
    return np.asarray(middle_rank * len(GROUPS) // len(ability), np.intp)[level]
