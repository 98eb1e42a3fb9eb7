"""Rebuilds the shipped models: links.json, paper.json and full.npz. See docs/model-card.md.

    python scripts/train/train_models.py DATA --kb SAMPLE_KB --kb core --kb SMALL_KB --work DIR

DATA holds questions/*.train.jsonl.gz and relatedness/. Each pool is measured on one of the KBs, the
first taking half, so that one model serves them all. It needs PyTorch, and 30 minutes on two cores.
The pools, their vectors and the head are kept in --work: delete one to make it again.
"""

import csv
import json
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from scipy.special import logit
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge

from kb.store import KnowledgeBase
from scorer import ranking
from scorer.bank import read_bank
from scorer.evaluation.pools import document_pools
from scorer.judging.judge import Judge
from scorer.measures import links
from scorer.question import Question
from scorer.ranking.features import FEATURES, texts_to_encode
from scorer.ranking.features.articles import Article
from scorer.ranking.features.head import OUTPUTS, Head
from scorer.records.review import MEASURES
from scorer.runtime import resources
from scorer.runtime.encoder import Encoder, Vector
from scorer.runtime.jit import LazyJit
from scorer.training import fit
from scorer.training.examples import (
    Example,
    examples_of,
    fit_paper,
    percentile,
    r_precision,
    stacked,
)
from scorer.training.pools import Pool, draw_pools, is_short

# Percentiles. The head never sees the pools below TREES, on which the trees learn how far to trust
# it; neither sees those below CALIBRATION, which set the score's scale.
CALIBRATION, TREES = 2, 14
DRAWN_FOR_HEAD, DRAWN_FOR_TREES = 32, 14
NAME_POOL_COPIES = 3
ABLATIONS = {
    "the learned head": [name for name in OUTPUTS if name.startswith("head")],
    "the encoder and the head": list(OUTPUTS),
    "the eight measures": [*MEASURES, "type_depth"],
    "the options' articles": list(Article._fields),
    "the stem and document": [n for n, g in FEATURES.items() if g in ("stem", "echo", "setting")],
    "form, words, amounts, rarity": [
        n for n, g in FEATURES.items() if g in ("form", "words", "amount", "rarity")
    ],
}

Draw = Callable[[Sequence[Question], Judge], list[Pool]]
Pairs = list[tuple[str, str, float]]  # two terms, and their relatedness in 0..1


class StoredEncoder(Encoder):
    """Spares encoding the training texts a second time."""

    def __init__(self, folder: Path, vectors: dict[str, Vector]) -> None:
        super().__init__(folder)
        self.vectors = vectors

    def start(self, texts: Iterable[str]) -> Callable[[], dict[str, Vector]]:
        new = super().start(text for text in texts if text not in self.vectors)
        return lambda: self.vectors.update(new()) or self.vectors


