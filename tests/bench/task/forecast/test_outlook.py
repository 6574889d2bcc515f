from dataclasses import replace

import numpy as np
import pytest

from tests.bench.task.forecast.made_up import made_up_run, rising, scored_run
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.outlook import Outlook, expected_f1, outlook
from textgauge.bench.task.forecast.saving import active_saving
from textgauge.bench.task.models import MODELS
from textgauge.bench.task.results import ACTIVE


def random_run(seed):
    rng = np.random.default_rng(seed)
    law = rising(rng.uniform(0.25, 1), 2 ** rng.uniform(2, 11))
    documents = int(2 ** rng.uniform(6.7, 15))
    return made_up_run(law, documents, rng.integers(2, 30), seed=seed, model=[*MODELS][seed % 3])


@pytest.mark.parametrize("seed", range(10))
def test_the_forecast_joins_the_curve_rises_and_stays_in_its_band(seed):
    run = random_run(seed)
    found, last = outlook([run]), scores.macro_f1(run).value[-1]
    value, low, high = (edge[found.labels > found.pool] for edge in found.f1)
    assert expected_f1([run], np.array([found.pool + 1])).value == pytest.approx(last, abs=0.002)
    assert np.all(np.diff(value, prepend=last) >= 0)
    assert np.all((low >= 0) & (low <= value) & (value <= high) & (high <= 1) & (low < high))
    assert 16 <= found.labels[-1] / run.documents < 17


@pytest.mark.parametrize("seed", range(10))
def test_a_higher_target_never_needs_fewer_labels(seed):
    found = outlook([random_run(seed)])
    needed = np.nan_to_num([found.labels_for(t) for t in np.arange(1, 101) / 100], nan=1e12)
    assert np.all(np.diff(needed, axis=0) >= -1e-6)
    value, low, high = needed.T
    assert np.all((low <= value + 1e-6) & (value <= high + 1e-6))


def test_one_lucky_point_does_not_reach_the_target():
    f1 = np.array([0.5, 0.86, 0.8, 0.9])
    found = Outlook(np.array([16.0, 32, 64, 256]), Estimate(f1, f1 - 0.1, f1 + 0.02), 256)
    value, low, high = found.labels_for(0.85)
    assert (value, np.isnan(high)) == (pytest.approx(128), True)
    assert 64 < low < 128
    assert np.isnan(found.labels_for(0.91).value)


@pytest.mark.slow
def test_a_curve_that_is_still_rising_is_forecast_to_go_on():
    found = outlook([scored_run(250, 4, signal=0.1)])
    later = scores.macro_f1(scored_run(2200, 4, signal=0.1))
    now, then = found.f1_at([found.pool, 1980]).value
    assert abs(then - later.value[-1]) < abs(now - later.value[-1]) / 1.5


@pytest.mark.parametrize(("classes", "seed"), [(2, 0), (2, 1), (3, 2), (12, 3)])
def test_labels_that_say_nothing_are_not_forecast_to_become_learnable(classes, seed):
    run = scored_run(200, classes, signal=0, seed=seed)
    assert outlook([run]).f1.value[-1] < scores.chance(run) + 0.1


def test_a_pilot_under_100_documents_has_no_forecast():
    assert not outlook([made_up_run(rising(), 99)]).has_forecast
    assert outlook([made_up_run(rising(), 100)]).labels[-1] >= scores.DIFFICULTY_LABELS
    assert outlook([replace(made_up_run(rising(), 98), left_out=("x", "y"))]).has_forecast


def test_groups_are_forecast_each_and_averaged():
    small, large = made_up_run(rising(0.7), 300), made_up_run(rising(0.95), 3000)
    labels = np.array([1000])
    measured = scores.macro_f1(large).value[large.sizes == 1000]
    mean = (expected_f1([small], labels).value + measured) / 2
    assert expected_f1([small, large], labels).value == pytest.approx(mean)
    found = outlook([small, large])
    assert np.all(np.diff(found.f1.value[found.labels >= found.pool]) >= 0)


@pytest.mark.parametrize("worth", [1, 2, 3])
def test_the_saving_is_the_factor_between_the_two_curves(worth):
    law = rising(half=600)
    random = made_up_run(law, 5000)
    active = made_up_run(lambda labels: law(worth * labels), 5000, seed=1, selection=ACTIVE)
    saving = active_saving([random], [active], outlook([random]))
    assert saving.labels == (512, 2048)
    assert saving.factor.low < worth < saving.factor.high < 1.8 * worth
    assert (saving.factor.low > 1) == (worth > 1)


def test_there_is_no_saving_to_measure_without_a_choice_or_an_active_curve():
    tiny = made_up_run(rising(), 60)
    assert active_saving([tiny], [tiny], outlook([tiny])) is None
    assert active_saving([tiny], [], outlook([tiny])) is None
