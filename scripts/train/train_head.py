"""Trains the `full` model's head, for train_full.py."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch.nn.functional import softplus
from tqdm import tqdm

from scorer.ranking.features import texts_to_encode
from scorer.ranking.head import Array, Head, Layers, pairing, tower
from scorer.runtime import stack
from scorer.runtime.encoder import Vector
from scorer.training.pools import Pool

INPUT, HIDDEN, WIDTH, PAIR = stack.WIDTH, 512, 256, 96
EPOCHS = 8
BATCH = 128
REAL, DRAWN, SAMPLED = 3, 20, 10  # candidates of a pool; each step sees a sample of those drawn
NOISE = 0.012  # on each input, against learning texts by heart
OTHER_QUESTIONS = 0.3  # the weight of telling distractors from the whole batch's candidates


def train_head(pools: Sequence[Pool], vectors: Mapping[str, Vector]) -> Head:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    table = torch.from_numpy(np.array(list(vectors.values())))
    place = {text: row for row, text in enumerate(vectors)}
    rows = torch.from_numpy(np.array([_row(pool, place) for pool in pools]))
    learned = _initial_weights()
    weights = {**learned, "centre": table.mean(0)}
    steps = len(rows) // BATCH
    optimiser = torch.optim.AdamW(learned.values(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, EPOCHS * steps, pct_start=0.1)
    orders = [torch.randperm(len(rows))[: steps * BATCH] for _ in range(EPOCHS)]
    noise = NOISE * torch.randn(50_000, INPUT)  # drawing it afresh would take a third of the time
    for batch in tqdm(torch.cat(orders).view(-1, BATCH), "Head", disable=None):
        texts = _sampled(rows[batch])
        optimiser.zero_grad()
        _loss(weights, table[texts], noise[torch.randint(len(noise), texts.shape)]).backward()
        optimiser.step()
        schedule.step()
    return Head({name: array.detach().half().numpy() for name, array in weights.items()})


def _row(pool: Pool, place: Mapping[str, int]) -> list[int]:
    """The stem, the answer, the real distractors and the drawn ones, repeated to fill the row."""
    stem, answer, *rest = (place[text] for text in texts_to_encode([pool.question]))
    return [stem, answer, *np.resize(rest[: pool.real], REAL), *np.resize(rest[pool.real :], DRAWN)]


def _sampled(rows: Array) -> Array:
    """Half of the time a distractor plays the answer: the options are all like one another."""
    stems, options, drawn = rows.split([1, 1 + REAL, DRAWN], dim=1)
    turn = torch.randint(1, 1 + REAL, (BATCH, 1)) * (torch.rand(BATCH, 1) < 0.5)
    options = options.gather(1, (torch.arange(1 + REAL) + turn) % (1 + REAL))
    drawn = drawn.gather(1, torch.rand(BATCH, DRAWN).argsort(1)[:, :SAMPLED])
    return torch.cat([stems, options, drawn], dim=1)


def _loss(weights: Layers, vectors: Array, noise: Array) -> Array:
    """Each real distractor against its pool's drawn ones, and against all of the batch."""
    noisy, parts = vectors + noise, [1, 1, REAL + SAMPLED]
    stem = tower(weights, "stem", noisy[:, :1])
    answer, candidates = tower(weights, "option", noisy[:, 1:]).split(parts[1:], dim=1)
    logits = pairing(weights, (stem, answer, candidates), vectors.split(parts, dim=1))[..., 0]
    in_pool = softplus(logits[:, REAL:].logsumexp(1, keepdim=True) - logits[:, :REAL])
    fits = (14 * answer + 8 * stem)[:, 0] @ candidates.flatten(0, 1).T
    own = torch.arange(BATCH)[:, None] * (REAL + SAMPLED) + torch.arange(REAL)
    in_batch = softplus(fits.scatter(1, own, -1e4).logsumexp(1, keepdim=True) - fits.gather(1, own))
    return in_pool.mean() + OTHER_QUESTIONS * in_batch.mean()


def _initial_weights() -> dict[str, Array]:
    layers = {"hidden": (INPUT, HIDDEN), "direct": (INPUT, WIDTH), "out": (HIDDEN, WIDTH)}
    layers |= {"hidden_bias": (1, HIDDEN), "bias": (1, WIDTH)}
    shapes = {
        f"{side}.{name}": shape for side in ("stem", "option") for name, shape in layers.items()
    }
    shapes |= {
        f"pair.{name}": (WIDTH, PAIR) for name in ("product", "difference", "answer", "stem")
    }
    shapes |= {f"pair.{name}": (1, PAIR) for name in ("answer_cosine", "stem_cosine", "bias")}
    shapes |= {"pair.out": (PAIR, 1)}
    return {name: (0.028 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