def main(
    data: Path,
    kb: Annotated[list[str], typer.Option()],
    work: Annotated[Path, typer.Option()],
    without: Annotated[list[str] | None, typer.Option(help="Leave out this set.")] = None,
    ablations: Annotated[bool, typer.Option(help="Also fit trees without each group.")] = False,
    out: Path = links.WEIGHTS.parent,
) -> None:
    LazyJit.expect_long_run()
    work.mkdir(parents=True, exist_ok=True)
    models = resources.fetch()

    def judge_on(where: str) -> Judge:
        return Judge(KnowledgeBase.open(where), "paper", models)

    (out / "links.json").write_text(fit_links(judge_on(kb[0]), data / "relatedness"))
    judges = [judge_on(where) for where in kb]
    report_relatedness(judges[0], data / "relatedness")

    sets = sorted((data / "questions").glob("*.train.jsonl.gz"))
    sets = [path for path in sets if path.name.split(".")[0] not in (without or ())]
    pools, names = (list(pools_of(d, sets, judges[0], work)) for d in (bank_pools, name_pools))
    vectors = vectors_of(pools, judges[0], work / "vectors.npz")
    names_of = {pool.question.where: pool for pool in names}
    for_head = [p for p in pools if percentile(p) >= TREES and p.question.where not in names_of]
    head = head_of(for_head, vectors, work / "head.npz")
    encoder, parser = StoredEncoder(models.encoder, vectors), judges[0].annotator.parser
    for judge in judges:
        judge.encoder, judge.annotator.parser = encoder, parser

    held_out = [thinned(p) for p in pools if percentile(p) < CALIBRATION]
    for_trees = list(pools_for_trees(pools, names_of))
    held, learned = (list(measured(some, judges, head)) for some in (held_out, for_trees))
    short = [example for example in learned if is_short(example.case.question.answer)]
    (out / "paper.json").write_bytes(ranking.dump(fit_paper(short)))
    full = fit.calibrated(fit.fit_trees(head, *stacked(learned), list(FEATURES)), *stacked(held))
    (out / "full.npz").write_bytes(ranking.dump(full))

    print(f"Pools: {len(for_head):,} for the head, {len(learned):,} for the trees")
    print(f"{len(names_of):,} questions gave pools of names; {len(held):,} pools are held out")
    report_calibration(full, held)
    print(f"R-precision, held out: {r_precision(full, held, 1):.3f}")
    for name, dropped in ABLATIONS.items() if ablations else ():
        kept = [feature for feature in FEATURES if feature not in dropped]
        ranker = fit.fit_trees(head, *stacked(learned), kept)
        print(f"  without {name}: {r_precision(ranker, held, 1):.3f}", flush=True)


def fit_links(judge: Judge, folder: Path) -> str:
    """Learned from WiRe's and RG-65's judgements."""
    with (folder / "WiRe.csv").open(encoding="utf-8") as file:
        rows = [list(row.values()) for row in csv.DictReader(file)]
    pairs = [(a.replace("_", " "), b.replace("_", " "), float(x) / 10) for _, a, _, b, x in rows]
    pairs += word_pairs(folder / "EN-RG-65.txt", 4)
    cases = judge.cases([Question("", a, (b,)) for a, b, _ in pairs])
    cues, targets = [], []
    for case, (*_, relatedness) in zip(cases, pairs, strict=True):
        if case.answer.entities and (other := case.candidates[0].entities):
            cues += judge.measures.links.cues(case.answer.entities, [other])
            targets.append(relatedness)
    fitted = Ridge(positive=True).fit(cues, logit(np.clip(targets, 0.05, 0.95)))
    weights = dict(zip(links.CUES, fitted.coef_.round(4).tolist(), strict=True))
    return (
        json.dumps({"intercept": round(fitted.intercept_, 4), "weights": weights}, indent=2) + "\n"
    )


def word_pairs(path: Path, top: float) -> Pairs:
    return [(a, b, float(x) / top) for a, b, x in map(str.split, path.read_text().splitlines())]


def report_relatedness(judge: Judge, folder: Path) -> None:
    pairs = word_pairs(folder / "EN-WS-353-ALL.txt", 10)
    cases = judge.cases([Question("", a, (b,)) for a, b, _ in pairs])
    table = np.nan_to_num(np.concatenate([case.measures for case in cases]))  # unknown is unrelated
    for name in ("links", "esa"):
        rho = spearmanr(table[:, MEASURES.index(name)], [pair[2] for pair in pairs]).statistic
        print(f"WordSim-353, {name}: Spearman {rho:.3f}", flush=True)


def bank_pools(questions: Sequence[Question], judge: Judge) -> list[Pool]:
    return draw_pools(questions, judge.annotator.parser, DRAWN_FOR_HEAD, True)


def name_pools(questions: Sequence[Question], judge: Judge) -> list[Pool]:
    """The paper's pools for answers that are names."""
    short = [q for q in questions if q.document and is_short(q.answer)]
    answers = judge.annotator.annotate([replace(q, distractors=()) for q in short])
    named = [q for q, (answer,) in zip(short, answers, strict=True) if answer.name_type]
    return document_pools(judge.annotator, named, True, fewest=4)[0]


