"""The forecast against the truth, with each corpus and its relatives left out of the fit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from textgauge.bench.task import scores
from textgauge.bench.task.forecast.model import REACH, Forecaster
from textgauge.bench.task.forecast.outlook import (
    UNLIKELY_BELOW,
    Outlook,
    outlook,
    outlook_from_today,
)
from textgauge.maintenance.forecast.fitting import Case, fit, without_families
from textgauge.maintenance.forecast.power_law import power_law

USUAL_PILOTS = (250, 1000)  # documents, from and to; the headline figures are over these
USUAL_MULTIPLE = 8

_ALONE, _WITH_POOL, _CHOSEN = "random labels", "random labels and pool", "chosen labels and pool"
_FOLDS = 8
_TARGETS = np.arange(1, 101) / 100
_CHANCES = [0, UNLIKELY_BELOW, 0.3, 0.5, 0.7, 0.9, 1.01]  # the edges of the bins
_FURTHEST_TARGET = 0.3  # over today's F1; further ones would flatter the chances


def backtest(cases: Sequence[Case]) -> dict[str, pd.DataFrame]:
    """The tables that docs/evidence.md describes, by name."""
    outlooks: dict[Case, Outlook] = {}
    for others, left_out in without_families(cases, _FOLDS):
        forecaster = fit(others)
        outlooks |= {case: forecast_for(case, forecaster) for case in left_out}
    return tables_of(outlooks)


def forecast_for(case: Case, forecaster: Forecaster) -> Outlook:
    if case.today:
        return outlook_from_today([case.today], (), case.selection, forecaster)
    return outlook([case.run], case.selection, forecaster)


def tables_of(outlooks: Mapping[Case, Outlook]) -> dict[str, pd.DataFrame]:
    """Those that do not name a start are of pilots without a pool."""
    real = [case for case in outlooks if not case.draw.shuffled]
    every = pd.concat([_points(case, outlooks[case]) for case in real], ignore_index=True)
    points, with_pool = (
        every[every["forecast_from"] == _ALONE],
        every[every["forecast_from"] != _ALONE],
    )
    usual = points[points["pilot"].between(*USUAL_PILOTS)]
    headline = usual[usual["multiple"] == USUAL_MULTIPLE]
    is_chosen = with_pool["forecast_from"] == _CHOSEN
    is_usual = with_pool["pilot"].between(*USUAL_PILOTS) & (with_pool["multiple"] == USUAL_MULTIPLE)
    drawn = [
        c for c in real if not c.pilot.chosen and USUAL_PILOTS[0] <= c.start <= USUAL_PILOTS[1]
    ]
    targets = [row for case in drawn for row in _targets(case, outlooks[case])]
    chances = [row for case in drawn for row in _chances(case, outlooks[case])]
    shuffled = [_shuffled(case, found) for case, found in outlooks.items() if case.draw.shuffled]
    return {
        "headline": _errors(headline, ["model"]),
        "with_pool": _errors(with_pool[is_usual | is_chosen], ["forecast_from", "model"]),
        "by_pilot": _errors(points, ["model", "pilot", "multiple"]),
        "by_kind": _errors(usual, ["kind"]),
        "band": _errors(usual, ["model"]),
        "targets": _hits(pd.DataFrame(targets)),
        "chances": _calibration(pd.DataFrame(chances)),
        "shuffled": _highest(pd.DataFrame(shuffled)),
        "points": headline.drop(columns=["forecast_from", "multiple", "pilot_error"]),
    }


def _start(case: Case) -> str:
    return _CHOSEN if case.pilot.chosen else _WITH_POOL if case.today else _ALONE


def _points(case: Case, found: Outlook) -> pd.DataFrame:
    """At twice the pilot and on. The power law has only the pilot's random labels to go by."""
    labels = case.labels[1:]
    f1 = found.f1_at(labels)
    now = case.true_f1[0] if case.today else case.truth.f1_at(case.pilot.labels).value
    return pd.DataFrame(
        {
            "corpus": case.corpus,
            "kind": case.kind,
            "model": case.run.key.model,
            "forecast_from": _start(case),
            "pilot": case.start,
            "multiple": labels // case.start,
            "true_f1": case.true_f1[1:],
            "expected_f1": f1.value,
            "expected_f1_low": f1.low,
            "expected_f1_high": f1.high,
            "power_law_f1": power_law(case.run, labels),
            "pilot_f1": case.pilot.f1,
            "pilot_error": abs(case.pilot.f1 - now),
        }
    )


