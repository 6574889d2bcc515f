"""CPU seconds for each frame, cold, in a large registry: python -m tests.speed.scores"""

import os
import time
from tempfile import TemporaryDirectory

from tests.filled import clone, fill
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results

FRAMES = {
    "leaderboard": Results.leaderboard,
    "problems": Results.problems,
    "feedback": Results.feedback,
    "one correlation": lambda results: results.correlation("I_pc", "F_pc"),
    "all correlations": Results.correlations,
    "curves of one corpus": lambda results: results.mean_curves("copy 1"),
    "curves of all corpora": Results.corpus_curves,
}


def cpu(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def report(registry):
    results = Results(registry)
    print(f"{len(results.corpora())} corpora, {len(results.problems())} problems")
    for name, frame in FRAMES.items():
        seconds = min(cpu(lambda frame=frame: frame(Results(registry))) for _ in range(3))
        print(f"  {name:24}{seconds:6.2f}")
    print(f"  {'another threshold':24}{cpu(results.with_view(threshold=0.9).leaderboard):6.2f}")


if __name__ == "__main__":
    os.environ["TEXTGAUGE_REFERENCE"] = "off"
    for corpora in (21, 108):
        with TemporaryDirectory() as folder:
            report(clone(fill(Registry(folder)), corpora))
