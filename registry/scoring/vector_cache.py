"""Embeddings that were computed before. Each corpus's are private, and go when it is deleted."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from textgauge.bench.representations.embeddings.embedders import VectorCache, Vectors
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import replacing


class StoredVectors(VectorCache):
    """Looks in every corpus's cache, so a corrected corpus embeds only the texts that are new.

    Without a `content_hash`, nothing is kept.
    """

    def __init__(self, registry: Registry, content_hash: str | None) -> None:
        self._registry, self._content_hash = registry, content_hash
        self._kept = 0

    def find(self, model: str, keys: Sequence[bytes]) -> dict[bytes, Vectors]:
        wanted = set(keys)
        found: dict[bytes, Vectors] = {}
        paths = self._registry.caches.glob(f"*/{_file_name(model)}")
        for path in sorted(paths, key=lambda path: path.parent.name != self._content_hash):
            # Another process may delete its corpus meanwhile.
            with suppress(FileNotFoundError), np.load(path) as cache:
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
        path = self._registry.cache_folder(self._content_hash) / _file_name(model)
        with self._registry.explaining_faults(), replacing(path, private=True) as draft:
            np.savez(draft, keys=np.array(list(vectors), "V16"), vectors=list(vectors.values()))
        self._kept = len(vectors)


def _file_name(model: str) -> str:
    return f"vectors-{hashlib.sha256(model.encode()).hexdigest()[:16]}.npz"
