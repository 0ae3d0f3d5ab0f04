"""Writes an encoder's published weights as an ONNX graph that reads one unpadded sequence."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Array = NDArray[Any]

# Mixing each run of this many channels with a Hadamard matrix spreads the few huge activations that ruin plain int8.
ROTATION = 64
# With 7-bit weights the paired products of AVX2 cannot saturate, so every CPU computes the same integers.
WEIGHT_LEVELS = 63


def _hadamard(size: int) -> Array:
    matrix = np.ones((1, 1))
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return np.asarray(matrix / np.sqrt(size), dtype=np.float32)


def _round_rows(matrix: Array, levels: int) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / levels
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class GraphBuilder:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self, weights: Path, heads: int, width: int, epsilon: float) -> None:
        self._weights = safe_open(weights, framework="numpy")
        with weights.open("rb") as file:
            self._digest = hashlib.file_digest(file, "sha256").hexdigest()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._evened: dict[str, tuple[str, str]] = {}
        self._rotation = _hadamard(ROTATION)
        self.heads, self.width, self.epsilon = heads, width, epsilon

    def weight(self, name: str) -> Array:
        return np.asarray(self._weights.get_tensor(name), dtype=np.float32)

    def node(self, operator: str, *inputs: str | Array | list[int], domain: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: Array) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def lookup(self, table: str, rows: str) -> str:
        """Rows of an embedding table, which is stored in 8 bits."""
        rounded, scales = _round_rows(self.weight(table), 127)
        found = self.node("Cast", self.node("Gather", rounded, rows), to=TensorProto.FLOAT)
        return self.node("Mul", found, self.node("Gather", scales[:, None], rows))

    def exact_dense(self, x: str, layer: str) -> str:
        return self.node("Gemm", x, self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias"), transB=1)

    def dense(self, x: str, layer: str, gain: float = 1.0) -> str:
        """A linear layer in integer arithmetic."""
        weight, bias = self.weight(f"{layer}.weight") * gain, self.weight(f"{layer}.bias") * gain
        rounded, scales = _round_rows(
            (weight.reshape(-1, ROTATION) @ self._rotation).reshape(weight.shape), WEIGHT_LEVELS
        )
        evened, peaks = self._even_out(x, weight.shape[1])
        product = self.node("DynamicQuantizeMatMul", evened, rounded.T.copy(), scales, domain="com.microsoft")
        return self.node("Add", self.node("Mul", product, peaks), bias)

    def _even_out(self, x: str, width: int) -> tuple[str, str]:
        """The rotated activations with each token scaled to a peak of 1, and those peaks."""
        if x not in self._evened:
            mixed = self.node("MatMul", self.node("Reshape", x, [-1, ROTATION]), self._rotation)
            rotated = self.node("Reshape", mixed, [-1, width])
            peaks = self.node("ReduceMax", self.node("Abs", rotated), axes=[1])
            self._evened[x] = self.node("Div", rotated, peaks), peaks
        return self._evened[x]

    def norm(self, x: str, layer: str) -> str:
        gain, bias = self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")
        return self.node("LayerNormalization", x, gain, bias, epsilon=self.epsilon)

    def gelu(self, x: str) -> str:
        return self.node("Gelu", x, domain="com.microsoft")

    def by_head(self, x: str, order: tuple[int, int, int] = (1, 0, 2)) -> str:
        """From (token, width) to (head, token, channel), or another order of (token, head, channel)."""
        return self.node("Transpose", self.node("Reshape", x, [0, self.heads, -1]), perm=order)

    def finish_layer(self, x: str, scores: str, values: str, layer: str) -> str:
        """All of a transformer layer that follows its attention scores."""
        attended = self.node("MatMul", self.node("Softmax", scores, axis=-1), values)
        merged = self.node("Reshape", self.node("Transpose", attended, perm=(1, 0, 2)), [-1, self.width])
        mixed = self.node("Add", x, self.dense(merged, f"{layer}.attention.output.dense"))
        x = self.norm(mixed, f"{layer}.attention.output.LayerNorm")
        inner = self.gelu(self.dense(x, f"{layer}.intermediate.dense"))
        return self.norm(self.node("Add", x, self.dense(inner, f"{layer}.output.dense")), f"{layer}.output.LayerNorm")

    def save(self, outputs: dict[str, str], path: Path) -> None:
        """Writes the graph, whose one input is `ids`."""
        self._nodes += [helper.make_node("Identity", [source], [name]) for name, source in outputs.items()]
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("ids", TensorProto.INT64, ["length"])],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        # With the digest in it, the small graph file identifies the weights too, which go in a side file.
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8, doc_string=self._digest)
        onnx.save(model, path, save_as_external_data=True, location="weights.bin")
