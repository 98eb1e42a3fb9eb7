"""New distractors for a question. See docs/suggestions.md."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import log
from typing import NamedTuple

from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.records.review import STRONG, Judgement, Review, Suggestion
from scorer.records.term import Term
from scorer.rules import Checker
from scorer.runtime.jit import LazyJit
from scorer.runtime.progress import progress_bar
from scorer.suggest.classroom import Classroom
from scorer.suggest.clues import describe, is_likely, is_taught, rank
from scorer.suggest.glossary import spelling, spellings_of
from scorer.suggest.key import Candidate, Key, bare
from scorer.suggest.scope import is_rival, scope_of
from scorer.suggest.sources import COURSE, Peers, Sources
from scorer.suggest.vocabulary import Vocabulary
from scorer.text.inflection import Inflector
from scorer.text.judgeable import why_unjudgeable

BATCH = 25  # questions judged together
SPARE = 9  # candidates that are judged beyond those wanted
LONG_RUN = 15  # questions; from here on, loading compiled code pays
BOTH_WAYS, ONE_WAY = 0.5, 0.9  # chances of entailment, from which a candidate is refused
_TRUE_FALSE = "a true/false question has no other options"
_NOTHING_NEAR = "nothing of the key's kind was found. Texts of the course may hold some"
_A_STATEMENT = "the key is a statement, and a good wrong one takes knowledge of the subject"
_NONE_GOOD = "none of those found was a strong distractor, free of flaws and safely wrong"


class Scored(NamedTuple):
    judgement: Judgement
    term: Term


class Shortlist(NamedTuple):
    """A question's best candidates, judged. The score is among their clues."""

    key: Key
    why_none: str
    answers: list[Term]
    distractors: list[Scored]
    candidates: list[tuple[Candidate, Scored]]


class Suggester:
    """Make one for a judge and keep it. Its user holds the judge's lock."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self._senses = judge, judge.overlap.senses
        self._vocabulary, self._inflector = Vocabulary(judge.encoder), Inflector(judge.kb.wordnet)
        self._sources = Sources(judge, self._vocabulary, self._inflector)
        self._classroom, self._checker = Classroom(judge.kb.wordnet), Checker(judge.overlap)

    def add_to(
        self, reviews: Sequence[Review], bank: Sequence[Question], n: int, progress: bool = False
    ) -> None:
        """Give each review up to `n` suggestions, the best first, or else the reason why not."""
        for review in reviews:
            why = _TRUE_FALSE if review.question.is_true_false else why_unjudgeable(review.question)
            review.suggestions, review.why_no_suggestions = [], why
        reviews = [review for review in reviews if not review.why_no_suggestions]
        lists = self.shortlists([review.question for review in reviews], bank, n + SPARE)
        with progress_bar("Suggesting", len(reviews), progress) as bar:
            for review, shortlist in zip(reviews, lists, strict=True):
                review.suggestions = list(islice(self._choose(shortlist), n))
                review.why_no_suggestions = None if review.suggestions else shortlist.why_none
                bar.update()

    def shortlists(
        self, questions: Sequence[Question], bank: Sequence[Question], size: int
    ) -> Iterator[Shortlist]:
        if len(questions) > LONG_RUN:
            LazyJit.expect_long_run()
        peers = Peers(bank, self._vocabulary)
        for start in range(0, len(questions), BATCH):
            batch = questions[start : start + BATCH]
            terms = self._judge.annotator.annotate(batch)
            drafts = [self._draft(q, t[0], peers, size) for q, t in zip(batch, terms, strict=True)]
            judged = self._judge.judged([trial for *_, trial in drafts])
            for (key, why, found, _), (case, judgements) in zip(drafts, judged, strict=True):
                options = list(map(Scored, judgements, case.candidates))
                given = options[: len(key.question.distractors)]
                candidates = list(zip(found, options[len(given) :], strict=True))
                for candidate, option in candidates:
                    score = option.judgement.score or 0
                    candidate.clues["score"] = log((score + 0.01) / (1.01 - score))
                yield Shortlist(key, why, case.answers, given, candidates)

    def _draft(
        self, question: Question, answer: Term, peers: Peers, size: int
    ) -> tuple[Key, str, list[Candidate], Question]:
        """The most promising candidates that are new, wrong and decent; the question with them."""
        senses, wording = self._senses, " ".join((question.stem, *question.options))
        key = Key.of(question, answer, senses, self._inflector, self._vocabulary)
        scope, (near, right) = scope_of(key, senses), peers.near(question)
        taken = {name for text in (*question.options, *right) for name in spellings_of(bare(text))}
        merged: dict[str, Candidate] = {}
        for found in (*scope.members, *self._sources.of(key, near)):
            clues = merged.setdefault(spelling(found.text), found).clues
            clues |= found.clues | clues
        new = (found for text, found in merged.items() if text not in taken)
        wrong = [found for found in new if scope.admits(found) and is_rival(found, key, senses)]
        for found in wrong if scope.why_none else ():
            found.clues["class is known"] = 1
        describe([c for c in wrong if "number" not in c.clues], key, senses, self._vocabulary)
        wrong.sort(key=rank)
        decent = (found for found in wrong if self._classroom.admits(found.text, wording))
        best = list(islice(decent, size))
        texts = [*question.distractors, *(key.dress(found.text, senses) for found in best)]
        lacking = _A_STATEMENT if key.text.count(" ") > 3 else _NOTHING_NEAR
        return key, _NONE_GOOD if best else scope.why_none or lacking, best, _with(question, texts)

    def _choose(self, shortlist: Shortlist) -> Iterator[Suggestion]:
        """Each is tried in place: beside the sound distractors and the suggestions before it."""
        key, _, answers, given, candidates = shortlist

        def flaws(options: list[Scored]) -> set[tuple[str, str | None]]:
            judgements = [option.judgement for option in options]
            review = Review(_with(key.question, [each.text for each in judgements]), judgements)
            findings = self._checker.check(review, answers, [option.term for option in options])
            return {(finding.rule, finding.option) for finding in findings}

        flawed = {text for _, text in flaws(given)}
        options = [option for option in given if option.judgement.text not in flawed]
        known, between = flaws(options), self._judge.overlap.between
        for found, option in sorted(candidates, key=lambda pair: rank(pair[0])):
            score, source = option.judgement.score or 0, found.source
            if (
                score >= STRONG
                and is_likely(found)
                and not any(between(option.term, old.term, key.question.stem) for old in given)
                and flaws([*options, option]) <= known
                and self._differs(found, key)
            ):
                options.append(option)
                yield Suggestion(
                    option.judgement.text, score, COURSE if is_taught(found) else source
                )

    def _differs(self, found: Candidate, key: Key) -> bool:
        """Whether neither follows from the other, as near synonyms do that WordNet keeps apart."""
        if found.clues.keys() & {"glossary", "number"}:
            return True
        ours, theirs = (f"The answer is {text}." for text in (key.text, found.text))
        verdicts = self._judge.entailment.verdicts([(ours, theirs), (theirs, ours)])
        lower, higher = sorted(verdict.entailment for verdict in verdicts)
        return lower < BOTH_WAYS and higher < ONE_WAY


def _with(question: Question, distractors: Sequence[str]) -> Question:
    return replace(question, distractors=tuple(distractors), key=None, more_keys=(), pictures=())
