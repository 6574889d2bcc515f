"""Small studies to store, and ways to see what a registry holds."""

import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache

import pytest

from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.db.sql import records

SECRET = "zyxxyzsecretword"


def frame(seed=0):
    return topic_frame(120, 3, length=15, vocabulary=200, seed=seed)


@cache
def reading(seed=0):
    return read_corpus(frame(seed))


def secret_frame():
    """A corpus with SECRET among its top words, its accepted words and its audit's examples."""
    marked = frame(seed=99)
    first = marked["label"] == "class0"
    marked.loc[first, "text"] = f"{SECRET} " + marked.loc[first, "text"]
    return marked.iloc[[*range(len(marked)), *marked.index[first][:2]]]


def score(registry, name="a", seed=0, **options):
    options = {"methods": "committee-active", "splits": 2, "jobs": 1} | options
    return score_with(registry, reading(seed), name=name, **options)


def interrupt(progress):
    """A progress callback that presses Ctrl-C after the first finished runs."""
    if progress.done > progress.reused:
        raise KeyboardInterrupt


def query(registry, sql, *parameters):
    with registry.read() as db:
        return records(db, sql, *parameters)


def studies(registry):
    return {study["corpus"]: study for study in query(registry, "FROM visible_studies")}


def numbers(registry, name="a"):
    """Every stored value of a corpus's runs and curves, in a fixed order."""
    sql = """SELECT v.protocol, p.name, r.* EXCLUDE (study_id, problem_id, provenance_id), c.curve,
            c.sizes, c.max_f1, c.true_positives, c.false_positives, c.false_negatives
        FROM runs r LEFT JOIN curves c USING (problem_id, method, split, start)
        JOIN problems p ON p.id = r.problem_id JOIN visible_studies v ON v.study_id = r.study_id
        WHERE v.corpus = ? ORDER BY v.protocol, p.name, method, split, start, curve"""
    return query(registry, sql, name)


def files_holding(registry, word):
    files = [path for path in registry.home.rglob("*") if path.is_file()]
    return [path.name for path in files if word.encode() in path.read_bytes()]


@contextmanager
def files_of_at_most(size):
    """Stands in for a disk that is nearly full."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of files")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, text=True, **options)


@contextmanager
def notebook(registry, read_only=False):
    """Another program that keeps the file open until the block ends, or its input is closed."""
    code = f"""if True:
        import duckdb, sys
        db = duckdb.connect(sys.argv[1], read_only={read_only})
        print("open", flush=True)
        sys.stdin.read()"""
    with python(code, registry.path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == "open\n"
        yield process
