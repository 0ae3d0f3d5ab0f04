"""A BERT sentence embedder with mean pooling, such as all-MiniLM-L6-v2."""

from typing import Any

from veridic.models.graphs.builder import GraphBuilder


def embedder_outputs(graph: GraphBuilder, config: dict[str, Any]) -> dict[str, str]:
    places = graph.weight("embeddings.position_embeddings.weight")
    places = places + graph.weight("embeddings.token_type_embeddings.weight")[0]
    x = graph.node(
        "Add",
        graph.lookup("embeddings.word_embeddings.weight", "ids"),
        graph.node("Slice", places, [0], graph.node("Shape", "ids")),
    )
    x = graph.norm(x, "embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        queries = graph.by_head(graph.dense(x, f"{layer}.attention.self.query", (graph.width / graph.heads) ** -0.5))
        keys = graph.by_head(graph.dense(x, f"{layer}.attention.self.key"), (1, 2, 0))
        values = graph.by_head(graph.dense(x, f"{layer}.attention.self.value"))
        x = graph.finish_layer(x, graph.node("MatMul", queries, keys), values, layer)
    mean = graph.node("ReduceMean", x, axes=[0], keepdims=0)
    return {"vector": graph.node("LpNormalization", mean, axis=0)}
