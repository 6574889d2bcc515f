"""Fitting the forecast that ships with the package, on pilots of the catalog's corpora."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path

from pyarrow import Table
from pyarrow.parquet import read_table, write_table
from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.catalog.entries import CatalogEntry, catalog
from textgauge.bench.corpora.catalog.getting import local_copy
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.execution.cores import usable_cores
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.representations.embeddings.model_files import DEFAULT_NAME
from textgauge.bench.task.building import embed_corpus
from textgauge.bench.task.forecast.outlook import is_too_small, measured_outlook
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.models import BOTH, WORDS
from textgauge.bench.task.results import RANDOM, TaskRun
from textgauge.maintenance.forecast.backtest import backtest
from textgauge.maintenance.forecast.drawing import DRAWN_AMONG, Population, draws, stops_with_pool
from textgauge.maintenance.forecast.fitting import Case, fit, kind_of
from textgauge.registry.db.database import Registry
from textgauge.registry.db.files import replacing
from textgauge.registry.queries import Results
from textgauge.registry.queries.task.runs import ScoredTask
from textgauge.registry.scoring.vector_cache import StoredVectors
from textgauge.registry.store import task_rows, today_rows
from textgauge.workflows.sources import from_catalog

_MIN_FAMILIES = 3  # one to leave out, and two that the band's own folds can tell apart
_DIGITS = 4  # of the backtest's figures


def refit(folder: Path, registry: Registry) -> str:
    """The forecaster and its backtest, as JSON. `registry` has the corpora's whole curves."""
    tasks = [task for task in Results(registry).scored_tasks() if _is_usable(task, folder)]
    if len({catalog()[task.corpus].family for task in tasks}) < _MIN_FAMILIES:
        raise TextgaugeError(
            f"The fit needs at least {_MIN_FAMILIES} unrelated corpora of the catalog, each with "
            f"a copy in {folder} and its whole task scored. textgauge rebuild scores them."
        )
    cases: list[Case] = []
    with threadpool_limits(1, "blas"):  # as in scoring, so that the sums come out the same
        for number, task in enumerate(tasks, 1):
            print(f"[{number}/{len(tasks)}] {task.corpus}, {task.model}", file=sys.stderr)
            cases += _cases(task, folder, registry)
        tables = {
            name: table.round(_DIGITS).to_dict("list") for name, table in backtest(cases).items()
        }
        numbers = {"version": TASK_VERSION, "forecaster": asdict(fit(cases)), "backtest": tables}
    return json.dumps(numbers, allow_nan=False) + "\n"


def _is_usable(task: ScoredTask, folder: Path) -> bool:
    """A grouped corpus is left out: its groups are too small, or repeat another corpus."""
    entry = catalog().get(task.corpus)
    if entry is None or entry.by or not local_copy(entry, folder):
        return False
    default = task.random[0].key.embedding == DEFAULT_NAME
    return task.model == WORDS or (task.model == BOTH and default and entry.english_prose)


def _cases(task: ScoredTask, folder: Path, registry: Registry) -> Iterator[Case]:
    """Each pilot is scored once, so that an interrupted fit goes on where it stopped."""
    entry, truth = catalog()[task.corpus], measured_outlook(task.random)
    active = measured_outlook(task.active) if task.active else None
    population = cache(partial(_population, entry, task.model, folder, registry))
    for draw in draws(truth.pool, task.model):
        name = "-".join(map(str, (task.corpus, task.model, TASK_VERSION, *map(int, draw))))
        path = registry.home / "pilots" / f"{name}.parquet"
        if not path.exists() and (scored := population().curve(draw)):
            keep_pilot(path, scored)
        if not path.exists() or is_too_small([run := next(task_rows.as_runs(read_table(path)))]):
            continue
        case = Case(task.corpus, entry.family, kind_of(task.random[0]), draw, run, truth, active)
        yield case
        if active and (stops := stops_with_pool(draw, truth.pool, task.model)):
            if not (path := path.with_name(f"{name}-pool.parquet")).exists():
                keep_todays(path, population().todays(draw, stops))
            todays = today_rows.as_todays(read_table(path))
            yield from (replace(case, today=today) for today in todays if today.basis)


def _population(entry: CatalogEntry, model: str, folder: Path, registry: Registry) -> Population:
    reading = from_catalog(entry, ReadOptions(), folder).reading
    if not (embedder := choose_embedder("default" if model == BOTH else "none", reading)):
        return Population(reading.corpus)
    vectors = StoredVectors(registry, reading.corpus.content_hash)
    embedded = embed_corpus(
        reading.corpus, STANDARD, embedder, limit=DRAWN_AMONG, cache=vectors, jobs=usable_cores()
    )
    return Population(reading.corpus, embedded)


def keep_pilot(path: Path, run: TaskRun) -> None:
    key = task_rows.RowKey(run.key.model, TASK_VERSION, 1, "", 0, RANDOM, "")
    _keep(path, task_rows.as_row(run, key, 1, ""))


def keep_todays(path: Path, todays: Sequence[Today]) -> None:
    key = today_rows.TodayKey("", TASK_VERSION, 1, "", "", True, "")
    _keep(path, today_rows.as_rows({str(today.labels): today for today in todays}, key))


def _keep(path: Path, rows: Table) -> None:
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as draft:
        write_table(rows, draft)