def pools_of(draw: Draw, sets: Iterable[Path], judge: Judge, work: Path) -> Iterator[Pool]:
    for path in sets:
        stored = work / f"{path.name.split('.')[0]}.{draw.__name__}.json"
        if not stored.exists():
            stored.write_text(json.dumps(list(map(asdict, draw(read_bank(path).questions, judge)))))
        for pool in json.loads(stored.read_text()):
            fields = pool["question"] | {"distractors": tuple(pool["question"]["distractors"])}
            yield Pool(Question(**fields), pool["real"])


def vectors_of(pools: Sequence[Pool], judge: Judge, stored: Path) -> dict[str, Vector]:
    if not stored.exists():
        vectors = judge.encoder.encode(texts_to_encode(pool.question for pool in pools))
        np.savez(stored, texts=json.dumps(list(vectors)).encode(), vectors=list(vectors.values()))
    with np.load(stored) as arrays:
        return dict(zip(json.loads(arrays["texts"].item()), arrays["vectors"], strict=True))


def head_of(pools: Sequence[Pool], vectors: dict[str, Vector], stored: Path) -> Head:
    if not stored.exists():
        from train_head import train_head

        used = {text: vectors[text] for text in texts_to_encode(pool.question for pool in pools)}
        weights: dict[str, Any] = dict(train_head(pools, used).weights)
        np.savez(stored, **weights)
    with np.load(stored) as arrays:
        return Head(dict(arrays))


def pools_for_trees(pools: Iterable[Pool], names_of: Mapping[str, Pool]) -> Iterator[Pool]:
    """Answers that are names in a document are rare and hard, so each is learned a few times.

    The document's names join the other candidates. In their place, they would teach that
    whatever is not a name is a real distractor.
    """
    rng = random.Random(0)
    for pool in (pool for pool in pools if percentile(pool) >= CALIBRATION):
        if names := names_of.get(pool.question.where):
            for _ in range(NAME_POOL_COPIES):
                drawn = (p.question.distractors[p.real :] for p in (pool, names))
                some = [t for ts in drawn for t in rng.sample(ts, min(len(ts), DRAWN_FOR_TREES))]
                yield with_drawn(pool, dict.fromkeys(some))
        elif percentile(pool) < TREES:
            yield thinned(pool)


def thinned(pool: Pool) -> Pool:
    return with_drawn(pool, pool.question.distractors[pool.real :][:DRAWN_FOR_TREES])


def with_drawn(pool: Pool, drawn: Iterable[str]) -> Pool:
    candidates = (*pool.question.distractors[: pool.real], *drawn)
    return Pool(replace(pool.question, distractors=candidates), pool.real)


def measured(pools: Sequence[Pool], judges: Sequence[Judge], head: Head) -> Iterator[Example]:
    """A question often comes without its document, so every third one is learned that way."""
    turns = [turn for judge in judges[1:] for turn in (judges[0], judge)] or judges
    for turn, judge in enumerate(turns):
        own = [
            pool if place % 3 else Pool(replace(pool.question, document=None), pool.real)
            for place, pool in enumerate(pools[turn :: len(turns)])
        ]
        yield from examples_of(judge, head, own, True)


def report_calibration(ranker: ranking.TreeRanker, examples: Sequence[Example]) -> None:
    table, real = stacked(examples)
    fifths = np.digitize(fit.log_odds(ranker, table), logit([0.2, 0.4, 0.6, 0.8]))
    for fifth in range(5):
        ours, drawn = (np.mean(fifths[rows] == fifth) for rows in (real, ~real))
        print(
            f"scores {fifth / 5:.1f}-{fifth / 5 + 0.2:.1f}: {ours:.0%} of real distractors, "
            f"{drawn:.0%} of drawn ones; real {ours / (ours + drawn):.2f}"
        )


if __name__ == "__main__":
    typer.run(main)
