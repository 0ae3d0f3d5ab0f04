"""Random Q4_K_M weights in the shape of Qwen2.5-1.5B: for timing and memory only, since what they say is noise.

The tokenizer is SmolLM2's, padded to Qwen's size. Run this file to write the model and print its path.
"""

import sys
from pathlib import Path

import gguf
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.gguf_files import TINY, Quant, cached, write_random_qwen2

LAYERS = 28
SHAPE = TINY | {
    "hidden_size": 1536,
    "intermediate_size": 8960,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": 12,
    "num_key_value_heads": 2,
    "max_position_embeddings": 32768,
    "vocab_size": 151936,
}


def qwen_shaped_gguf() -> Path:
    return cached("random-qwen2.5-1.5b-shape-Q4_K_M.gguf", lambda path: write_random_qwen2(path, SHAPE, matrix=_blocks))


def _blocks(name: str, rows: int, columns: int) -> tuple[np.ndarray, Quant]:
    """Random bytes are valid blocks, once their scales are small numbers."""
    kind = Quant.Q6_K if _has_six_bits(name) else Quant.Q4_K
    weights, size = gguf.GGML_QUANT_SIZES[kind]
    random = np.random.default_rng(list(name.encode()))
    blocks = np.frombuffer(bytearray(random.bytes(rows * columns // weights * size)), np.uint8).reshape(-1, size)
    if kind == Quant.Q4_K:
        blocks[:, :4] = np.array([1e-4, 7.5e-4], np.float16).view(np.uint8)
    else:
        blocks[:, -2:] = np.array([1e-4], np.float16).view(np.uint8)
    return blocks.reshape(rows, -1), kind


def _has_six_bits(name: str) -> bool:
    """Q4_K_M gives six bits to the output, and to two matrices in half of the layers."""
    if not name.endswith(("attn_v", "ffn_down")):
        return name == "output"
    layer = int(name.split(".")[1])
    return layer < LAYERS // 8 or layer >= 7 * LAYERS // 8 or (layer - LAYERS // 8) % 3 == 2


if __name__ == "__main__":
    print(qwen_shaped_gguf())
