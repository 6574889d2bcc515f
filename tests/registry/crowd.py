"""Two writing and eight reading processes on one registry: no error, and no lost result.

python -m tests.registry.crowd [SECONDS]
"""

import multiprocessing
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from textgauge.registry.db.database import Registry

WRITERS, READERS = 2, 8
RUNS = 3 * 2 * 2  # problems, methods and splits of `stored.score`
COUNTS = """SELECT complete,
    (SELECT count(*) FROM runs r WHERE r.study_id = v.study_id),
    (SELECT count(*) FROM curves c WHERE c.study_id = v.study_id) FROM visible_studies v"""


def prove(folder, seconds):
    context = multiprocessing.get_context("spawn")
    with (
        context.Manager() as manager,
        ProcessPoolExecutor(WRITERS + READERS, mp_context=context) as pool,
    ):
        ready, home = manager.Barrier(WRITERS + READERS, timeout=300), folder / "crowded"
        writers = [pool.submit(_write, home, ready, seconds, k) for k in range(WRITERS)]
        readers = [pool.submit(_read, home, ready, seconds) for _ in range(READERS)]
        writes, reads = ([f.result() for f in futures] for futures in (writers, readers))

    from tests.registry.stored import numbers, score, studies

    registry, calm = Registry(home), Registry(folder / "calm")
    scored = dict(entry for written, _ in writes for entry in written.items())
    assert set(studies(registry)) == set(scored)
    for name, seed in scored.items():
        score(calm, name, seed)
        assert studies(registry)[name]["complete"]
        assert numbers(registry, name) == numbers(calm, name)
    return {
        "corpora": len(scored),
        "scorings": [len(written) for written, _ in writes],
        "slowest scoring, s": round(max(slowest for _, slowest in writes), 1),
        "reads": [count for count, _ in reads],
        "slowest read, s": round(max(slowest for _, slowest in reads), 1),
    }


def _write(home, ready, seconds, writer):
    """Every other corpus is one that both writers score."""
    from tests.registry.stored import score

    score(Registry(home.with_name(f"warm{writer}")))
    written, slowest = {}, 0.0
    for turn in _turns(ready, seconds):
        seed = turn * WRITERS + (writer if turn % 2 else 0)
        started = time.monotonic()
        written[score(Registry(home), f"corpus {seed}", seed)] = seed
        slowest = max(slowest, time.monotonic() - started)
    return written, slowest


def _read(home, ready, seconds):
    reads, seen, slowest = 0, 0, 0.0
    for _ in _turns(ready, seconds):
        started = time.monotonic()
        with Registry(home).read() as db:
            rows = db.execute(COUNTS).fetchall()
        slowest = max(slowest, time.monotonic() - started)
        assert len(rows) >= seen, "a corpus vanished"
        assert all(runs == curves and (runs == RUNS or not whole) for whole, runs, curves in rows)
        reads, seen = reads + 1, len(rows)
    return reads, slowest


def _turns(ready, seconds):
    """At least two, however slow the machine."""
    ready.wait()
    deadline, turn = time.monotonic() + seconds, 0
    while turn < 2 or time.monotonic() < deadline:
        yield turn
        turn += 1


if __name__ == "__main__":
    os.environ["TEXTGAUGE_REFERENCE"] = "off"
    with tempfile.TemporaryDirectory() as scratch:
        figures = prove(Path(scratch), float(sys.argv[1]) if sys.argv[1:] else 120)
    print(f"No error and no lost result. {figures}")
