"""Texts to vectors with sentence-transformers, on a GPU if there is one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.representations.embeddings.model_files import (
    MODULES,
    ModelFiles,
    read_settings,
)

_IN_PYTHON = "Load it in Python, and give the object to "


class LibraryModel:
    """The library does the pooling, the dense layers and the prompt, as the model prescribes."""

    def __init__(self, files: ModelFiles) -> None:
        # Some releases of the library run a folder's code without being told to trust it.
        modules = read_settings(files.folder / MODULES)
        if not all(module["type"].startswith("sentence_transformers.") for module in modules):
            raise TextgaugeError(
                f"The embedding model {files.name} brings code of its own, which textgauge does "
                f"not run. {_IN_PYTHON}",
                Option("embeddings"),
                ".",
            )
        try:
            from sentence_transformers import SentenceTransformer

            with _quietly():
                self._model = SentenceTransformer(
                    str(files.folder), local_files_only=True, trust_remote_code=False
                )
            self.encode(["A first text shows whether the model runs."])
        except Exception as error:  # those of torch and transformers share no other base
            raise TextgaugeError(
                f"The embedding model {files.name} cannot be run ({str(error)[:200]}). "
                f"{_IN_PYTHON}",
                Option("embeddings"),
                ".",
            ) from error

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        readable = [text.encode(errors="replace").decode() for text in texts]
        return self._model.encode(readable, show_progress_bar=False)


@contextmanager
def _quietly() -> Iterator[None]:
    """Without the bar that transformers draws across ours while it loads weights."""
    from transformers.utils import logging

    was_shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if was_shown:
            logging.enable_progress_bar()
