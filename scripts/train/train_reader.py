"""Trains the reader, for train_full.py."""

import os
import random
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from hard_negatives import ORDER_STEMS, SPELLING_STEMS, HardNegatives
from torch.nn.functional import softplus
from torch_stack import Tensor, ranges_of, run_stack
from training_pools import astray_options, set_of

from scorer.ranking.features import texts_to_encode
from scorer.ranking.reader import MARKS, OUTPUTS, Joined, Reader, joined, parts_of, verdicts
from scorer.runtime.encoder import Encoder, Encoding
from scorer.runtime.minilm import MiniLM
from scorer.runtime.stack import WIDTH
from scorer.training.pools import Pool, is_short

BATCH = 20  # pools
HIDDEN = 192
RATE, NEW_RATE = 2.2e-4, 6e-4  # of MiniLM's weights, and of those that start afresh
WARM_UP = 0.03  # of the time
EARLIER = 0.65  # the last weights are averaged with those of this time, which tempers overfitting
CHECKPOINT_SECONDS = 240
# How often an epoch shows a set's questions, where that is not once: trivia would drown the rest.
REPEATS = {"arc": 2.5, "dgen": 2, "mcql": 2, "openbookqa": 1.6, "mctest": 1.6, "hq": 1.5}
REPEATS |= {"mmlu": 1.1, "medmcqa": 1.2, "agieval": 0.5, "race": 0.9, "opentriviaqa": 0.7}
ON_SENSES = 0.05  # the share of lessons made from WordNet's definitions
ABOUT_FORM = 0.015  # the share of lessons on spelling or word order, whose distractors are copies

Shares = Mapping[str, Mapping[str, float]]  # by question's id and option: how many people chose it


class Lesson(NamedTuple):
    stem: str
    key: str
    real: list[str]
    wrong: list[str]
    astray: list[str]
    nonsense: list[str]  # wrong, and spoilt too
    copies: list[str]  # spoilt, but good options in a question on spelling or word order
    chosen: Sequence[float] = ()  # parallel to `real`


def lesson_of(pool: Pool, shares: Shares, hard: HardNegatives) -> Lesson:
    rng, question = hard.rng, pool.question
    stem, key, *rest = texts_to_encode([question])
    real, drawn = rest[: pool.real], rest[pool.real :]
    polled = shares.get(question.id or "")
    chosen = [polled[text] for text in question.distractors[: pool.real]] if polled else []
    if not chosen:
        rng.shuffle(real)
        if rng.random() < 0.2:  # the options are all like one another
            key, real[0] = real[0], key
    is_long = key.count(" ") > 6
    wrong = rng.sample(drawn, min(len(drawn), 3 if is_long else 7 if is_short(key) else 4))
    if rng.random() < ON_SENSES:
        stem, key, real, astray = hard.defined()
        return Lesson(stem, key, real, [], astray, [], [])
    if rng.random() < ABOUT_FORM:
        stems, spoil = rng.choice([(SPELLING_STEMS, hard.misspelt), (ORDER_STEMS, hard.shuffled)])
        if forms := list(filter(None, (spoil(key), spoil(key)))):
            return Lesson(rng.choice(stems), key, forms, wrong[:2], [], [], [])
    piece = rng.random() < 0.25 and hard.fragment(stem, key)
    nonsense = rng.random() < 0.5 and hard.with_junk(key if rng.random() < 0.85 else real[0])
    copy = rng.random() < 0.5 and rng.choice((hard.misspelt, hard.shuffled))(key)
    return Lesson(
        stem,
        key,
        real[: 2 if is_long else 3],
        wrong + ([piece] if piece and piece != key and piece not in real else []),
        astray_options(pool, stem, key, real, hard),
        [nonsense] if nonsense and nonsense not in real else [],
        [copy] if copy and copy not in real else [],
        chosen,
    )


def epochs(pools: Sequence[Pool]) -> Iterator[Pool]:
    rng = random.Random(0)
    repeats = list(map(_repeats, pools))
    while True:
        shown = [
            p for p, n in zip(pools, repeats, strict=True) for _ in range(int(n + rng.random()))
        ]
        yield from rng.sample(shown, len(shown))


