"""From a ranker's verdict on an option, and its faults, to a score with a reason."""

from collections.abc import Sequence
from math import isnan

from scorer.annotate.senses import Senses
from scorer.judging.garbling import garbling
from scorer.judging.reasons import Reasons
from scorer.overlap.relation import Relation
from scorer.ranking.protocol import chance
from scorer.records.case import Case, Table
from scorer.records.review import MEASURES, Judgement
from scorer.text.judgeable import why_option_unjudgeable, why_unjudgeable

FAULTY = 0.1  # of its score is left to an option that is right too, or is a spoilt key
GOOD = 0.5  # from this score on, the reason says what speaks for an option


class Judgements:
    def __init__(self, senses: Senses, reasons: Reasons) -> None:
        self._senses, self._reasons = senses, reasons

    def on(
        self, case: Case, verdicts: Table, overlaps: Sequence[Relation | None]
    ) -> list[Judgement]:
        """`verdicts` is keys by distractors by `Verdicts`. Each key has an equal say in a score."""
        question, obstacle = case.question, why_unjudgeable(case.question)
        scores, spoilt = chance(verdicts[..., 0].mean(axis=0)).tolist(), verdicts[..., 1].T.tolist()
        judgements = []
        for place, text in enumerate(question.distractors):
            if why := obstacle or why_option_unjudgeable(text, question.stem):
                reason = obstacle or f"the option {why}"
                judgements.append(Judgement(text, None, reason, dict.fromkeys(MEASURES)))
                continue
            score, reason, garbled = self._weighed(
                case, place, scores[place], overlaps[place], spoilt[place]
            )
            measures = named_measures(case.measures[place].tolist())
            judgements.append(Judgement(text, round(score, 4), reason, measures, garbled))
        return judgements

    def _weighed(
        self, case: Case, place: int, score: float, overlap: Relation | None, spoilt: list[float]
    ) -> tuple[float, str, bool]:
        """The score less what its faults cost, the reason, and whether the option is garbled."""
        stem, option = case.question.stem, case.candidates[place]
        # A garbled key may read as a paraphrase, but no other overlap is in doubt.
        is_settled = overlap and overlap.kind != "paraphrase"
        for answer, suspicion in () if is_settled else zip(case.answers, spoilt, strict=True):
            if found := garbling(option, answer.text, stem, suspicion, self._senses):
                if found.is_sure:
                    return score * found.spared, found.how, True
                score *= found.spared
        if overlap:
            return score * FAULTY, f"may be right too: {overlap}", False
        return score, self._reasons.explain(case.answer, option, stem, score >= GOOD), False


def named_measures(values: Sequence[float]) -> dict[str, float | None]:
    """A row of `Case.measures` as reports show it."""
    pairs = zip(MEASURES, values, strict=True)
    return {name: None if isnan(value) else round(value, 4) for name, value in pairs}
