"""Run a command and measure it."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple

from tests.conftest import SHARED
from tests.synthetic import topic_frame

TEXTGAUGE = [sys.executable, "-m", "textgauge"]


def any_corpus_file(name):
    """A design corpus or a test corpus."""
    return (corpus_files() | corpus_files("fresh"))[name]


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_gb: float


def measure(command, home):
    """With a data folder of its own. Output is shown only if the command fails."""
    environment = {**os.environ, "TEXTGAUGE_HOME": str(home)}
    began = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(errors.decode())
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1e6)


def corpus_files(folder="corpora"):
    files = [*(SHARED / folder).glob("*.parquet"), *(SHARED / folder).glob("*.svmlight.xz")]
    return {path.name.split(".")[0]: path for path in sorted(files)}


@contextmanager
def opened_home():
    """A data folder with no results of its own, into which the shipped ones have been loaded."""
    with tempfile.TemporaryDirectory() as home:
        measure([*TEXTGAUGE, "list"], home)
        yield home


def score(*arguments):
    with opened_home() as home:
        return measure([*TEXTGAUGE, "score", *arguments], home)


def warm_up(methods):
    """Compile the kernels, and return the cost of start-up: that of scoring next to nothing."""
    with tempfile.TemporaryDirectory() as folder:
        topic_frame(40, 2).to_csv(path := f"{folder}/tiny.csv", index=False)
        return min(score(path, "--methods", methods, "--splits", 1) for _ in range(2))
