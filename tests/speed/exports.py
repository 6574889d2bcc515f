"""Time each export, from opening the registry to the last byte.

    python -m tests.speed.exports

It reads the registry in TEXTGAUGE_HOME; in an empty folder, that is the shipped results.
"""

import time

from textgauge import export
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results
from textgauge.reports.figures import FIGURES
from textgauge.reports.figures import FORMATS as FIGURE_FORMATS
from textgauge.reports.formats import FORMATS
from textgauge.reports.tables import TABLES
from textgauge.workflows.exporting import KIT


def seconds(name, format):
    start = time.perf_counter()
    try:
        export(name, format=format)
    except TextgaugeError:  # these results have nothing for it, or too much
        return "-"
    return f"{time.perf_counter() - start:.2f}"


def report(names, formats, rows=lambda name: ""):
    print(f"\n{'seconds':<28}{'rows':>9}" + "".join(f"{format:>10}" for format in formats))
    for name in names:
        times = "".join(f"{seconds(name, format):>10}" for format in formats)
        print(f"{name:<28}{rows(name):>9}{times}", flush=True)


def main():
    results = Results(Registry())
    print(f"{len(results.corpora())} corpora, {len(results.problems())} problems")
    report(TABLES, FORMATS, lambda name: f"{len(TABLES[name](results).frame):,}")
    report(FIGURES, FIGURE_FORMATS)
    report([KIT], ["zip"])


if __name__ == "__main__":
    main()
