"""Time `--help`, and a corpus of 1,000 documents from start to finish, in new processes.

    python -m tests.speed.startup

Each line is the median of five runs. Kernels are cached, and the corpus is new to the registry.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

import pandas as pd

from tests.speed.processes import TEXTGAUGE, corpus_files, measure

RUNS = 5
DOCUMENTS = 1000


def main():
    with tempfile.TemporaryDirectory() as scratch:
        corpus, used, home = (Path(scratch, name) for name in ("news.csv", "used", "home"))
        news = pd.read_parquet(corpus_files()["bbc_news"]).sample(DOCUMENTS, random_state=0)
        news.assign(label=news["labels"].str[0])[["text", "label"]].to_csv(corpus, index=False)
        measure([*TEXTGAUGE, "score", corpus, "--seed", 1], used)  # compiles, if need be

        score = [*TEXTGAUGE, "score", corpus]
        api = [sys.executable, "-c", f"import textgauge; textgauge.score({str(corpus)!r})"]
        cases = [
            ("--help", [*TEXTGAUGE, "--help"], used, 0.3),
            ("score", score, used, 5),
            ("textgauge.score", api, used, 5),
            ("score, with an empty data folder", score, None, 5),
        ]
        print(f"{'':<34}{'wall s':>8}{'CPU s':>8}{'target':>8}")
        for title, command, start_from, target in cases:
            costs = []
            for _ in range(RUNS):
                shutil.rmtree(home, ignore_errors=True)
                if start_from:
                    shutil.copytree(start_from, home)
                costs.append(measure(command, home))
            wall, cpu = median(c.wall for c in costs), median(c.cpu for c in costs)
            print(f"{title:<34}{wall:>8.2f}{cpu:>8.2f}{target:>8}")


if __name__ == "__main__":
    main()
