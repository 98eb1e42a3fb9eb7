"""Rebuilds the `full` ranker. It needs PyTorch. See docs/model-card.md."""

import gzip
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import typer
from fit_full import blank_ranker, fit_full, report
from torch_stack import ranges_of, run_stack
from train_head import train_head
from train_reader import Shares, Trainer
from training_pools import TrainingPools, Without, Work, measured, training_sets, with_drawn

from scorer import ranking
from scorer.judging.judge import Judge
from scorer.ranking.features import texts_to_encode
from scorer.ranking.head import Head
from scorer.ranking.reader import Reader
from scorer.runtime.encoder import RANGES, Encoder
from scorer.runtime.minilm import MiniLM
from scorer.runtime.stack import Arrays
from scorer.training.pools import Pool


def main(
    data: Path,
    kb: Annotated[list[str], typer.Option()],
    work: Work,
    without: Without = None,
    minutes: Annotated[float, typer.Option(help="How long the reader learns.")] = 80,
) -> None:
    """DATA holds questions/*.train.jsonl.gz."""
    judges = [Judge.open(where, "paper") for where in kb]
    sets, folder = training_sets(data, without), judges[0].models.encoder
    pools, shares = TrainingPools(sets, judges[0], work), shares_in(sets)
    taught = pools.for_networks()
    if not RANGES.exists():
        fix_encoder_ranges(folder, taught[:: len(taught) // 250])

    def new_reader() -> Arrays:
        return (
            Trainer(folder, work / "reader.pt").train(taught, shares, pools.hard, minutes).weights
        )

    def new_head() -> Arrays:
        texts = texts_to_encode(pool.question for pool in taught)
        return train_head(taught, judges[0].encoder.encode(texts)).weights

    blank = blank_ranker(
        Head(kept(work / "head.npz", new_head)), Reader(kept(work / "reader.npz", new_reader))
    )
    learned, held = (
        measured(list(p), judges, blank) for p in (pools.for_trees(), pools.held_out())
    )
    full = fit_full(blank, learned, held)
    ranking.SHIPPED["full"].write_bytes(full.dump())
    report(full, held)


def kept(path: Path, make: Callable[[], Arrays]) -> Arrays:
    if not path.exists():
        arrays: dict[str, Any] = dict(make())
        np.savez(path, **arrays)
    with np.load(path) as stored:
        return dict(stored)


def shares_in(sets: Sequence[Path]) -> Shares:
    records = (
        json.loads(line)
        for path in sets
        for line in gzip.decompress(path.read_bytes()).splitlines()
    )
    return {
        r["id"]: dict(zip(r["options"], r["chosen"], strict=True)) for r in records if "chosen" in r
    }


def fix_encoder_ranges(folder: Path, pools: Sequence[Pool]) -> None:
    """Stored rankers rely on these int8 scales, so they are made only if they are missing."""
    model, tokens = MiniLM(folder), Encoder(folder, int8=False).tokens
    texts = [tokens(text) for text in texts_to_encode(with_drawn(p, ()).question for p in pools)]
    states = torch.cat([torch.tensor(model.embed([ids])[0]) for ids in texts])
    biases, halves = [torch.zeros(len(ids), len(ids)) for ids in texts], []
    for upper in (False, True):
        weights = {name: torch.tensor(array) for name, array in model.half(upper).items()}
        halves.append(ranges_of(weights, [(states, biases)]))
        states = run_stack(weights, states, biases)
    both: dict[str, Any] = {name: np.stack([half[name] for half in halves]) for name in halves[0]}
    np.savez_compressed(RANGES, **both)


if __name__ == "__main__":
    typer.run(main)
