"""New distractors for a question. See docs/suggestions.md."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.records.review import Suggestion
from scorer.records.term import Term
from scorer.runtime.jit import LazyJit
from scorer.runtime.progress import progress_bar
from scorer.suggest.classroom import Classroom
from scorer.suggest.context import Peers
from scorer.suggest.key import Key
from scorer.suggest.rivals import is_rival
from scorer.suggest.sources import Candidate, Sources
from scorer.suggest.style import dressed
from scorer.text.judgeable import why_unjudgeable
from scorer.text.levelling import level

PEERS = 2_000  # questions of a file that lend one another their options
BATCH = 25  # questions judged together
SPARES = (6, 12, 24)  # candidates judged in each round, beyond those still wanted
MOST_TRIED = 400  # candidates of a question, so that no source is ever drained
LONG_RUN = 15  # questions; from here on, loading compiled code pays

Judged = list[tuple[Suggestion, Term]]


class Suggester:
    """Make one for a scorer and keep it. Not for two threads at once."""

    def __init__(self, judge: Judge) -> None:
        self._engine, self._wordnet = judge, judge.kb.wordnet
        self._sources = Sources(judge, judge.kb)
        self._classroom = Classroom(judge.kb.wordnet)

    def suggest(
        self, questions: Sequence[Question], n: int, progress: bool = False, *, alone: bool = False
    ) -> list[list[Suggestion]]:
        """Up to `n` for each question, best first. With `alone`, none uses another's options."""
        if len(questions) > LONG_RUN:
            LazyJit.expect_long_run()
        suggestions: list[list[Suggestion]] = []
        with progress_bar("Suggesting", len(questions), progress) as bar:
            for start in range(0, len(questions), PEERS):
                block = questions[start : start + PEERS]
                peers = Peers(() if alone else block, self._sources.vocabulary)
                for first in range(0, len(block), BATCH):
                    batch = block[first : first + BATCH]
                    suggestions += self._for_batch(batch, peers, n)
                    bar.update(len(batch))
        return suggestions

    def _for_batch(
        self, questions: Sequence[Question], peers: Peers, n: int
    ) -> list[list[Suggestion]]:
        keys = self._sources.keys.read(questions)
        queues = [
            iter(()) if why_unjudgeable(question) else self._queue(key, peers, n)
            for question, key in zip(questions, keys, strict=True)
        ]
        judged: list[Judged] = [[] for _ in keys]
        chosen: list[list[Suggestion]] = [[] for _ in keys]
        for spare in SPARES:
            lists = {
                place: candidates
                for place, queue in enumerate(queues)
                if (missing := n - len(chosen[place]))
                and (candidates := list(islice(queue, missing + spare)))
            }
            if not lists:
                break
            trials = [
                replace(questions[place], distractors=tuple(c.text for c in candidates), key=None)
                for place, candidates in lists.items()
            ]
            for place, (case, judgements) in zip(lists, self._engine.judged(trials), strict=True):
                rows = zip(lists[place], judgements, case.candidates, strict=True)
                judged[place] += [
                    (Suggestion(text, judgement.score, source), term)
                    for (text, source), judgement, term in rows
                    if judgement.score is not None
                ]
                chosen[place] = self._choose(keys[place], judged[place], n)
        return chosen

    def _queue(self, key: Key, peers: Peers, n: int) -> Iterator[Candidate]:
        """New, decent candidates, written as the key is."""
        question = key.question
        seen = {level(option).lower() for option in question.options}
        wording = " ".join((question.stem, *question.options))
        for text, source in islice(self._sources.candidates(key, peers, n), MOST_TRIED):
            if text.lower() in seen or not is_rival(self._wordnet, text, key):
                continue
            if (written := dressed(text, key)) and self._classroom.admits(written, wording):
                seen.add(text.lower())
                yield Candidate(written, source)

    def _choose(self, key: Key, judged: Judged, n: int) -> list[Suggestion]:
        """The best that fit the key's form and overlap no option and no other, by their scores."""
        between, stem = self._engine.overlap.between, key.question.stem
        taken, chosen = list(key.options), list[Suggestion]()
        for place in sorted(range(len(judged)), key=lambda p: _demerit(judged[p][0].score, p)):
            suggestion, term = judged[place]
            if len(chosen) == n:
                break
            if self._sources.style.admits(term, key) and not any(
                between(term, other, stem) for other in taken
            ):
                taken.append(term)
                chosen.append(suggestion)
        return sorted(chosen, key=lambda suggestion: -suggestion.score)


def _demerit(score: float, place: int) -> float:
    """The odds against a candidate, times its place in the queue.

    The model knows what is plausible; the queue also knows what examiners use.
    """
    return (1.0001 - score) / (score + 0.0001) * (place + 1)
