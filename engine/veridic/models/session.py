"""Runs a prepared encoder on ONNX Runtime."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from veridic.errors import ModelError

Vector = NDArray[np.float32]


class Encoder:
    """Each input runs alone and unpadded on one thread, so no result depends on its batch or on the cores."""

    def __init__(self, folder: Path, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # A memory plan is kept for each input length, and ours all differ.
        options.enable_mem_pattern = False
        with ThreadPoolExecutor(1) as loader:
            tokenizer = loader.submit(Tokenizer.from_file, str(folder / "tokenizer.json"))
            try:
                self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
                self.tokenizer = tokenizer.result()
            except Exception as error:  # Neither library has a base class for its errors.
                raise ModelError(f"The model in {folder} is damaged ({error}). Run: veridic models pull") from error
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        # A typed "[SEP]" stays text.
        self.tokenizer.encode_special_tokens = True
        self.fingerprint = hashlib.sha256((folder / "model.onnx").read_bytes()).hexdigest()
        self._pool = ThreadPoolExecutor(threads)

    def run(self, inputs: Sequence[Sequence[int]]) -> list[list[Vector]]:
        """The graph's outputs for each list of token ids."""
        longest_first = sorted(range(len(inputs)), key=lambda place: -len(inputs[place]))
        outputs = dict(
            zip(longest_first, self._pool.map(self._run_one, (inputs[i] for i in longest_first)), strict=True)
        )
        return [outputs[place] for place in range(len(inputs))]

    def _run_one(self, ids: Sequence[int]) -> list[Vector]:
        # Copied, since an output otherwise keeps a piece of the runtime's arena alive.
        return [output.copy() for output in self._session.run(None, {"ids": np.asarray(ids, dtype=np.int64)})]
