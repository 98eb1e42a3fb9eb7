"""The pools that rankers are tested on: drawn from documents as in the paper, or frozen."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from scorer.annotate import Annotator
from scorer.annotate.chunks import Chunks, chunks_of, non_distractors
from scorer.evaluation.results import left_out
from scorer.question import Question, Skipped
from scorer.records.term import Term
from scorer.runtime.progress import progress_bar
from scorer.text.judgeable import why_option_unjudgeable, why_unjudgeable
from scorer.text.levelling import level
from scorer.training.pools import Pool

FEWEST_NON_DISTRACTORS = 10
LONGEST_DOCUMENT = 200_000  # characters; a pool is never thinned, and grows with its document

# The paper reports on the first two.
Kind = Literal["entities", "chunks", "numbers", "clauses"]
_BEYOND_THE_PAPER: dict[str, Kind] = {"NUM": "numbers", "S": "clauses"}


def kind_of_answer(answer: Term) -> Kind:
    return "entities" if answer.name_type else _BEYOND_THE_PAPER.get(answer.phrase, "chunks")


def frozen_pool(question: Question, gold: Sequence[int]) -> Pool:
    """The real distractors move to the front, which changes no score."""
    order = sorted(range(len(question.distractors)), key=lambda place: place not in gold)
    candidates = tuple(question.distractors[place] for place in order)
    return Pool(replace(question, distractors=candidates, key=None), len(gold))


def document_pools(
    annotator: Annotator,
    questions: Sequence[Question],
    progress: bool = False,
    fewest: int = FEWEST_NON_DISTRACTORS,
) -> tuple[list[Pool], list[Skipped]]:
    """Each question's real distractors among all its non-distractors, or why it has no pool."""
    by_document: dict[str, list[Question]] = defaultdict(list)
    pools, skipped = [], []
    for question in map(_with_real_distractors, questions):
        if why := _why_unfit(question):
            skipped.append(left_out(question, why))
        else:
            by_document[question.document or ""].append(question)
    with progress_bar("Drawing", sum(map(len, by_document.values())), progress) as bar:
        for document, group in by_document.items():
            chunks = _chunks_in(document, annotator)
            for question in group:
                drawn = non_distractors(annotator, question, chunks)
                if len(drawn) < fewest:
                    why = f"fewer than {fewest} non-distractors in the document"
                    skipped.append(left_out(question, why))
                else:
                    hidden = replace(question, distractors=(*question.distractors, *drawn))
                    pools.append(Pool(hidden, len(question.distractors)))
            bar.update(len(group))
    return pools, skipped


def _with_real_distractors(question: Question) -> Question:
    """Less "None of the above" and its like, and any option that repeats another."""
    options = {level(question.answer).lower(): question.answer}
    for text in question.distractors:
        if not why_option_unjudgeable(text, question.stem):
            options.setdefault(level(text).lower(), text)
    real = tuple(options.values())[1:]
    return replace(question, distractors=real, key=None, more_answers=(), more_keys=())


def _why_unfit(question: Question) -> str | None:
    if not question.document:
        return "no document"
    if len(question.document) > LONGEST_DOCUMENT:
        return f"a document of over {LONGEST_DOCUMENT:,} characters: give the question its passage"
    return why_unjudgeable(question) or (None if question.distractors else "no distractor to find")


def _chunks_in(document: str, annotator: Annotator) -> Chunks:
    (parsed,) = annotator.parser.parse([document])
    return chunks_of(parsed)
