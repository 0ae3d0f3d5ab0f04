"""A DeBERTa-v3 classifier of sentence pairs."""

from typing import Any

import numpy as np
from onnx import TensorProto

from veridic.models.graphs.builder import Array, GraphBuilder

LABELS = ("entailment", "contradiction", "neutral")


def _distance_buckets(config: dict[str, Any]) -> Array:
    """The row of the relative-position table for each pair of places: exact when near, logarithmic when far."""
    longest, buckets = config["max_position_embeddings"], config["position_buckets"]
    near = buckets // 2
    places = np.arange(longest)
    distance = places[:, None] - places[None, :]
    far = np.ceil(np.log(np.maximum(np.abs(distance), near) / near) / np.log((longest - 1) / near) * (near - 1)) + near
    bucket = np.where(np.abs(distance) <= near, distance, far * np.sign(distance))
    return np.asarray(np.clip(bucket + buckets, 0, 2 * buckets - 1), dtype=np.int32)


class _Positions:
    """The relative-position terms of attention, over only the distances that the input has."""

    def __init__(self, graph: GraphBuilder, config: dict[str, Any]) -> None:
        self._graph = graph
        table = graph.weight("deberta.encoder.rel_embeddings.weight")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + graph.epsilon)
        norm = "deberta.encoder.LayerNorm"
        self._table = table * graph.weight(f"{norm}.weight") + graph.weight(f"{norm}.bias")

        length = graph.node("Shape", "ids")
        corner = graph.node("Concat", length, length, axis=0)
        rows = graph.node("Cast", graph.node("Slice", _distance_buckets(config), [0, 0], corner), to=TensorProto.INT64)
        flat = graph.node("Reshape", rows, [-1])
        self._first = graph.node("ReduceMin", flat)
        self._stop = graph.node("Add", graph.node("ReduceMax", flat), [1])
        shape = graph.node("Concat", [graph.heads], corner, axis=0)
        self.rows = graph.node("Expand", graph.node("Sub", rows, self._first), shape)

    def projected(self, layer: str, gain: float = 1.0) -> str:
        """The table through a layer's weights, as (head, distance, channel). It is the same for every input."""
        graph = self._graph
        table = (self._table @ graph.weight(f"{layer}.weight").T + graph.weight(f"{layer}.bias")) * gain
        table = table.reshape(len(table), graph.heads, -1).transpose(1, 0, 2).copy()
        return graph.node("Slice", table, self._first, self._stop, [1])


def nli_outputs(graph: GraphBuilder, config: dict[str, Any]) -> dict[str, str]:
    positions = _Positions(graph, config)
    gain = (3 * graph.width / graph.heads) ** -0.5
    x = graph.norm(graph.lookup("deberta.embeddings.word_embeddings.weight", "ids"), "deberta.embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"deberta.encoder.layer.{number}"
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        keys = graph.by_head(graph.dense(x, key), (1, 2, 0))
        values = graph.by_head(graph.dense(x, value))
        rows = positions.rows
        if number == config["num_hidden_layers"] - 1:
            # The classifier reads the first token alone, so the last layer works on no other.
            x = graph.node("Slice", x, [0], [1])
            rows = graph.node("Slice", rows, [0], [1], [1])
        queries = graph.by_head(graph.dense(x, query, gain))
        to_places = graph.node("FusedMatMul", queries, positions.projected(key), transB=1, domain="com.microsoft")
        from_places = graph.node("MatMul", positions.projected(query, gain), keys)
        scores = graph.node(
            "Sum",
            graph.node("MatMul", queries, keys),
            graph.node("GatherElements", to_places, rows, axis=2),
            graph.node("GatherElements", from_places, rows, axis=1),
        )
        x = graph.finish_layer(x, scores, values, layer)
    pooled = graph.gelu(graph.exact_dense(x, "pooler.dense"))
    place_of = {label.lower(): int(place) for place, label in config["id2label"].items()}
    logits = graph.node("Gather", graph.exact_dense(pooled, "classifier"), [place_of[name] for name in LABELS], axis=1)
    return {"logits": logits, "pooled": pooled}
