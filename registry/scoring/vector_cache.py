"""Embeddings that were computed before. Each corpus's are private, and go when it is deleted."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings.embedders import VectorCache, Vectors
from textgauge.registry.db.database import Registry
from textgauge.registry.db.faults import RegistryBusyError
from textgauge.registry.db.files import replacing


class StoredVectors(VectorCache):
    """Looks in every corpus's cache, so a corrected corpus embeds only the texts that are new.

    Vectors are kept only while the registry holds a corpus of the user's with that `content_hash`.
    """

    def __init__(self, registry: Registry, content_hash: str | None) -> None:
        self._registry, self._content_hash = registry, content_hash
        self._kept = 0

    def find(self, model: str, keys: Sequence[bytes]) -> dict[bytes, Vectors]:
        wanted = set(keys)
        found: dict[bytes, Vectors] = {}
        paths = self._registry.caches.glob(f"*/{_file_name(model)}")
        for path in sorted(paths, key=lambda path: path.parent.name != self._content_hash):
            # A file that is damaged, in whatever way, or was deleted just now is a cache miss.
            with suppress(Exception), path.open("rb") as file, np.load(file) as cache:
                known = cache["keys"].tolist()
                if useful := [row for row, key in enumerate(known) if key in wanted]:
                    vectors = cache["vectors"][useful]
                    found |= dict(zip([known[row] for row in useful], vectors, strict=True))
            if path.parent.name == self._content_hash:
                self._kept = len(found)
            if not (wanted := wanted - found.keys()):
                break
        return found

    def keep(self, model: str, vectors: Mapping[bytes, Vectors]) -> None:
        if self._content_hash is None or len(vectors) == self._kept:
            return
        folder = self._registry.caches / self._content_hash
        if not folder.is_dir():
            self._make_folder(self._content_hash)
        # Deleting the corpus removes the folder, at any moment. There is then nothing to keep.
        with self._registry.explaining_faults(), suppress(FileNotFoundError):
            with replacing(folder / _file_name(model), private=True) as draft:
                np.savez(draft, keys=np.array(list(vectors), "V16"), vectors=list(vectors.values()))
            self._kept = len(vectors)

    def _make_folder(self, content_hash: str) -> None:
        """The open connection keeps a deletion from coming between the check and the folder."""
        query = "SELECT 1 FROM corpora WHERE origin = 'own' AND content_hash = ?"
        with suppress(RegistryBusyError), self._registry.read() as db:
            if db.execute(query, [content_hash]).fetchall():
                self._registry.cache_folder(content_hash)


class LastVectors(StoredVectors):
    """Those of a command's last run, on a file that need not have been scored.

    Its next run replaces them. No corpus claims their folder, so any deletion removes it.
    """

    def __init__(self, registry: Registry, command: str) -> None:
        super().__init__(registry, f"last-{command}")
        self._has_begun = False

    def _make_folder(self, content_hash: str) -> None:
        if not self._has_begun:  # after that, only a deletion can have removed it
            with suppress(OSError, TextgaugeError):  # a read-only data folder keeps none
                self._registry.cache_folder(content_hash)

    def keep(self, model: str, vectors: Mapping[bytes, Vectors]) -> None:
        super().keep(model, vectors)
        self._has_begun = True


def _file_name(model: str) -> str:
    return f"vectors-{hashlib.sha256(model.encode()).hexdigest()[:16]}.npz"
