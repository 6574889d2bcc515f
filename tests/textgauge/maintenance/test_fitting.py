import json
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest

from tests.bench.task.forecast.made_up import made_up_run, rising, today_at
from tests.synthetic import as_corpus, topic_frame
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.model import Forecaster, shipped_numbers
from textgauge.bench.task.forecast.outlook import measured_outlook
from textgauge.maintenance.forecast.backtest import backtest
from textgauge.maintenance.forecast.drawing import Draw, Population
from textgauge.maintenance.forecast.fitting import Case, fit
from textgauge.maintenance.forecast.power_law import power_law


@pytest.fixture(scope="module")
def cases():
    rng, cases = np.random.default_rng(0), []
    for corpus in range(12):
        law = rising(rng.uniform(0.6, 0.98), 2 ** rng.uniform(5, 8))
        truth = measured_outlook([made_up_run(law, 10_000, seed=corpus)])
        chosen = made_up_run(lambda labels, law=law: law(2 * labels), 10_000, seed=corpus)
        for draw in (Draw(size, number) for size in (250, 500) for number in range(2)):
            run = made_up_run(law, draw.documents, seed=len(cases) + 100)
            case = Case(f"c{corpus}", f"f{corpus // 2}", "few", draw, run, truth)
            case = replace(case, active=measured_outlook([chosen]))
            today = today_at(law(draw.documents) + rng.normal(0, 0.01))
            cases += [case, replace(case, today=replace(today, labels=draw.documents))]
    return cases


@pytest.fixture(scope="module")
def tested(cases):
    return backtest(cases)


def test_the_fit_learns_how_curves_of_other_corpora_go_on(tested):
    [row] = tested["headline"].to_dict("records")
    assert row["error"] < row["last_value_error"] / 2
    assert 0.65 < tested["band"]["in_band"].item() < 0.95
    assert (row["tested_corpora"], row["cases"]) == (12, 48)
    [pooled] = tested["with_pool"].to_dict("records")
    assert pooled["error"] < pooled["last_value_error"] / 2


def test_the_fit_learns_what_a_chosen_label_is_worth(cases):
    worth = fit(cases).worth
    assert np.median([worth.of(case.pilot).value for case in cases]) == pytest.approx(2.2, abs=0.5)


@pytest.mark.slow
def test_a_corpus_is_forecast_without_its_own_truth_or_its_relatives(cases, tested):
    flat = measured_outlook([made_up_run(lambda _: 0.3, 10_000)])
    changed = backtest([replace(c, truth=flat) if c.family == "f0" else c for c in cases])
    before, after = (
        tables["points"].set_index("corpus").filter(like="expected") for tables in (tested, changed)
    )
    pd.testing.assert_frame_equal(before.loc[["c0", "c1"]], after.loc[["c0", "c1"]])
    assert not np.allclose(before.loc["c2"], after.loc["c2"])


def test_a_forecaster_is_plain_numbers(cases):
    fitted = fit(cases)
    assert Forecaster.from_numbers(json.loads(json.dumps(asdict(fitted)))) == fitted


def test_the_shipped_forecast_was_fitted_to_this_learner_and_these_traits(cases):
    shipped = shipped_numbers()
    assert shipped["version"] == TASK_VERSION, "Run textgauge refit."
    for start, case in zip(("from_curve", "from_today"), cases, strict=False):
        assert list(shipped["forecaster"][start]["rise"]["traits"]) == list(case.pilot.traits)


def test_the_baseline_finds_a_true_power_law():
    def law(labels):
        return 0.9 - 1.5 * labels**-0.4

    run = made_up_run(law, 20_000)
    labels = np.array([50_000, 200_000])
    assert power_law(run, labels) == pytest.approx(law(labels), abs=0.01)


@pytest.mark.slow
def test_a_pilot_is_the_same_in_any_order_of_rows_and_can_be_shuffled():
    frame = topic_frame(400, 3, signal=0.3)
    one, other = (Population(as_corpus(f)).curve(Draw(120, 0)) for f in (frame, frame[::-1]))
    assert one.documents == 120
    np.testing.assert_array_equal(one.true_positives, other.true_positives)
    shuffled = Population(as_corpus(frame)).curve(Draw(120, 0, shuffled=True))
    assert scores.macro_f1(shuffled).value[-1] < 0.5 < 0.8 < scores.macro_f1(one).value[-1]