def _repeats(pool: Pool) -> float:
    """Short answers from passages are rare. So are real distractors that look like spoilt keys."""
    question = pool.question
    key, *real = (sorted(t.lower().split()) for t in question.options[: 1 + pool.real])
    is_rare = key in real or (set_of(pool) == "race" and is_short(question.answer))
    return REPEATS.get(set_of(pool), 1) * (1 + is_rare)


class Trainer:
    """Two processes update the same weights, each as fast as it can, until the time is up."""

    def __init__(self, folder: Path, checkpoint: Path) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)
        self._folder, self._checkpoint = folder, checkpoint
        state = torch.load(checkpoint) if checkpoint.exists() else _initial(MiniLM(folder))
        self._state = {name: tensor.share_memory_() for name, tensor in state.items()}
        self._weights = {
            n: t.requires_grad_() for n, t in state.items() if n not in ("steps", "seconds")
        }

    def train(
        self, pools: Sequence[Pool], shares: Shares, hard: HardNegatives, minutes: float
    ) -> Reader:
        second = torch.multiprocessing.get_context("fork").Process(
            target=self._work, args=(pools, shares, hard, minutes * 60, True)
        )
        second.start()
        self._work(pools, shares, hard, minutes * 60, False)
        second.join()
        earlier = torch.load(self._checkpoint.with_suffix(".earlier"))
        for name, tensor in self._weights.items():
            tensor.data.lerp_(earlier[name], 0.5)
        sample = [lesson_of(pool, shares, hard) for pool in hard.rng.sample(pools, 25 * BATCH)]
        batches = (self._inputs(self._sequences(sample[i::25])) for i in range(25))
        weights = {name: tensor.detach().half().numpy() for name, tensor in self._weights.items()}
        return Reader(weights | ranges_of(self._weights, batches))

    def _work(
        self,
        pools: Sequence[Pool],
        shares: Shares,
        hard: HardNegatives,
        seconds: float,
        is_second: bool,
    ) -> None:
        if is_second:
            os.nice(39)  # it takes only what other programs leave
        state, began = self._state, time.monotonic() - float(self._state["seconds"])
        hard.rng.seed(2 * int(state["steps"]) + is_second)
        self._encoder = Encoder(self._folder)
        self._encoded: dict[str, Encoding] = {}
        groups = [
            [t for n, t in self._weights.items() if n[0].isdigit() == old] for old in (True, False)
        ]
        optimiser = torch.optim.AdamW(
            [{"params": g} for g in groups], betas=(0.9, 0.98), fused=True
        )
        stream, losses, saved = zip(count(), epochs(pools)), [], time.monotonic()
        while (done := (time.monotonic() - began) / seconds) < 1:
            first = int(state["steps"].add_(1)) * BATCH
            batch = [next(pool for n, pool in stream if n >= first) for _ in range(BATCH)]
            for group, rate in zip(optimiser.param_groups, (RATE, NEW_RATE), strict=True):
                group["lr"] = rate * min(done / WARM_UP, (1 - done) / 0.8, 1)
            optimiser.zero_grad()
            loss = self._loss([lesson_of(pool, shares, hard) for pool in batch])
            loss.sum().backward()
            torch.nn.utils.clip_grad_norm_(self._weights.values(), 2)
            optimiser.step()
            losses.append(loss.tolist())
            if not is_second and time.monotonic() > saved + CHECKPOINT_SECONDS:
                print(f"{done:.0%}, {first:,} pools: {np.mean(losses, 0).round(3)}", flush=True)
                self._save(done * seconds)
                if done < EARLIER:
                    shutil.copy(self._checkpoint, self._checkpoint.with_suffix(".earlier"))
                losses, saved = [], time.monotonic()
        if not is_second:
            self._save(seconds)

    def _save(self, seconds: float) -> None:
        self._state["seconds"].fill_(seconds)
        partial = self._checkpoint.with_suffix(".partial")
        torch.save({name: tensor.detach().clone() for name, tensor in self._state.items()}, partial)
        partial.replace(self._checkpoint)

    def _sequences(self, lessons: Sequence[Lesson]) -> list[Joined]:
        """Runs only the encoder's lower half, and keeps its states: a few GB in all."""
        texts = [
            [x.stem, x.key, *x.real, *x.wrong, *x.astray, *x.nonsense, *x.copies] for x in lessons
        ]
        known = self._encoded
        new = {
            text: self._encoder.tokens(text) for row in texts for text in row if text not in known
        }
        for length in set(map(len, new.values())):
            group = {text: ids for text, ids in new.items() if len(ids) == length}
            states = self._encoder.half_way(list(group.values())).astype(np.float16)
            for text, own in zip(group, states, strict=True):
                known[text] = Encoding(group[text], own, own[0])  # the vector is never read
        return [joined(known[s], known[k], [known[t] for t in rest]) for s, k, *rest in texts]

    def _inputs(self, sequences: Sequence[Joined]) -> tuple[Tensor, list[Tensor]]:
        states = torch.from_numpy(np.concatenate([sequence.states for sequence in sequences]))
        marks = torch.nn.functional.embedding(
            torch.from_numpy(np.concatenate([sequence.marks for sequence in sequences])),
            self._weights["marks"],
        )
        return states + marks, [torch.from_numpy(sequence.bias) for sequence in sequences]

    def _loss(self, lessons: Sequence[Lesson]) -> Tensor:
        sequences = self._sequences(lessons)
        states = run_stack(self._weights, *self._inputs(sequences)).split(
            [len(p.bias) for p in sequences]
        )
        parts = [
            parts_of(torch.from_numpy(p.means).float() @ s)
            for p, s in zip(sequences, states, strict=True)
        ]
        outputs = verdicts(self._weights, *map(torch.cat, zip(*parts, strict=True)))
        by_lesson = outputs.split([len(part[0]) for part in parts])
        return torch.stack(list(map(_losses, lessons, by_lesson))).mean(0)


