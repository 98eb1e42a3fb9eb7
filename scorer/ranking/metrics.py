"""How well one pool's scores put its real distractors first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Metrics(NamedTuple):
    """Recall and precision follow the paper: tied candidates share the best rank. The other two
    are what breaking the ties at random would give on average."""

    recall: float
    precision: float
    r_precision: float
    mrr: float


def metrics_of(scores: NDArray[np.float64], real: NDArray[np.bool_]) -> Metrics:
    count = int(real.sum())
    cut = np.sort(scores)[-count]
    above, tied = real[scores > cut], real[scores == cut]
    found = int(above.sum() + tied.sum())
    expected = above.sum() + (count - len(above)) * tied.mean()
    precision = found / (len(above) + len(tied))
    return Metrics(found / count, precision, float(expected / count), _mrr(scores, real))


def chance_metrics(real: NDArray[np.bool_]) -> Metrics:
    """The expected metrics of a random order."""
    share = float(real.mean())
    return Metrics(share, share, share, _mrr(np.zeros(len(real)), real))


def f_measure(recall: NDArray[np.float64], precision: NDArray[np.float64]) -> NDArray[np.float64]:
    """The paper's F is of the mean recall and the mean precision, not of each question's."""
    return 2 * recall * precision / np.maximum(recall + precision, np.finfo(float).tiny)


def _mrr(scores: NDArray[np.float64], real: NDArray[np.bool_]) -> float:
    """The expected reciprocal rank of the first real distractor."""
    best = scores[real].max()
    tied = real[scores == best]
    places = np.arange(len(tied) - tied.sum() + 1)
    is_next = tied.sum() / (len(tied) - places)  # given that none came earlier
    none_earlier = np.cumprod([1, *(1 - is_next[:-1])])
    return float((none_earlier * is_next / ((scores > best).sum() + places + 1)).sum())
