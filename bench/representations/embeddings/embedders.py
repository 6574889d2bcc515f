"""What the option `embeddings` may name, as something that gives a corpus's vectors."""

import hashlib
import re
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.representations.embeddings.hub import Announce, HubModel
from textgauge.bench.representations.embeddings.library import LibraryModel
from textgauge.bench.representations.embeddings.onnx import OnnxModel, import_onnxruntime

Vectors = NDArray[np.float16]  # of unit length, one row for each text

_TEXTS_FOR_A_THREAD = 32
_TEXTS_FOR_A_LIBRARY = 128  # which puts texts of like length together, and so pads less
_SECONDS_BETWEEN_KEEPING = 5
_HUB_NAME = re.compile(r"\w[\w.-]{0,60}\w/\w[\w.-]{0,90}\w")
_PROBES = ["The parcel came late.", "Wie spät ist es?", "0 1 2", "Где посылка? 包裹在哪里？"]
_LONG_PROBE = " ".join(f"Parcel {number} came late." for number in range(300))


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
    pool: Vectors | None = None  # if the user gave those of the unlabelled documents too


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
        size = _TEXTS_FOR_A_THREAD if self.thread_safe else _TEXTS_FOR_A_LIBRARY
        batches = [dict(new[k : k + size]) for k in range(0, len(new), size)]
        model, done, kept_at = self.load() if new else None, 0, time.monotonic()
        found = self._encode_each(model, [list(batch.values()) for batch in batches], jobs)
        try:
            for batch, vectors in zip(batches, found, strict=True):
                known.update(zip(batch, vectors, strict=True))
                on_progress(done := done + len(batch), len(new))
                if time.monotonic() - kept_at > _SECONDS_BETWEEN_KEEPING:
                    cache.keep(self.name, known)
                    kept_at = time.monotonic()
        finally:
            found.close()
            cache.keep(self.name, known)
        return np.array([known[key] for key in keys])

    def _encode_each(
        self, model: Any, batches: list[list[str]], jobs: int
    ) -> Generator[Vectors, None, None]:
        if not self.thread_safe:
            with threadpool_limits(jobs, "openmp"):  # by which PyTorch shares out its work
                yield from (_encode(model, batch) for batch in batches)
            return
        threads = ThreadPoolExecutor(jobs)
        try:
            yield from threads.map(lambda batch: _encode(model, batch), batches)
        finally:
            threads.shutdown(cancel_futures=True)


Embedder = GivenVectors | TextModel


def choose_embedder(
    choice: Any, reading: Reading, announce: Announce = lambda message: None
) -> Embedder | None:
    """None if there is nothing to embed."""
    if isinstance(choice, str) and choice.lower().endswith(".npy"):
        return _given(_read_vectors(Path(choice).expanduser()), reading)
    if not hasattr(choice, "encode"):  # which a name has, as every string does
        return _given(choice, reading)
    if reading.corpus.texts is not None:
        return choose_text_model(choice, reading.corpus.texts, announce)
    if choice not in ("none", "default", model_files.ENGLISH):
        raise _refusal("This corpus has no text for a model to embed. Give a .npy file to ")
    return None


def choose_text_model(
    choice: Any, texts: Sequence[str], announce: Announce = lambda message: None
) -> TextModel | None:
    """From a name or an object. Only the default model is not checked until it is used."""
    if not hasattr(choice, "encode"):
        raise _refusal("New texts need a model, and not vectors. Give its name or folder to ")
    if not isinstance(choice, str):
        return TextModel(_name_of_object(choice, texts), lambda: choice, False)
    if choice == "none":
        return None
    if choice in ("default", model_files.ENGLISH):
        return TextModel(model_files.DEFAULT_NAME, cache(lambda: _load_default(announce)))
    if choice == model_files.MULTILINGUAL:  # known to run, so it is loaded only if some text is new
        files = model_files.multilingual_files(announce)
        return TextModel(files.name, cache(lambda: LibraryModel(files)), thread_safe=False)
    if (folder := Path(choice).expanduser()).is_dir():
        files = model_files.folder_files(folder)
    elif is_hub_name(choice):
        files = model_files.hub_files(HubModel(choice, announce))
    else:
        raise _refusal(
            f"There is no folder {choice!r}, and a name on the hub starts with its owner, as "
            f"{model_files.EXAMPLE_MODEL} does. Give one of those, default, "
            "multilingual, none or a .npy file to "
        )
    model = OnnxModel(files) if files.weights else LibraryModel(files)
    return TextModel(files.name, lambda: model, thread_safe=isinstance(model, OnnxModel))


def is_hub_name(choice: str) -> bool:
    """Whether it names a model on the hub, and no file or folder on this machine."""
    if not _HUB_NAME.fullmatch(choice) or choice.lower().endswith(".npy"):
        return False
    return not Path(choice).parent.is_dir()


def text_key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def _load_default(announce: Announce) -> OnnxModel:
    import_onnxruntime()  # without which the download would be in vain
    return OnnxModel(model_files.default_files(announce))


def _name_of_object(model: Any, texts: Sequence[str]) -> str:
    """An object is known by the vectors that it gives, so the same one has the same name always."""
    probes = _encode(model, _PROBES)
    signs = [probes.tobytes(), repr(getattr(model, "max_seq_length", None)).encode()]
    with suppress(Exception):  # a model that does not cut texts may refuse one that is so long
        signs.append(_encode(model, [_LONG_PROBE]).tobytes())
    if (probes == probes[0]).all():  # it knows none of their words, so they say nothing about it
        signs.append(_encode(model, sorted(texts, key=text_key)[:_TEXTS_FOR_A_THREAD]).tobytes())
    return f"{type(model).__name__}@{_digest(b''.join(signs))}"


def _encode(model: Any, texts: list[str]) -> Vectors:
    return _unit_rows(model.encode(texts), len(texts))


def _given(values: Any, reading: Reading) -> GivenVectors:
    """The rows of files that were added to the pool may follow the corpus's own."""
    pool = reading.pool
    has_pool = hasattr(values, "__len__") and len(values) == pool.input_row_count
    every = _unit_rows(values, pool.input_row_count if has_pool else reading.input_row_count)
    vectors = every[list(reading.input_rows)]
    of_pool = every[list(pool.input_rows)] if has_pool else None
    return GivenVectors(f"vectors@{_digest(vectors.tobytes())}", vectors, of_pool)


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


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:7]


def _refusal(start: str) -> TextgaugeError:
    return TextgaugeError(start, Option("embeddings"), ".")
