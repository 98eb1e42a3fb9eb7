"""Writes the ONNX graph, without weights, that scorer/runtime/entailment.py fills and runs.

It is DeBERTa-v3 (He et al. 2021) for unpadded texts of one length, short enough that no distance
between tokens is bucketed. So each layer's position vectors are constants, worked out on loading.
"""

import re
from pathlib import Path
from typing import Any

import onnx
from safetensors import safe_open

from scorer.runtime.entailment import GRAPH, MAX_TOKENS
from scorer.runtime.resources import Models

LAYERS, HEADS, WIDTH, NO_DISTANCE = 12, 6, 384, 256
SCALE = (3 * WIDTH / HEADS) ** -0.5  # attention is a sum of three terms


def linear(output: str, source: str, name: str) -> str:
    return f"""
        {output}_matrix = Transpose("{name}.weight")
        {output}_product = MatMul({source}, {output}_matrix)
        {output} = Add({output}_product, "{name}.bias")"""


def quick_linear(output: str, source: str, name: str) -> str:
    """In int8. Each token has a scale of its own, so its result does not depend on the batch.

    Weights have 7 bits: with 8, sums overflow on processors that lack VNNI.
    """
    return f"""
        @matrix = Transpose("{name}.weight")
        @weight_sizes = Abs(@matrix)
        @column_sizes = ReduceMax <axes = [0], keepdims = 0> (@weight_sizes)
        @column_steps = Div(@column_sizes, largest_weight)
        @scaled_matrix = Div(@matrix, @column_steps)
        @rounded_matrix = Round(@scaled_matrix)
        @weights = Cast <to = {onnx.TensorProto.INT8}> (@rounded_matrix)
        @sizes = Abs({source})
        @token_sizes = ReduceMax <axes = [-1]> (@sizes)
        @token_steps = Div(@token_sizes, largest_input)
        @scaled = Div({source}, @token_steps)
        @bytes = QuantizeLinear(@scaled, unit, zero_byte)
        @sums = com.microsoft.MatMulIntegerToFloat(@bytes, @weights, unit, @column_steps, zero_byte)
        @product = Mul(@sums, @token_steps)
        {output} = Add(@product, "{name}.bias")""".replace("@", f"{output}_")


def heads(output: str, source: str, name: str, order: str) -> str:
    project = linear if source == "places" else quick_linear
    return f"""{project(f"{output}_flat", source, name)}
        {output}_split = Reshape({output}_flat, by_head)
        {output} = Transpose <perm = [{order}]> ({output}_split)"""


def norm(output: str, source: str, name: str) -> str:
    weights = f'"{name}.LayerNorm.weight", "{name}.LayerNorm.bias"'
    return f"{output} = LayerNormalization <epsilon = 1e-7> ({source}, {weights})"


def layer(number: int) -> str:
    """Names that start with a dollar are the layer's own."""
    name = f"deberta.encoder.layer.{number}"
    query, key, value = (f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value"))
    return f"""
        {heads("$query", f"states{number}", query, "0, 2, 1, 3")}
        {heads("$key", f"states{number}", key, "0, 2, 1, 3")}
        {heads("$value", f"states{number}", value, "0, 2, 1, 3")}
        {heads("$place_queries", "places", query, "0, 2, 3, 1")}
        {heads("$place_keys", "places", key, "0, 2, 3, 1")}
        $near_queries = Slice($place_queries, nearest, farthest, last_axis)
        $near_keys = Slice($place_keys, nearest, farthest, last_axis)
        $keys = Transpose <perm = [0, 1, 3, 2]> ($key)
        $content = MatMul($query, $keys)
        $to_places = MatMul($query, $near_keys)
        $from_places = MatMul($key, $near_queries)
        $to_flat = Reshape($to_places, flat)
        $from_flat = Reshape($from_places, flat)
        $to = Gather <axis = 2> ($to_flat, to_index)
        $from = Gather <axis = 2> ($from_flat, from_index)
        $sum = Sum($content, $to, $from)
        $fits = Mul($sum, scale)
        $attention = Softmax($fits)
        $mixed = MatMul($attention, $value)
        $by_token = Transpose <perm = [0, 2, 1, 3]> ($mixed)
        $joined = Reshape($by_token, flat)
        {quick_linear("$change", "$joined", f"{name}.attention.output.dense")}
        $changed = Add($change, states{number})
        {norm("$attended", "$changed", f"{name}.attention.output")}
        {quick_linear("$wide", "$attended", f"{name}.intermediate.dense")}
        $active = com.microsoft.Gelu($wide)
        {quick_linear("$narrow", "$active", f"{name}.output.dense")}
        $total = Add($narrow, $attended)
        {norm(f"states{number + 1}", "$total", f"{name}.output")}
    """.replace("$", f"layer{number}_")


def model(weights: Path) -> onnx.ModelProto:
    text = f"""
    <ir_version: 8, opset_import: ["" : 17, "com.microsoft" : 1]>
    entailment (float[pairs, tokens, {WIDTH}] words)
    => (float[pairs, 3] verdicts, float[pairs, {WIDTH}] state)
    <
        int64 zero = {{0}}, int64 one = {{1}}, int64[1] ones = {{1}}, int64[1] zeros = {{0}},
        int64[1] last_axis = {{-1}}, int64[1] middle = {{{MAX_TOKENS}}},
        int64[1] first_place = {{{NO_DISTANCE - MAX_TOKENS}}},
        int64[1] last_place = {{{NO_DISTANCE + MAX_TOKENS}}},
        int64[4] by_head = {{0, 0, {HEADS}, -1}}, int64[3] flat = {{0, 0, -1}},
        float scale = {{{SCALE}}}, float unit = {{1}}, uint8 zero_byte = {{128}},
        float largest_weight = {{63}}, float largest_input = {{127}}
    >
    {{
        tokens = Shape <start = 1, end = 2> (words)
        nearest = Sub(middle, tokens)
        farthest = Add(middle, tokens)
        span = Sub(farthest, nearest)
        count = Squeeze(tokens)
        columns = Range(zero, count, one)
        rows = Unsqueeze(columns, ones)
        distances = Sub(rows, columns)
        offsets = Add(distances, tokens)
        row_starts = Mul(rows, span)
        column_starts = Mul(columns, span)
        to_index = Add(row_starts, offsets)
        from_index = Add(column_starts, offsets)
        raw_places = Slice("deberta.encoder.rel_embeddings.weight", first_place, last_place)
        {norm("place_rows", "raw_places", "deberta.encoder")}
        places = Unsqueeze(place_rows, zeros)
        {norm("states0", "words", "deberta.embeddings")}
        {"".join(map(layer, range(LAYERS)))}
        first = Gather <axis = 1> (states{LAYERS}, zero)
        {linear("pooled", "first", "pooler.dense")}
        summary = com.microsoft.Gelu(pooled)
        {linear("logits", "summary", "classifier")}
        verdicts = Softmax(logits)
        state = ReduceMean <axes = [1], keepdims = 0> (states{LAYERS})
    }}"""
    parsed = onnx.parser.parse_model(text)
    stored: Any = safe_open(weights, "numpy")
    for name in sorted(set(re.findall(r'"(\S+\.(?:weight|bias))"', text))):
        tensor = parsed.graph.initializer.add(name=name, dims=stored.get_slice(name).get_shape())
        tensor.data_type, tensor.data_location = tensor.FLOAT, tensor.EXTERNAL
        tensor.external_data.add(key="location", value="given at run time")
    return parsed


if __name__ == "__main__":
    GRAPH.write_bytes(model(Models().entailment / "model.safetensors").SerializeToString())
