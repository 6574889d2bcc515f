"""How right the plan is, on the corpora in shared/fresh, which shaped neither fit nor design.

    python -m tests.speed.plans SCRATCH            today's F1, the forecast, and when to stop
    python -m tests.speed.plans SCRATCH --alarms   how often other files are taken for chosen ones

SCRATCH keeps the projects that were played, so that another forecast can be tried on them at once.
The vectors of the English corpora come from the data folder's cache, or are made anew.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from tests.speed.played_projects import PILOT, fresh_corpora, played
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.task.building import first_tasks
from textgauge.bench.task.forecast.model import shipped_forecaster
from textgauge.bench.task.forecast.outlook import measured_outlook, outlook_from_today
from textgauge.bench.task.labelling.survey import Survey
from textgauge.bench.task.models import BOTH, WORDS
from textgauge.bench.task.results import ACTIVE
from textgauge.maintenance.forecast.backtest import forecast_for, tables_of
from textgauge.maintenance.forecast.drawing import Draw
from textgauge.maintenance.forecast.fitting import Case, kind_of

TARGETS = np.arange(1, 100) / 100


def show(title, table):
    print(f"\n{title}\n{table.round(3).to_string()}")


def todays_f1(corpora):
    rows = [
        {
            "model": corpus.model,
            "labels": "random" if today.labels <= PILOT else "chosen",
            "error": abs(today.f1 - true),
            "bias": today.f1 - true,
            "in_interval": today.interval.low <= true <= today.interval.high,
            "width": today.interval.high - today.interval.low,
            "cross_validation_error": abs(today.cross_validated - true),
            "error_over_all_classes": abs(today.f1 - of_all),
            "called_chosen": today.chosen,
            "called_foreign": today.foreign_pool,
            "at_1000": abs(today.f1 - true) if 900 < today.labels <= 1000 else np.nan,
        }
        for corpus in corpora
        for rounds in corpus.rounds
        for today, true, of_all in rounds
    ]
    groups = pd.DataFrame(rows).groupby(["labels", "model"])
    show("Today's F1", groups.mean().assign(cases=groups.size()))


def forecasts(corpora):
    cases = []
    for corpus in corpora:
        truth = measured_outlook([corpus.truth])
        for number, (run, [first, *_]) in enumerate(zip(corpus.pilots, corpus.rounds, strict=True)):
            case = Case(corpus.corpus, "", kind_of(corpus.truth), Draw(PILOT, number), run, truth)
            cases += [case, replace(case, today=first.today)] if first.today.basis else [case]
    tables = tables_of({case: forecast_for(case, shipped_forecaster()) for case in cases})
    for name in ("headline", "with_pool", "targets", "chances"):
        show(f"The forecast: {name}", tables[name])


def _projects(corpora):
    """The rounds of each pilot that went on, if all of them have an F1 of today."""
    for corpus in corpora:
        for rounds in corpus.rounds:
            if len(rounds) > 1 and all(each.today.basis for each in rounds):
                yield corpus.model, rounds


def chosen_forecasts(corpora):
    """From each round to the project's last. Beside it, what today's F1 alone would say."""
    rows = []
    for model, [*earlier, last] in _projects(corpora):
        for today, _, _ in earlier:
            f1 = outlook_from_today([today], selection=ACTIVE).f1_at(last.today.labels)
            rows.append(
                {
                    "model": model,
                    "from": "the pilot" if today.labels <= PILOT else "a later round",
                    "error": abs(f1.value - last.true_f1),
                    "bias": f1.value - last.true_f1,
                    "in_band": f1.low <= last.true_f1 <= f1.high,
                    "last_value_error": abs(today.f1 - last.true_f1),
                }
            )
    groups = pd.DataFrame(rows).groupby(["from", "model"])
    show("The forecast for chosen labels", groups.mean().assign(cases=groups.size()))


def stopping(corpora):
    """For each target above the pilot's true F1, the first round that is called reached."""
    rows = []
    for model, rounds in _projects(corpora):
        outlooks = [outlook_from_today([each.today]) for each in rounds]
        for target in TARGETS[rounds[0].true_f1 < TARGETS]:
            stops = (r for r, o in zip(rounds, outlooks, strict=True) if o.has_reached(target))
            stop, could_stop = next(stops, None), rounds[-1].true_f1 >= target
            if stop or could_stop:
                was_right = stop.true_f1 >= target - 0.02 if stop else np.nan
                told = float(bool(stop)) if could_stop else np.nan
                rows.append({"model": model, "was_right": float(was_right), "was_told": told})
    show("Stopping", pd.DataFrame(rows).groupby("model").agg(["mean", "count"]))


def alarms():
    """Files of 1,000 random labels in several orders, and pools from another corpus."""
    found, previous = [], None
    for path in fresh_corpora():
        corpus = read_corpus(path).corpus
        rows = np.sort(np.random.default_rng(0).permutation(len(corpus))[:1000]).tolist()
        files = {
            "the whole file": corpus,
            "a sample in its order": corpus.take(rows),
            "sorted by class": corpus.take(sorted(rows, key=corpus.labels.__getitem__)),
            "sorted by length": corpus.take(sorted(rows, key=lambda k: -len(corpus.texts[k]))),
        }
        for order, file in files.items():
            found.append((f"called chosen: {order}", _survey(file, []).chosen))
        if previous:
            survey = _survey(corpus.take(rows[::3]), previous.texts)
            found.append(("noticed: a pool from another corpus", survey.foreign_pool))
        previous = corpus
    show("Alarms", pd.DataFrame(found).groupby(0)[1].agg(["sum", "count"]))


def _survey(corpus, texts):
    pool = Corpus([()] * len(texts), texts)
    return Survey(corpus, pool, None, STANDARD, first_tasks(corpus, STANDARD))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--alarms", action="store_true")
    options = parser.parse_args()
    with threadpool_limits(1):
        if options.alarms:
            alarms()
        else:
            corpora = [*played(options.scratch, WORDS), *played(options.scratch, BOTH)]
            for measure in (todays_f1, forecasts, chosen_forecasts, stopping):
                measure(corpora)
