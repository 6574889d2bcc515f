from contextvars import copy_context

import pytest

from tests.bench.per_class.trials import trial_of
from textgauge.bench import memory


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/", {"memory.max": "5000\n"}),
        ("0::/job/step", {"job/memory.max": "5000\n", "job/step/memory.max": "max\n"}),
        ("3:cpu:/\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": "5000\n"}),
    ],
)
def test_a_containers_limit_counts(own, files, tmp_path, monkeypatch):
    for name, text in {"own": own, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_ALL_GROUPS", tmp_path)
    assert memory.usable_memory() == 5000


def test_gram_rows_of_both_kinds_take_at_most_a_quarter_of_a_workers_memory():
    def kept_bytes():
        memory.worker_limit.set(1_600_000)
        dataset = trial_of().dataset
        return [dataset.gram(compact=compact).kept.nbytes for compact in (True, False)]

    compact, full = copy_context().run(kept_bytes)
    assert 0 < full < compact and compact + full <= 400_000