def _losses(lesson: Lesson, outputs: Tensor) -> Tensor:
    """Real options above the others; each on its side of zero; spoilt; astray; people's choices."""
    fit, spoilt, appeal, astray = outputs.T
    reals, wrongs, sound, senseless = np.cumsum(list(map(len, lesson[2:6]))).tolist()
    real, wrong = fit[:reals], fit[reals:senseless]
    losses = [
        softplus(wrong.logsumexp(0) - real).mean(),
        0.25 * (softplus(-real).mean() + softplus(wrong).mean()),
        0.4 * (softplus(spoilt[:reals]).sum() + softplus(-spoilt[sound:]).sum())
        + 0.1 * softplus(spoilt[reals:sound]).mean(),
        0.3 * (softplus(astray[:reals]).sum() + softplus(-astray[wrongs:sound]).sum()),
        torch.zeros(()),
    ]
    if sum(chosen := lesson.chosen[:reals]):
        losses[-1] = -3 * appeal[:reals].log_softmax(0) @ (torch.tensor(chosen) / sum(chosen))
    return torch.stack(losses)


def _initial(model: MiniLM) -> dict[str, Any]:
    state = {
        name: torch.tensor(array).contiguous() for name, array in model.half(upper=True).items()
    }
    for name in ("own", "new", "key", "with_key", "with_stem", "from_key"):
        state[f"out.{name}"] = 0.015 * torch.randn(WIDTH, HIDDEN)
    return state | {
        "marks": torch.zeros(MARKS, WIDTH),
        "out.bias": torch.zeros(HIDDEN),
        "out.last": 0.02 * torch.randn(HIDDEN, len(OUTPUTS)),
        "out.key_cosine": torch.tensor([6.0, 0, 1, 0]).repeat(WIDTH, 1),
        "out.stem_cosine": torch.tensor([0.0, 0, 2, 0]).repeat(WIDTH, 1),
        "steps": torch.zeros((), dtype=torch.long),
        "seconds": torch.zeros(()),
    }
