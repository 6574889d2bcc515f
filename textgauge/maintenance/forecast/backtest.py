"""The forecast against the truth, with each corpus and its relatives left out of the fit."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook, outlook
from textgauge.maintenance.forecast.fitting import Case, fit, without_families
from textgauge.maintenance.forecast.power_law import power_law

USUAL_PILOTS = (250, 500, 1000)  # documents; the headline figures are over these
USUAL_MULTIPLE = 8

_TARGETS = np.arange(1, 101) / 100


def backtest(cases: Sequence[Case]) -> dict[str, pd.DataFrame]:
    """The tables that docs/forecast.md describes, by name."""
    outlooks: dict[Case, Outlook] = {}
    for others, left_out in without_families(cases):
        forecaster = fit(others)
        outlooks |= {case: outlook([case.run], forecaster) for case in left_out}
    real = [case for case in cases if not case.draw.shuffled]
    points = pd.concat([_points(case, outlooks[case]) for case in real], ignore_index=True)
    usual = points[points["pilot"].isin(USUAL_PILOTS)]
    headline = usual[usual["multiple"] == USUAL_MULTIPLE]
    targets = [row for case in real for row in _targets(case, outlooks[case])]
    shuffled = [_shuffled(case, outlooks[case]) for case in cases if case.draw.shuffled]
    return {
        "headline": _errors(headline, ["model"]),
        "by_pilot": _errors(points, ["model", "pilot", "multiple"]),
        "by_kind": _errors(usual, ["kind"]),
        "band": _errors(usual, ["model"]),
        "targets": _hits(pd.DataFrame(targets)),
        "shuffled": _highest(pd.DataFrame(shuffled)),
        "points": headline.drop(columns=["multiple", "pilot_error"]),
    }


def _points(case: Case, found: Outlook) -> pd.DataFrame:
    """At twice the pilot and on."""
    labels = case.labels[1:]
    f1 = found.f1_at(labels)
    return pd.DataFrame(
        {
            "corpus": case.corpus,
            "kind": case.kind,
            "model": case.run.key.model,
            "pilot": case.draw.documents,
            "multiple": labels // case.draw.documents,
            "true_f1": case.true_f1[1:],
            "expected_f1": f1.value,
            "expected_f1_low": f1.low,
            "expected_f1_high": f1.high,
            "power_law_f1": power_law(case.run, labels),
            "pilot_f1": case.pilot.f1,
            "pilot_error": abs(case.pilot.f1 - case.truth.f1_at(case.pilot.pool).value),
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
    if (documents := case.draw.documents) not in USUAL_PILOTS:
        return
    first, last = case.truth.f1_at([documents, 2 * USUAL_MULTIPLE * documents]).value
    for target in _TARGETS[(first <= _TARGETS) & (last >= _TARGETS)]:
        truth = case.truth.labels_for(target).value
        if 2 * documents <= truth <= USUAL_MULTIPLE * documents:
            labels = found.labels_for(target)
            yield {
                "model": case.run.key.model,
                "within_twice": truth / 2 <= labels.value <= 2 * truth,
                "in_range": labels.low <= truth and not labels.high < truth,
                "open_range": np.isnan(labels.high),
                "called_unlikely": np.isnan(labels.value),
            }


def _hits(targets: pd.DataFrame) -> pd.DataFrame:
    if targets.empty:
        return targets
    groups = targets.groupby("model")
    return groups.mean().assign(cases=groups.size()).reset_index()


def _shuffled(case: Case, found: Outlook) -> dict[str, Any]:
    over_chance = found.f1.value[-1] - scores.chance(case.run)
    return {"model": case.run.key.model, "over_chance": over_chance}


def _highest(shuffled: pd.DataFrame) -> pd.DataFrame:
    if shuffled.empty:
        return shuffled
    groups = shuffled.groupby("model")["over_chance"]
    return groups.agg(over_chance="mean", most_over_chance="max", cases="size").reset_index()
