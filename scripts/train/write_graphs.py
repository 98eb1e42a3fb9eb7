"""Writes the two ONNX graphs, without weights, that scorer/runtime/stack.py fills and runs."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from scorer.runtime.stack import DEPTH, HEADS, LINEAR, WIDTH, graph_file

FLOAT, DOUBLE = TensorProto.FLOAT, TensorProto.DOUBLE
CONTRIBUTED = ("Gelu", "MatMulIntegerToFloat")  # onnxruntime's own
FAINTEST = -60  # the logarithm of an attention weight; smaller ones would be slow denormals


class Graph:
    def __init__(self, int8: bool) -> None:
        self._int8 = int8
        self._nodes: list[onnx.NodeProto] = []
        self._tensors: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        states = "states"
        for number in range(DEPTH):
            states = self._layer(states, f"{number}.")
        shape: list[str | int] = ["texts", "tokens", WIDTH]
        inputs = [
            helper.make_tensor_value_info("states", FLOAT, shape),
            helper.make_tensor_value_info("bias", FLOAT, ["tokens", "tokens"]),
        ]
        output = helper.make_tensor_value_info(states, FLOAT, shape)
        graph = helper.make_graph(self._nodes, "stack", inputs, [output], self._tensors)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _layer(self, states: str, layer: str) -> str:
        attended = self._attention(self._linear(states, layer, "qkv"))
        states = self._norm(states, self._linear(attended, layer, "mix"), f"{layer}mix")
        hidden = self._op("Gelu", self._linear(states, layer, "up"))
        return self._norm(states, self._linear(hidden, layer, "down"), f"{layer}down")

    def _attention(self, qkv: str) -> str:
        """Sums over tokens are in double precision, so masked tokens move no bit of the result."""
        op = self._op
        heads = op("Reshape", qkv, self._constant([0, 0, 3 * HEADS, -1]))
        op("Split", op("Transpose", heads, perm=[0, 2, 1, 3]), axis=1)
        self._nodes[-1].output.extend(f"{qkv}.{part}" for part in "kv")
        query, key, value = self._nodes[-1].output
        fits = op("Add", op("MatMul", query, op("Transpose", key, perm=[0, 1, 3, 2])), "bias")
        fits = op("Sub", fits, op("ReduceMax", fits, axes=[-1]))
        fits = op("Clip", fits, self._constant(np.float32(FAINTEST)))
        weights = op("Cast", op("Exp", fits), to=DOUBLE)
        total = op("Cast", op("ReduceSum", weights, self._constant([-1])), to=FLOAT)
        mixed = op("Cast", op("MatMul", weights, op("Cast", value, to=DOUBLE)), to=FLOAT)
        mixed = op("Transpose", op("Div", mixed, total), perm=[0, 2, 1, 3])
        return op("Reshape", mixed, self._constant([0, 0, WIDTH]))

    def _linear(self, states: str, layer: str, kind: str) -> str:
        name, (inputs, outputs) = layer + kind, LINEAR[kind]
        bias = self._weight(f"{name}.bias", [outputs])
        if not self._int8:
            weight = self._weight(f"{name}.weight", [inputs, outputs])
            return self._op("Add", self._op("MatMul", states, weight), bias)
        one = self._constant(np.float32(1))
        zero = self._weight(f"{name}.zero", [1], TensorProto.UINT8)
        stretched = self._op("Mul", states, self._weight(f"{name}.stretch", [inputs]))
        return self._op(
            "MatMulIntegerToFloat",
            self._op("QuantizeLinear", stretched, one, zero),
            self._weight(f"{name}.weight", [inputs, outputs], TensorProto.INT8),
            one,
            self._weight(f"{name}.step", [outputs]),
            zero,
            "",
            bias,
        )

    def _norm(self, states: str, change: str, name: str) -> str:
        """Spelt out, since onnxruntime's own layer norm takes three times as long."""
        op = self._op
        gain, shift = (self._weight(f"{name}.{part}", [WIDTH]) for part in ("gain", "shift"))
        summed = op("Add", states, change)
        centred = op("Sub", summed, op("ReduceMean", summed, axes=[-1]))
        spread = op("Sqrt", op("ReduceMean", op("Mul", centred, centred), axes=[-1]))
        return op("Add", op("Mul", op("Mul", centred, op("Reciprocal", spread)), gain), shift)

    def _op(self, kind: str, *inputs: str, **attributes: object) -> str:
        output = f"n{len(self._nodes)}"
        domain = "com.microsoft" if kind in CONTRIBUTED else None
        self._nodes.append(
            helper.make_node(kind, inputs, [output], None, None, domain, None, **attributes)
        )
        return output

    def _constant(self, value: object) -> str:
        self._tensors.append(numpy_helper.from_array(np.array(value), f"c{len(self._tensors)}"))
        return self._tensors[-1].name

    def _weight(self, name: str, shape: list[int], kind: int = FLOAT) -> str:
        tensor = TensorProto(name=name, dims=shape, data_type=kind, data_location="EXTERNAL")
        tensor.external_data.add(key="location", value="given at run time")
        self._tensors.append(tensor)
        return name


if __name__ == "__main__":
    for int8 in (False, True):
        graph_file(int8).write_bytes(Graph(int8).model().SerializeToString())
