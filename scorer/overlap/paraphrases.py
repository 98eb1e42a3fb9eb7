"""Options that say the same in other words, by the entailment model.

Real distractors that are close to the key mostly share its words, and paraphrases do not. So the
model, which is slow, reads only pairs that are closer in meaning than their words account for.
scripts/train/fit_paraphrases.py fits both logistic models.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scorer.overlap.distinctions import is_tested
from scorer.overlap.relation import Pair, Relation
from scorer.runtime.entailment import Entailment, Inference
from scorer.text.levelling import level
from scorer.text.quantities import parse
from scorer.text.spans import masked
from scorer.text.wording import stems_of, words_of

Encode = Callable[[Iterable[str]], Mapping[str, NDArray[np.float32]]]
Features = tuple[float, ...]

WEIGHTS = Path(__file__).with_suffix(".json")
# The log-odds from which a pair is read, and from which it is then reported.
WITH_KEY, AMONG_DISTRACTORS = (-4.2, -0.3), (-2.8, 1.0)
SURE = 1.5
_HOPELESS = -3.0  # log-odds of entailment one way, under which the other way is not read
_SHORT, _LONGEST = 3, 40  # words


class Paraphrases:
    def __init__(self, encode: Encode, entailment: Entailment) -> None:
        self._encode, self._entailment = encode, entailment
        weights = json.loads(WEIGHTS.read_bytes())
        self._before, self._after = np.array(weights["before"]), np.array(weights["after"])

    def among(self, pairs: Sequence[Pair], read: float, report: float) -> list[Relation | None]:
        """For each pair, its relation if it is one of paraphrases."""
        places = [place for place, pair in enumerate(pairs) if may_be_paraphrases(pair)]
        close = {
            place: row
            for place, row in zip(places, self.likeness([pairs[p] for p in places]), strict=True)
            if self._before @ row >= read
        }
        found: list[Relation | None] = [None] * len(pairs)
        for place, row in zip(close, self.entailments([pairs[p] for p in close]), strict=True):
            if row and (odds := self._after @ (close[place] + row)) >= report:
                found[place] = pairs[place].related("paraphrase", bool(odds >= SURE))
        return found

    def likeness(self, pairs: Sequence[Pair]) -> list[Features]:
        """A constant, the cosine, and the shares of stems and of words that both have."""
        texts = [[level(text).lower() for text in pair.typed] for pair in pairs]
        vectors = self._encode(text for both in texts for text in both) if pairs else {}
        return [
            (1, float(vectors[a] @ vectors[b]), _shared(stems_of, a, b), _shared(words_of, a, b))
            for a, b in texts
        ]

    def entailments(self, pairs: Sequence[Pair]) -> list[Features]:
        """The log-odds that each follows from the other, the lower first, then the model's state.

        There are none where one way is hopeless.
        """
        sentences = [(_sentence(pair.a.text), _sentence(pair.b.text)) for pair in pairs]
        forth = zip(sentences, self._entailment.readings(sentences), strict=True)
        hopeful = {both: reading for both, reading in forth if _odds(reading) > _HOPELESS}
        back = self._entailment.readings([(b, a) for a, b in hopeful])
        rows = {
            both: (*sorted((_odds(one), _odds(other))), *((one.state + other.state) / 2).tolist())
            for (both, one), other in zip(hopeful.items(), back, strict=True)
        }
        return [rows.get(both, ()) for both in sentences]


def may_be_paraphrases(pair: Pair) -> bool:
    """Not names, values or short noun phrases, nor one text with its grammar or figures changed."""
    terms = pair.a, pair.b
    shorter, longer = sorted(text.count(" ") + 1 for text in pair.texts)
    are_nouns = all(term.phrase in ("NP", "NUM") for term in terms)
    if shorter < 2 or not _SHORT + are_nouns <= longer <= _LONGEST:
        return False
    if all(term.whole or term.name_type or parse(term.text) for term in terms):
        return False
    a, b = ({word for word in words_of(text) if word.isdigit()} for text in pair.texts)
    return not (
        (a and b and a != b)
        or set(stems_of(pair.a.text)) == set(stems_of(pair.b.text))
        or any(masked(text) != text for text in pair.typed)
        or is_tested("paraphrase", pair)
    )


def _odds(reading: Inference) -> float:
    verdict = reading.verdict
    return log(verdict.entailment / (verdict.contradiction + verdict.neutral))


def _shared(split: Callable[[str], Iterable[str]], a: str, b: str) -> float:
    ours, theirs = set(split(a)), set(split(b))
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
