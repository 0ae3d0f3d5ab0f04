"""Prepares published encoders for ONNX Runtime, without torch.

The graphs are written here, not exported, so that they can do less work: no padding, integer weights, and
position tables computed once. The tests hold them to sentence-transformers' results.
"""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from veridic.models.graphs.builder import GraphBuilder

RECIPE = 1


def build_embedder(source: Path, target: Path) -> None:
    from veridic.models.graphs.bert import embedder_outputs

    _build(source, target, embedder_outputs)


def build_nli(source: Path, target: Path) -> None:
    from veridic.models.graphs.deberta import nli_outputs

    _build(source, target, nli_outputs)


def _build(source: Path, target: Path, outputs: Callable[["GraphBuilder", dict[str, Any]], dict[str, str]]) -> None:
    from veridic.models.graphs.builder import GraphBuilder

    config = json.loads((source / "config.json").read_bytes())
    graph = GraphBuilder(
        source / "model.safetensors", config["num_attention_heads"], config["hidden_size"], config["layer_norm_eps"]
    )
    target.mkdir(parents=True, exist_ok=True)
    graph.save(outputs(graph, config), target / "model.onnx")
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
