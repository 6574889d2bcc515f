"""Time and peak memory of `textgauge inspect` on CSV files of growing size.

Run as `python -m tests.speed.reading [MEGABYTES]...`.
"""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.speed.processes import TEXTGAUGE, measure

SIZES = (25, 50, 100, 200)
WORDS_PER_DOCUMENT = {"short": 30, "long": 300}


def write_corpus(path, megabytes, length):
    """Zipf words with commas, quotes, line breaks and emoji, in 20 classes. Returns the rows."""
    rng = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    words = ["".join(row[: 2 + k % 8]) for k, row in enumerate(rng.choice(letters, (200_000, 9)))]
    words[20], words[200], words[300], words[400], words[2000] = "so,", '"no"', "\n", "été", "🙂"
    vocabulary = np.array(words, dtype=object)
    rows = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "label"])
        while file.tell() < megabytes * 1e6:
            ranks = (len(words) ** rng.random((500, length))).astype(int) - 1
            for text in vocabulary[ranks].tolist():
                writer.writerow([rows, " ".join(text), f"topic {rows % 20}"])
                rows += 1
    return rows


def main():
    print("documents  MB       rows  wall s  CPU s  CPU s/100 MB  peak GB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "corpus.csv"
        for kind, length in WORDS_PER_DOCUMENT.items():
            for megabytes in map(int, sys.argv[1:] or SIZES):
                rows = write_corpus(path, megabytes, length)
                cost = measure([*TEXTGAUGE, "inspect", "--json", path], folder)
                print(
                    f"{kind:9} {megabytes:3} {rows:10,} {cost.wall:7.1f} {cost.cpu:6.1f} "
                    f"{100 * cost.cpu / megabytes:13.1f} {cost.peak_gb:8.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
