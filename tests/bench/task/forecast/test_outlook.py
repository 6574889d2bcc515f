from dataclasses import replace

import numpy as np
import pytest

from tests.bench.task.forecast.made_up import made_up_run, rising, scored_run, today_at
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import scores
from textgauge.bench.task.forecast.model import shipped_forecaster
from textgauge.bench.task.forecast.outlook import Outlook, expected_f1, outlook, outlook_from_today
from textgauge.bench.task.forecast.pilot import Pilot
from textgauge.bench.task.models import MODELS
from textgauge.bench.task.results import ACTIVE, RANDOM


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
    assert 15 < found.labels[-1] / run.documents < 17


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


@pytest.mark.parametrize("seed", range(5))
def test_the_chance_falls_with_the_target_and_agrees_with_the_band(seed):
    found = outlook([random_run(seed)])
    end = found.labels[-1]
    chances = [found.chance_of(target, end) for target in np.arange(1, 101) / 100]
    assert np.all(np.diff(chances) <= 1e-9) and chances[0] > 0.95 and chances[-1] == 0
    value, low, _ = found.f1_at(end)
    assert [found.chance_of(f1, end) for f1 in (value, low)] == pytest.approx([0.5, 0.9])


def test_labelling_stops_only_when_luck_cannot_account_for_much():
    rough, fine = (outlook_from_today([today_at(0.8, error=error)]) for error in (0.04, 0.005))
    assert [rough.has_reached(target) for target in (0.75, 0.79, 0.81)] == [True, False, False]
    assert [fine.has_reached(target) for target in (0.79, 0.8, 0.81)] == [True, True, False]


def test_a_forecast_from_today_starts_there_and_not_at_the_curves_end():
    found = outlook_from_today([today_at(0.85)], [made_up_run(rising(0.7), 400)])
    assert (found.pool, found.now.value) == (400, pytest.approx(0.85))
    assert found.f1_at(360).value < 0.75 and 0.85 <= found.f1_at(430).value < 0.86
    assert np.isnan(found.labels_for(1).value) and found.labels_for(0.8).value > 360


def test_chosen_labels_gain_most_on_an_easy_task_and_until_the_pool_runs_out():
    def gain(today, labels):
        active, random = (outlook_from_today([today], (), how) for how in (ACTIVE, RANDOM))
        return active.f1_at(labels).value - random.f1_at(labels).value

    easy, hard = (Pilot.of_today(today_at(f1)) for f1 in (0.9, 0.45))
    assert (
        shipped_forecaster().worth.of(easy).value > 1.5 > shipped_forecaster().worth.of(hard).value
    )
    assert gain(today_at(0.9, pool_size=1000), 800) > 0.003
    assert gain(today_at(0.9, pool_size=1000), 2048) == pytest.approx(0)


def test_a_few_stray_labels_do_not_move_the_forecast():
    run = made_up_run(rising(), 500)
    plain, strays = (outlook([replace(run, left_out=names)]) for names in ((), tuple("uvwxyz")))
    assert strays.f1_at(4000).value == pytest.approx(plain.f1_at(4000).value, abs=0.001)
