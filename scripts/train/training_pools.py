"""The pools that the shipped models learn from, and which part of a model sees which."""

import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from hard_negatives import HardNegatives
from typer import Option

from scorer.bank import read_bank
from scorer.evaluation.pools import document_pools
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.ranking import Ranker
from scorer.ranking.features import texts_to_encode
from scorer.training.examples import Example, examples_of, percentile
from scorer.training.pools import Pool, draw_pools, is_short

# Percentiles. The networks never see the pools below TREES, on which the trees learn how far to
# trust them; neither sees those below CALIBRATION, which set the score's scale.
CALIBRATION, TREES = 2, 8
DRAWN, DRAWN_FOR_TREES = 20, 12
NAME_POOL_COPIES = 2
ACADEMIC = {"arc", "dgen", "mcql", "mmlu", "medmcqa", "medqa", "agieval"}  # no place for a joke

_FIELDS = ("stem", "answer", "distractors", "document", "id", "where")

Work = Annotated[Path, Option(help="Keeps each slow step's result. Delete one to make it again.")]
Without = Annotated[list[str] | None, Option(help="Leave out this set.")]
Draw = Callable[[Sequence[Question], Judge], list[Pool]]


class TrainingPools:
    """Drawing is slow, so each set's pools are kept in `work`."""

    def __init__(self, sets: Sequence[Path], judge: Judge, work: Path) -> None:
        work.mkdir(parents=True, exist_ok=True)
        self.all = list(_stored(bank_pools, sets, judge, work))
        self._names = {p.question.where: p for p in _stored(name_pools, sets, judge, work)}
        own = [with_drawn(pool, ()) for pool in self.all]
        stories = [pool.question for pool in own if set_of(pool) == "mctest"]
        self.hard = HardNegatives([pool.question for pool in own], stories)

    def for_networks(self) -> list[Pool]:
        return [
            p for p in self.all if percentile(p) >= TREES and p.question.where not in self._names
        ]

    def for_trees(self) -> Iterator[Pool]:
        """Answers that are names in a document are rare and hard, so each is learned twice.

        The document's names join the other candidates. In their place, they would teach that
        whatever is not a name is a real distractor.
        """
        rng = random.Random(0)
        for pool in (pool for pool in self.all if percentile(pool) >= CALIBRATION):
            if names := self._names.get(pool.question.where):
                for _ in range(NAME_POOL_COPIES):
                    drawn = (p.question.distractors[p.real :] for p in (pool, names))
                    some = [
                        t for ts in drawn for t in rng.sample(ts, min(len(ts), DRAWN_FOR_TREES))
                    ]
                    yield with_drawn(pool, dict.fromkeys(some))
            elif percentile(pool) < TREES:
                yield self._thinned(pool)

    def held_out(self) -> list[Pool]:
        return [self._thinned(pool) for pool in self.all if percentile(pool) < CALIBRATION]

    def _thinned(self, pool: Pool) -> Pool:
        stem, key, *rest = texts_to_encode([pool.question])
        count = DRAWN_FOR_TREES if is_short(key) else DRAWN_FOR_TREES * 2 // 3
        hard = astray_options(pool, stem, key, rest[: pool.real], self.hard)
        return with_drawn(pool, [*pool.question.distractors[pool.real :][:count], *hard])


def training_sets(data: Path, without: list[str] | None) -> list[Path]:
    sets = sorted((data / "questions").glob("*.train.jsonl.gz"))
    return [path for path in sets if path.name.partition(".")[0] not in (without or ())]


def measured(pools: Sequence[Pool], judges: Sequence[Judge], ranker: Ranker) -> list[Example]:
    """Each on one of the KBs, so that one model serves all; every third without its document."""
    mixed = [
        pool if place % 3 else Pool(replace(pool.question, document=None), pool.real)
        for place, pool in enumerate(random.Random(0).sample(pools, len(pools)))
    ]
    return [
        example
        for turn, judge in enumerate(judges)
        for example in examples_of(judge, ranker, mixed[turn :: len(judges)], True)
    ]


def set_of(pool: Pool) -> str:
    return Path(pool.question.where).name.partition(".")[0]


def astray_options(
    pool: Pool, stem: str, key: str, real: list[str], hard: HardNegatives
) -> list[str]:
    is_joke = hard.rng.random() < (0.7 if set_of(pool) in ACADEMIC else 0.03)
    options = [
        is_short(key) and hard.of_another_sense(key, real),
        is_joke and hard.absurd(stem, key),
    ]
    return [text for text in options if text and text != key and text not in real]


def with_drawn(pool: Pool, drawn: Iterable[str]) -> Pool:
    candidates = (*pool.question.distractors[: pool.real], *drawn)
    return Pool(replace(pool.question, distractors=candidates), pool.real)


def bank_pools(questions: Sequence[Question], judge: Judge) -> list[Pool]:
    return draw_pools(questions, judge.annotator.parser, DRAWN, True)


def name_pools(questions: Sequence[Question], judge: Judge) -> list[Pool]:
    """The paper's pools for answers that are names."""
    short = [q for q in questions if q.document and is_short(q.answer)]
    answers = judge.annotator.annotate([replace(q, distractors=()) for q in short])
    named = [q for q, (answer,) in zip(short, answers, strict=True) if answer.name_type]
    return document_pools(judge.annotator, named, True, fewest=4)[0]


def _stored(draw: Draw, sets: Iterable[Path], judge: Judge, work: Path) -> Iterator[Pool]:
    for path in sets:
        stored = work / f"{path.name.split('.')[0]}.{draw.__name__}.json"
        if not stored.exists():
            records = [
                {"question": {name: getattr(p.question, name) for name in _FIELDS}, "real": p.real}
                for p in draw(read_bank(path).questions, judge)
            ]
            stored.write_text(json.dumps(records))
        for pool in json.loads(stored.read_text()):
            fields = pool["question"] | {"distractors": tuple(pool["question"]["distractors"])}
            yield Pool(Question(**fields), pool["real"])
