"""MiniLM's vectors, whose plain cosine is the baseline to beat."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from scorer.question import Question
from scorer.ranking.features import texts_to_encode
from scorer.runtime.encoder import Encoder
from scorer.runtime.progress import progress_bar

TOGETHER = 100  # questions; those on one document share most of their candidates


def vectors_of(
    encoder: Encoder, questions: Sequence[Question], progress: bool
) -> Iterator[NDArray[np.float64]]:
    """For each question, a row for its stem, its answer and each distractor."""
    with progress_bar("Encoding", len(questions), progress) as bar:
        for start in range(0, len(questions), TOGETHER):
            group = questions[start : start + TOGETHER]
            vectors = encoder.encode(texts_to_encode(group))
            for question in group:
                yield np.array([vectors[text] for text in texts_to_encode([question])], float)
            bar.update(len(group))


def cosines(vectors: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each distractor's cosine with the stem, and with the answer. Equal texts tie exactly."""
    to_stem, to_answer = (vectors[:2] @ vectors[2:].T).round(6)
    return to_stem, to_answer
