"""What the option `embeddings` may name, as something that gives a corpus's vectors."""

import hashlib
import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.representations.embeddings.onnx import OnnxModel

Vectors = NDArray[np.float16]  # of unit length, one row for each text

_TEXTS_AT_ONCE = 32
_SECONDS_BETWEEN_KEEPING = 5
_HUB_NAME = re.compile(r"\w[\w.-]{0,60}\w/\w[\w.-]{0,90}\w")
_PROBES = ["The parcel came late.", "Wie spät ist es?", "0 1 2"]


class VectorCache:
    """Vectors by the model's name and `text_key`. This one has none and keeps none."""

    def find(self, model: str, keys: Sequence[bytes]) -> dict[bytes, Vectors]:
        return {}

    def keep(self, model: str, vectors: Mapping[bytes, Vectors]) -> None:
        """Given all of a corpus's vectors so far, those that were found included."""


@dataclass(frozen=True)
class GivenVectors:
    """The user's own, one for each document of the corpus."""

    name: str
    vectors: Vectors


@dataclass(frozen=True)
class TextModel:
    name: str  # with its revision
    load: Callable[[], Any]  # gives an object with `encode`; may have to download it
    thread_safe: bool = True

    def embed(
        self,
        texts: Sequence[str],
        cache: VectorCache,
        jobs: int,
        on_progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Vectors:
        """Embed the texts that the cache lacks. It gets them now and then, and after Ctrl-C too."""
        keys = [text_key(text) for text in texts]
        known = cache.find(self.name, keys)
        new = list({k: text for k, text in zip(keys, texts, strict=True) if k not in known}.items())
        batches = [dict(new[k : k + _TEXTS_AT_ONCE]) for k in range(0, len(new), _TEXTS_AT_ONCE)]
        model, done, kept_at = self.load() if new else None, 0, time.monotonic()
        threads = ThreadPoolExecutor(jobs if self.thread_safe else 1)
        try:
            found = threads.map(lambda batch: _encode(model, list(batch.values())), batches)
            for batch, vectors in zip(batches, found, strict=True):
                known.update(zip(batch, vectors, strict=True))
                on_progress(done := done + len(batch), len(new))
                if time.monotonic() - kept_at > _SECONDS_BETWEEN_KEEPING:
                    cache.keep(self.name, known)
                    kept_at = time.monotonic()
        finally:
            threads.shutdown(cancel_futures=True)
            cache.keep(self.name, known)
        return np.array([known[key] for key in keys])


Embedder = GivenVectors | TextModel


def choose_embedder(
    choice: Any, reading: Reading, announce: model_files.Announce = lambda message: None
) -> Embedder | None:
    """None if there is nothing to embed. Only the default model is not checked until it is used."""
    if isinstance(choice, str):
        if choice == "none" or (choice == "default" and reading.corpus.texts is None):
            return None
        if choice == "default":
            load = cache(lambda: OnnxModel(model_files.default_files(announce)))
            return TextModel(model_files.DEFAULT_NAME, load)
        if choice.lower().endswith(".npy"):
            return _given(_read_vectors(Path(choice).expanduser()), reading)
    elif not hasattr(choice, "encode"):
        return _given(choice, reading)
    if reading.corpus.texts is None:
        raise _refusal("This corpus has no text for a model to embed. Give a .npy file to ")
    if not isinstance(choice, str):
        probes = np.round(_encode(choice, _PROBES).astype(np.float32) * 100).astype(np.int8)
        return TextModel(f"{type(choice).__name__}@{_digest(probes)}", lambda: choice, False)
    if (folder := Path(choice).expanduser()).is_dir():
        files = model_files.folder_files(folder)
    elif is_hub_name(choice):
        files = model_files.hub_files(choice, announce)
    else:
        raise _refusal(
            f"There is no folder {choice!r}, and that is not a hub name such as "
            f"{model_files.DEFAULT_MODEL}. Give default, none, one of those or a .npy file to "
        )
    model = OnnxModel(files)
    return TextModel(files.name, lambda: model)


def is_hub_name(choice: str) -> bool:
    """Whether it names a model on the hub, and no file or folder on this machine."""
    if not _HUB_NAME.fullmatch(choice) or choice.lower().endswith(".npy"):
        return False
    return not Path(choice).parent.is_dir()


def text_key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def _encode(model: Any, texts: list[str]) -> Vectors:
    return _unit_rows(model.encode(texts), len(texts))


def _given(values: Any, reading: Reading) -> GivenVectors:
    vectors = _unit_rows(values, reading.input_row_count)[reading.input_rows]
    return GivenVectors(f"vectors@{_digest(vectors)}", vectors)


def _read_vectors(path: Path) -> NDArray:
    try:
        return np.load(path, mmap_mode="r", allow_pickle=False)
    except (OSError, ValueError, EOFError) as error:
        cause = getattr(error, "strerror", None) or "it is not an array of numbers"
        raise _refusal(
            f"{path} cannot be read: {cause}. Save the vectors with numpy.save, and give that to "
        ) from error


def _unit_rows(values: Any, rows: int) -> Vectors:
    try:
        vectors = np.asarray(values, np.float32)
    except (TypeError, ValueError) as error:
        raise _refusal("The vectors are not an array of numbers. Give such an array to ") from error
    if vectors.ndim != 2 or len(vectors) != rows or not vectors.size:
        raise _refusal(
            f"The vectors have the shape {vectors.shape}, but there are {rows:,} rows of data. "
            "Give one vector for each row, in the same order, to "
        )
    if len(faulty := np.flatnonzero(~np.isfinite(vectors).all(axis=1))):
        raise _refusal(f"Vector {faulty[0] + 1:,} holds NaN or infinity. Give finite vectors to ")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-30)).astype(np.float16)


def _digest(values: NDArray) -> str:
    return hashlib.sha256(values.tobytes()).hexdigest()[:7]


def _refusal(start: str) -> TextgaugeError:
    return TextgaugeError(start, Option("embeddings"), ".")
