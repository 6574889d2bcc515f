"""The per-class methods of `textgauge score`, end to end, beside the plain script, in CPU time.

    python -m tests.speed.study 20newsgroups --methods committee-active,committee-ig
    python -m tests.speed.study all

The plain side reads and vectorises the corpus, runs `--units` of the problem-splits, and is scaled
up to all of them. "MaxF1 gap" is its curves' mean height less the product's on the same problems,
with a 95% interval: the two draw different splits, so it should include 0.
"""

import argparse
import time

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from tests.speed import plain
from tests.speed.processes import TEXTGAUGE, corpus_files, measure, opened_home, warm_up
from textgauge.bench.corpora.cleaning import clean_text
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.methods import choose_methods, per_class
from textgauge.bench.protocols import STANDARD
from textgauge.registry.db.database import Registry

HEIGHTS = """
    SELECT group_name, label, avg(list_avg(max_f1)) AS height
    FROM visible_studies JOIN problems p USING (study_id) JOIN curves ON problem_id = p.id
    WHERE origin = 'own' GROUP BY ALL ORDER BY ALL
"""


def run_plain(corpus, problems, methods, units):
    """CPU seconds to vectorise, CPU seconds for each unit, and each unit's gap in height."""
    groups = np.array(corpus.groups or [None] * len(corpus))
    rows = {group: np.flatnonzero(groups == group) for group in set(groups)}
    texts = corpus.texts and np.array([clean_text(text) for text in corpus.texts], object)
    began = time.process_time()
    matrices = {
        group: plain.weigh(corpus.matrix[part]) if texts is None else plain.vectorize(texts[part])
        for group, part in rows.items()
    }
    fixed, seconds, gaps = time.process_time() - began, [], []
    for unit in range(units):
        group, label, height = problems[(2 * unit + 1) * len(problems) // (2 * units)]
        positive = np.array([label in corpus.labels[row] for row in rows[group]])
        began = time.process_time()
        split = plain.PlainSplit(matrices[group], positive, seed=unit)
        curves = {method: getattr(split, method.replace("-", "_"))() for method in methods}
        seconds.append(time.process_time() - began)
        weights = [6 if method == "feedback" else 1 for method in curves]  # its stored curves
        gaps.append(np.average([np.mean(c) for c in curves.values()], weights=weights) - height)
    return fixed, seconds, gaps


def compare(path, options, start_up):
    by = "problem" if path.name.startswith("techtc") else None
    methods = options.methods
    command = [*TEXTGAUGE, "score", path, "--methods", methods, "--splits", options.splits]
    with opened_home() as home:
        ours = measure([*command, *(["--by", by] if by else [])], home)
        with Registry(home).read() as connection:
            problems = connection.execute(HEIGHTS).fetchall()
    corpus = read_corpus(path, ReadOptions(by=by)).corpus
    with threadpool_limits(1):  # idle BLAS threads would add to its CPU time
        fixed, seconds, gaps = run_plain(corpus, problems, methods.split(","), options.units)
    total = fixed + np.mean(seconds) * len(problems) * options.splits
    reach = stats.t.ppf(0.975, len(gaps) - 1) * stats.sem(gaps)
    print(
        f"| {path.name.split('.')[0]} | {options.methods} | {total:,.0f} | {ours.cpu:.1f} "
        f"| {total / ours.cpu:.0f} | {total / max(ours.cpu - start_up, 0.1):.0f} "
        f"| {ours.wall:.1f} | {ours.peak_gb:.2f} "
        f"| {np.mean(gaps):+.3f} ± {reach:.3f} |",
        flush=True,
    )


def main():
    files = corpus_files() | corpus_files("fresh")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", choices=[*files, "all"])
    parser.add_argument("--methods", default="default")
    parser.add_argument("--splits", type=int, default=10)
    parser.add_argument("--units", type=int, default=4)
    options = parser.parse_args()
    options.methods = ",".join(per_class(choose_methods(STANDARD, options.methods)))
    start_up = warm_up(options.methods).cpu
    print(f"Start-up takes {start_up:.1f} CPU s. The second ratio leaves it out.")
    print("| corpus | methods | plain CPU s | CPU s | ratios | | wall s | peak GB | MaxF1 gap |")
    for name in corpus_files() if "all" in options.corpora else options.corpora:
        compare(files[name], options, start_up)


if __name__ == "__main__":
    main()
