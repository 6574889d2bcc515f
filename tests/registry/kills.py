"""Kill scoring at random moments, resume it, and compare with an undisturbed run.

python -m tests.registry.kills [KILLS]
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from tests.registry.stored import numbers, python, query, studies, wait_until
from tests.scoring import score_with, submit_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import list_jobs, retry_job

# The command writes without pause, so that many kills land inside a transaction or a checkpoint.
COMMAND = """if True:
    from textgauge.registry.scoring import autosave
    autosave._FIRST_WAIT = autosave._LONGEST_WAIT = 0.01
    from textgauge.commands.cli import main
    main()"""
WORKER = "import sys; from textgauge.registry.jobs.worker import main; main(sys.argv[1])"
VICTIMS = ("command", "worker and job", "command", "job", "command", "worker")


def prove(folder, kills, splits, seed=0):
    """Returns how often each victim was killed, and what the kills left."""
    rng, tally = random.Random(seed), Counter()
    source = folder / "corpus.csv"
    topic_frame(600, 6).to_csv(source, index=False)
    calm = Registry(folder / "calm")
    score_with(calm, read_corpus(source), name="a", splits=splits)
    expected = numbers(calm), _whole_task(calm)
    while tally["kills"] < kills:
        registry = Registry(folder / f"home{tally['studies']}")
        while not _is_complete(registry) and tally["kills"] < kills:
            victim = VICTIMS[tally["kills"] % len(VICTIMS)]
            before = _stored(registry)
            if _kill_once(registry, source, splits, victim, rng):
                tally.update(["kills", victim])
                tally["half-scored after the kill"] += 0 < _stored(registry) < _stored(calm)
            assert _stored(registry) >= before, "stored runs were lost"
            assert not _is_complete(registry) or _stored(registry) == _stored(calm)
        assert _start(registry, source, splits, "command").wait() == 0
        assert _is_complete(registry) and (numbers(registry), _whole_task(registry)) == expected
        tally["studies"] += 1
    return tally


def _kill_once(registry, source, splits, victim, rng):
    process = _start(registry, source, splits, victim)
    # In its start-up, after its first write, or once it has stored more runs of the classes.
    watch = rng.choices([None, Registry.revision, _stored], [1, 2, 3])[0]
    if watch:
        before = watch(registry)
        wait_until(lambda: watch(registry) != before or process.poll() is not None)
    time.sleep(rng.uniform(0, 0.5))
    if process.poll() is not None:
        assert process.returncode == 0
        return False
    children = psutil.Process(process.pid).children()
    first = {"job": children, "worker": [process]}.get(victim, [process, *children])
    for target in first:
        with suppress(psutil.NoSuchProcess):
            target.kill()
    if victim in ("job", "worker"):  # the survivor goes on for a while
        time.sleep(rng.uniform(0, 0.5))
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    return True


def _start(registry, source, splits, victim):
    options = {
        "env": os.environ | {"TEXTGAUGE_HOME": str(registry.home)},
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
        "start_new_session": True,
    }
    if victim == "command":
        flags = "--name", "a", "--splits", splits, "--embeddings", "none"
        return python(COMMAND, "score", source, *flags, **options)
    jobs = list_jobs(registry)
    if not jobs:
        content = read_corpus(source).corpus.content_hash
        submit_with(registry, source, name="a", content_hash=content, splits=splits)
    elif jobs[0].state == "failed":
        assert "cut off" in jobs[0].error
        retry_job(registry, jobs[0].id)
    return python(WORKER, registry.home, **options)


def _is_complete(registry):
    return any(study["complete"] for study in studies(registry).values())


def _whole_task(registry):
    return query(registry, "SELECT model, selection, true_positives FROM task_runs ORDER BY ALL")


def _stored(registry):
    return query(registry, "SELECT count(*) AS n FROM stored_runs")[0]["n"]


if __name__ == "__main__":
    os.environ["TEXTGAUGE_REFERENCE"] = "off"
    with tempfile.TemporaryDirectory() as scratch:
        counts = prove(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 50, splits=100)
    print(f"Every study ended in the undisturbed numbers. {dict(counts)}")
