"""The cache of embeddings when it is damaged, and when its corpus is deleted."""

import numpy as np
import pytest

from tests.registry.scoring.test_task_stages import Letters
from tests.registry.stored import frame, reading, score
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.vector_cache import StoredVectors, _file_name
from textgauge.registry.store.corpora import delete_corpus


def test_a_file_cut_or_changed_anywhere_is_a_miss_and_hides_no_other():
    registry, key, vector = Registry(), b"k" * 16, np.float16([0.6, 0.8])
    damaged, sound = (registry.cache_folder(name) / _file_name("model") for name in "ab")
    np.savez(sound, keys=np.array([key], "V16"), vectors=[vector])
    data = sound.read_bytes()
    for at in range(0, len(data), 3):
        for content in (data[:at], data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]):
            damaged.write_bytes(content)
            assert (StoredVectors(registry, "a").find("model", [key])[key] == vector).all()


@pytest.mark.slow
def test_a_truncated_file_is_written_anew():
    score(registry := Registry(), methods="task", embeddings=Letters())
    [path] = registry.caches.rglob("*.npz")
    path.write_bytes(path.read_bytes()[:100])
    for expected in (120, 0):
        score(registry, methods="task", embeddings=(model := Letters()))
        assert len(model.embedded()) == expected


@pytest.mark.slow
@pytest.mark.parametrize("cached_before", [False, True])
def test_vectors_do_not_come_back_after_delete_and_ctrl_c(cached_before):
    registry = Registry()
    score(registry, methods="task", embeddings=Letters() if cached_before else "none")
    cache = StoredVectors(registry, reading().corpus.content_hash)
    texts = [f"{text} again" for text in frame()["text"]]

    def delete_and_stop(done, total):
        delete_corpus(registry, "a")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        choose_embedder(Letters(), reading()).embed(texts, cache, 1, delete_and_stop)
    assert not list(registry.caches.glob("*"))