def _errors(points: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    truth = points["true_f1"]
    groups = points.assign(
        error=(points["expected_f1"] - truth).abs(),
        power_law_error=(points["power_law_f1"] - truth).abs(),
        last_value_error=(points["pilot_f1"] - truth).abs(),
        in_band=truth.between(points["expected_f1_low"], points["expected_f1_high"]),
        band_width=points["expected_f1_high"] - points["expected_f1_low"],
    ).groupby(keys)
    errors = ["error", "power_law_error", "last_value_error", "pilot_error"]
    means = groups[[*errors, "in_band", "band_width"]].mean()
    return means.assign(
        error_ratio=means["error"] / means["power_law_error"],
        tested_corpora=groups["corpus"].nunique(),
        cases=groups.size(),
    ).reset_index()


def _targets(case: Case, found: Outlook) -> Iterator[dict[str, Any]]:
    """Each target in steps of 0.01 that the corpus reaches between 2 and 8 times the pilot."""
    first, last = case.truth.f1_at([case.start, 2 * USUAL_MULTIPLE * case.start]).value
    for target in _TARGETS[(first <= _TARGETS) & (last >= _TARGETS)]:
        truth = case.truth.labels_for(target).value
        if 2 * case.start <= truth <= USUAL_MULTIPLE * case.start:
            labels = found.labels_for(target)
            yield {
                "forecast_from": _start(case),
                "model": case.run.key.model,
                "within_twice": truth / 2 <= labels.value <= 2 * truth,
                "in_range": labels.low <= truth and not labels.high < truth,
                "open_range": np.isnan(labels.high),
                "called_unlikely": found.chance_of(target, found.labels[-1]) < UNLIKELY_BELOW,
            }


def _hits(targets: pd.DataFrame) -> pd.DataFrame:
    if targets.empty:
        return targets
    groups = targets.groupby(["forecast_from", "model"])
    return groups.mean().assign(cases=groups.size()).reset_index()


def _chances(case: Case, found: Outlook) -> Iterator[tuple[float, bool]]:
    """Of each target over today's F1, if the corpus goes on to where the forecast ends."""
    if REACH * case.start <= case.truth.pool:
        end, lead = found.labels[-1], _TARGETS - case.pilot.f1
        reached = case.truth.f1_at(end).value
        for target in _TARGETS[(lead > 0) & (lead <= _FURTHEST_TARGET)]:
            yield found.chance_of(target, end), reached >= target


def _calibration(chances: pd.DataFrame) -> pd.DataFrame:
    if chances.empty:
        return chances
    chances.columns = pd.Index(["stated_chance", "share_reached"])
    groups = chances.groupby(np.digitize(chances["stated_chance"], _CHANCES))
    return groups.mean().assign(cases=groups.size()).reset_index(drop=True)


def _shuffled(case: Case, found: Outlook) -> dict[str, Any]:
    over_chance = found.f1.value[-1] - scores.chance(case.run)
    return {"model": case.run.key.model, "over_chance": over_chance}


def _highest(shuffled: pd.DataFrame) -> pd.DataFrame:
    if shuffled.empty:
        return shuffled
    groups = shuffled.groupby("model")["over_chance"]
    return groups.agg(over_chance="mean", most_over_chance="max", cases="size").reset_index()
