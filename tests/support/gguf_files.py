"""Writes GGUF files: real SmolLM2 weights converted, or random weights of the qwen2 architecture."""

import json
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from platformdirs import user_cache_path

SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHATML = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
TINY = {
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 1024,
    "rms_norm_eps": 1e-6,
    "rope_theta": 1e6,
    "vocab_size": 49153,
}
Quant = gguf.GGMLQuantizationType


def cached(name, write):
    """The path of a file that `write(path)` makes the first time."""
    path = user_cache_path("veridic") / "test-models" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)
    return path


def smollm(repo=SMOLLM):
    return cached(f"{repo.split('/')[1]}-Q8_0.gguf", lambda path: _convert(repo, path))


def write_random_qwen2(path, config=TINY, template=CHATML, matrix=None):
    """With SmolLM2's tokenizer. `matrix(name, rows, columns)` gives a weight matrix and its type."""
    random = np.random.default_rng(0)

    def normal(name, rows, columns):
        return random.normal(0, 0.2, (rows, columns)).astype(np.float16), Quant.F16

    width, inner, words = config["hidden_size"], config["intermediate_size"], config["vocab_size"]
    shared = width // config["num_attention_heads"] * config["num_key_value_heads"]
    block = {"attn_q": (width, width), "attn_k": (shared, width), "attn_v": (shared, width)}
    block |= {"attn_output": (width, width), "ffn_gate": (inner, width), "ffn_up": (inner, width)}
    block |= {"ffn_down": (width, inner)}
    shapes = {"token_embd": (words, width), "output": (words, width)}
    writer = _start(path, "qwen2", config, template)
    writer.add_tensor("output_norm.weight", np.ones(width, np.float32))
    for layer in range(config["num_hidden_layers"]):
        shapes |= {f"blk.{layer}.{name}": shape for name, shape in block.items()}
        for name in ("attn_norm", "ffn_norm"):
            writer.add_tensor(f"blk.{layer}.{name}.weight", np.ones(width, np.float32))
        for name in ("attn_q", "attn_k", "attn_v"):
            writer.add_tensor(f"blk.{layer}.{name}.bias", np.zeros(block[name][0], np.float32))
    for name, shape in shapes.items():
        data, kind = (matrix or normal)(name, *shape)
        writer.add_tensor(f"{name}.weight", data, raw_dtype=kind)
    _finish(writer)
    return path


def _convert(repo, path):
    import ml_dtypes  # noqa: F401 (teaches NumPy the weights' bfloat16)
    from safetensors import safe_open

    config = _json(repo, "config.json")
    writer = _start(path, "llama", config, _json(repo, "tokenizer_config.json")["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(hf_hub_download(repo, "model.safetensors"), "numpy") as weights:
        for name in sorted(weights.keys()):
            data = weights.get_tensor(name).astype(np.float32)
            if count := heads.get(name.split(".")[-2]):
                # llama.cpp rotates neighbouring rows of a head, where transformers pairs its two halves.
                data = data.reshape(count, 2, -1, data.shape[1]).swapaxes(1, 2).reshape(data.shape)
            kind = Quant.Q8_0 if data.ndim == 2 else Quant.F32
            writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(data, kind), raw_dtype=kind)
    _finish(writer)


def _start(path, architecture, config, template):
    writer = gguf.GGUFWriter(path, architecture)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _add_tokenizer(writer, config["vocab_size"], "qwen2" if architecture == "qwen2" else "smollm")
    if template:
        writer.add_chat_template(template)
    return writer


def _add_tokenizer(writer, size, splitter):
    tokenizer = _json(SMOLLM, "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    control = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = {
        word: gguf.TokenType.CONTROL if word in control else gguf.TokenType.NORMAL
        for word in sorted(vocabulary, key=vocabulary.get)
    }
    if size > len(kinds):
        kinds["<tool_call>"] = gguf.TokenType.USER_DEFINED  # as in Qwen's vocabulary
    kinds |= {f"[PAD{number}]": gguf.TokenType.UNUSED for number in range(len(kinds), size)}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(list(kinds))
    writer.add_token_types(list(kinds.values()))
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(vocabulary["<|im_start|>"])
    writer.add_eos_token_id(vocabulary["<|im_end|>"])
    writer.add_add_bos_token(False)


def _finish(writer):
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _json(repo, name):
    return json.loads(Path(hf_hub_download(repo, name)).read_bytes())
