"""Compares the distractors that several systems wrote for the same questions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scorer.evaluation.bootstrap import estimate, resampled_means, units_of
from scorer.evaluation.corpus import Corpus
from scorer.evaluation.results import Evaluation, Section, left_out, signed
from scorer.evaluation.vectors import vectors_of
from scorer.judging.judge import Judge
from scorer.question import Question, Skipped
from scorer.records.review import Finding, Judgement, Review
from scorer.rules import Checker
from scorer.text.judgeable import why_unjudgeable
from scorer.text.levelling import level, level_stem

FAULTS = ("overlaps-key", "duplicate-option", "garbled-option")  # each counts as 0 in `quality`
METRICS = ("quality", "score", "overlap", "diversity")

Key = tuple[str, str, str | int]  # the stem, the answer, and which one of that stem and answer


def evaluate_systems(judge: Judge, systems: Sequence[Corpus], progress: bool = False) -> Evaluation:
    """Each system's means, and their differences from the first system's."""
    signature = signed(judge.signature, "systems")
    questions, skipped = matched(systems)
    if not questions[0]:
        return Evaluation(signature, [], skipped)
    columns: dict[tuple[str, str], NDArray[np.float64]] = {}
    for system, own in zip(systems, questions, strict=True):
        figures = _figures(judge, own, [len(q.distractors) for q in questions[0]], progress)
        columns |= {(system.name, m): figures[:, place] for place, m in enumerate(METRICS)}
        columns[system.name, "distractors"] = np.array([len(q.distractors) for q in own])
    means = resampled_means(columns, units_of(questions[0]))
    first, *others = names = [system.name for system in systems]
    section = Section(
        "systems",
        {"questions": len(questions[0])},
        {name: {m: estimate(means[name, m]) for m in (*METRICS, "distractors")} for name in names},
        {
            f"{name} - {first}": {
                m: estimate(means[name, m] - means[first, m], test=True) for m in METRICS
            }
            for name in others
        },
    )
    return Evaluation(signature, [section], skipped)


def matched(systems: Sequence[Corpus]) -> tuple[list[list[Question]], list[Skipped]]:
    """Each system's distractors for the questions that all files hold, in one order.

    The stem, the answer and the document are the first file's that has them, so that only the
    distractors differ.
    """
    files = _keyed(systems)
    skipped = [item for system in systems for item in system.skipped]
    questions: list[list[Question]] = [[] for _ in files]
    for key in sorted({key for file in files for key in file}, key=str):
        found = [file[key] for file in files if key in file]
        lacking = [s.name for s, file in zip(systems, files, strict=True) if key not in file]
        if why := f"not in {lacking[0]}" if lacking else why_unjudgeable(found[0]):
            skipped.append(left_out(found[0], why))
            continue
        document = next((question.document for question in found if question.document), None)
        for own, question in zip(questions, found, strict=True):
            own.append(
                replace(found[0], distractors=question.distractors, document=document, key=None)
            )
    return questions, skipped


def _keyed(systems: Sequence[Corpus]) -> list[dict[Key, Question]]:
    """Questions that read the same are told apart by their ids, else by their order."""
    texts = [[(level_stem(q.stem), level(q.answer).lower()) for q in s.questions] for s in systems]
    repeated = {text for file in texts for text, count in Counter(file).items() if count > 1}
    has_ids = all(len({q.id for q in s.questions} - {None}) == len(s.questions) for s in systems)
    files: list[dict[Key, Question]] = [{} for _ in systems]
    for file, system, own in zip(files, systems, texts, strict=True):
        seen = Counter[tuple[str, str]]()
        for text, question in zip(own, system.questions, strict=True):
            seen[text] += 1
            file[*text, str(question.id) if has_ids and text in repeated else seen[text]] = question
    return files


def _figures(
    judge: Judge, questions: Sequence[Question], counts: Sequence[int], progress: bool
) -> NDArray[np.float64]:
    """A row of `METRICS` for each question. What is unscored, or short of `counts`, is 0."""
    diversity = list(map(_diversity, vectors_of(judge.encoder, questions, progress)))
    checker, rows = Checker(judge.overlap, select=FAULTS), []
    for (case, judgements), wanted in zip(judge.judged(questions, progress), counts, strict=True):
        findings = checker.check(Review(case.question, judgements), case.answers, case.candidates)
        overlapping = {finding.option for finding in findings if finding.rule == "overlaps-key"}
        scores = [judgement.score or 0.0 for judgement in judgements]
        overlaps = [judgement.text in overlapping for judgement in judgements]
        quality = _sound_total(judgements, findings) / max(len(scores), wanted, 1)
        rows.append((quality, np.mean(scores), np.mean(overlaps)) if scores else (0.0, 0.0, np.nan))
    return np.column_stack([np.array(rows), diversity])


def _sound_total(judgements: Sequence[Judgement], findings: Sequence[Finding]) -> float:
    """A text counts once at most. Of options that say the same, the first does."""
    times = Counter(judgement.text for judgement in judgements)
    for finding in findings:
        text = finding.option or ""
        times[text] -= 1 if finding.rule == "duplicate-option" else times[text]
    return sum({j.text: j.score or 0.0 for j in judgements if times[j.text] > 0}.values())


def _diversity(vectors: NDArray[np.float64]) -> float:
    """The mean cosine distance between two of the distractors."""
    distractors = vectors[2:]
    pairs = (distractors @ distractors.T)[np.triu_indices(len(distractors), 1)]
    return max(0.0, 1 - float(pairs.mean())) if len(pairs) else np.nan
