"""Texts to vectors with an ONNX model, on the processor."""

import json
import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings.model_files import POOLING, TOKENIZER, ModelFiles

MAX_TOKENS = 128
_MAX_CHARACTERS = 20_000  # far more than the tokens need; spares tokenising a whole book
_POOLED_OUTPUT = "sentence_embedding"
# By the words in sentence-transformers' settings.
_POOLINGS = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "cls": lambda tokens: tokens[0],
    "max": lambda tokens: tokens.max(axis=0),
    "lasttoken": lambda tokens: tokens[-1],
}


class OnnxModel:
    """Safe to share between threads. Each call runs on one core."""

    def __init__(self, files: ModelFiles) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reports its use unless told first
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            tokenizer = Tokenizer.from_file(files.folder / TOKENIZER)
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._model = onnxruntime.InferenceSession(
                files.weights, options, providers=["CPUExecutionProvider"]
            )
            self._inputs = {given.name for given in self._model.get_inputs()}
            outputs = [output.name for output in self._model.get_outputs()]
            self._output = _POOLED_OUTPUT if _POOLED_OUTPUT in outputs else outputs[0]
            self._pool = _POOLINGS[_pooling(files)]
            self.encode(["A first text shows whether the model runs."])
        except Exception as error:  # onnxruntime's errors share no other base
            raise TextgaugeError(
                f"The embedding model {files.name} cannot be run ({str(error)[:200]}). "
                "Save its vectors in a .npy file, and give that to ",
                Option("embeddings"),
                ".",
            ) from error

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # One at a time: in a batch, a quantised model lets a text's neighbours change its vector.
        return np.array([self._vector(text) for text in texts], np.float32)

    def _vector(self, text: str) -> NDArray[np.float32]:
        whole = text[:_MAX_CHARACTERS].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(whole).ids], np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size)[None],
        }
        [[found]] = self._model.run([self._output], {name: known[name] for name in self._inputs})
        return found if found.ndim == 1 else self._pool(found)


def _pooling(files: ModelFiles) -> str:
    path = files.folder / POOLING
    settings = json.loads(path.read_bytes()) if path.is_file() else {"pooling_mode": "mean"}
    flags = [key for key, on in settings.items() if key.startswith("pooling_mode_") and on]
    [mode] = [flag.split("_")[2] for flag in flags] or [settings["pooling_mode"]]
    return mode
