"""scorer/runtime/stack.py's layers in PyTorch, to train them and to fix their int8 scales."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from torch.nn import functional

from scorer.runtime.stack import DEPTH, HEADS, WIDTH

Tensor = Any


def run_stack(
    weights: Mapping[str, Tensor],
    states: Tensor,
    biases: Sequence[Tensor],
    seen: dict[str, list[Tensor]] | None = None,
) -> Tensor:
    """`states` holds sequences end to end, a bias each. `seen` collects the matrices' inputs."""

    def linear(inputs: Tensor, name: str) -> Tensor:
        if seen is not None:
            seen.setdefault(name, []).append(torch.stack(inputs.aminmax(dim=0)))
        return torch.addmm(weights[f"{name}.bias"], inputs, weights[f"{name}.weight"])

    def added(inputs: Tensor, name: str) -> Tensor:
        gain, shift = weights[f"{name}.gain"], weights[f"{name}.shift"]
        return functional.layer_norm(states + linear(inputs, name), (WIDTH,), gain, shift, 1e-12)

    for layer in range(DEPTH):
        sequences = linear(states, f"{layer}.qkv").split([len(bias) for bias in biases])
        states = added(torch.cat(list(map(_attend, sequences, biases))), f"{layer}.mix")
        states = added(functional.gelu(linear(states, f"{layer}.up")), f"{layer}.down")
    return states


def _attend(qkv: Tensor, bias: Tensor) -> Tensor:
    query, key, value = qkv.view(len(qkv), 3, HEADS, -1).permute(1, 2, 0, 3)
    return (torch.baddbmm(bias, query, key.mT).softmax(-1) @ value).transpose(0, 1).flatten(1)


def ranges_of(
    weights: Mapping[str, Tensor], batches: Iterable[tuple[Tensor, Sequence[Tensor]]]
) -> dict[str, Any]:
    """The least and greatest of each matrix's inputs, which make a `Stack` run in int8."""
    seen: dict[str, list[Tensor]] = {}
    with torch.no_grad():
        for states, biases in batches:
            run_stack(weights, states, biases, seen)
    return {
        f"{name}.range": torch.stack(torch.cat(ends).aminmax(dim=0)).numpy()
        for name, ends in seen.items()
    }
