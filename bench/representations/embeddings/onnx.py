"""Texts to vectors with an ONNX model, on the processor."""

import os
from collections.abc import Sequence
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings.hub import ModelUnavailableError
from textgauge.bench.representations.embeddings.model_files import (
    POOLING,
    TOKENIZER,
    ModelFiles,
    needs_library,
    read_settings,
)

MAX_TOKENS = 128
_MAX_CHARACTERS = 20_000  # far more than the tokens need; spares tokenising a whole book
_POOLED_OUTPUT = "sentence_embedding"
_FEWEST_DIMENSIONS = 32  # fewer numbers are a classifier's scores, whatever their output is called
# By the words in sentence-transformers' settings.
_POOLINGS = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "cls": lambda tokens: tokens[0],
    "max": lambda tokens: tokens.max(axis=0),
    "lasttoken": lambda tokens: tokens[-1],
}


def import_onnxruntime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reports its use unless told first
    try:
        import onnxruntime
    except ImportError as error:
        raise ModelUnavailableError(
            f"The embedding model needs onnxruntime, which cannot be imported ({error}). If it "
            "is made for your platform, `pip install onnxruntime` adds it."
        ) from error
    onnxruntime.disable_telemetry_events()
    return onnxruntime


class OnnxModel:
    """Safe to share between threads. Each call runs on one core."""

    def __init__(self, files: ModelFiles) -> None:
        from tokenizers import Tokenizer

        onnxruntime = import_onnxruntime()
        if (pooling := _pooling(files)) not in _POOLINGS:
            raise needs_library(files.name, f"pools its tokens by {pooling}")
        self._pool = _POOLINGS[pooling]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(str(files.folder / TOKENIZER))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._model = onnxruntime.InferenceSession(
                files.weights, options, providers=["CPUExecutionProvider"]
            )
            self._inputs = {given.name for given in self._model.get_inputs()}
            outputs = [output.name for output in self._model.get_outputs()]
            self._output = _POOLED_OUTPUT if _POOLED_OUTPUT in outputs else outputs[0]
            [first] = self.encode(["A first text shows whether the model runs."])
        except Exception as error:  # onnxruntime's errors share no other base
            raise TextgaugeError(
                f"The embedding model {files.name} cannot be run ({str(error)[:200]}). "
                "Save its vectors in a .npy file, and give that to ",
                Option("embeddings"),
                ".",
            ) from error
        if "logits" in self._output or len(first) < _FEWEST_DIMENSIONS:
            raise needs_library(files.name, "gives a classifier's scores, and no embedding")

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
    settings = read_settings(files.folder / POOLING)
    flags = [key for key, on in settings.items() if key.startswith("pooling_mode_") and on]
    modes = [flag.split("_")[2] for flag in flags] or settings.get("pooling_mode", "mean")
    return modes if isinstance(modes, str) else " and ".join(modes)
