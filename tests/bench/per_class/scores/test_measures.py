"""The measures, on curves small enough to work on paper and against a plain loop."""

import math

import numpy as np
import pytest

from textgauge.bench.per_class.scores.complexity import at_doublings, complexity
from textgauge.bench.per_class.scores.gain import early_profile, verdict
from textgauge.bench.per_class.scores.goal import goal
from textgauge.bench.per_class.scores.shares import shares
from textgauge.bench.statistics.f1 import macro_f1, micro_f1
from textgauge.bench.statistics.grid import align
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.statistics.ranks import ranks


def measure(problems, threshold=0.95, chance=None, instances=False):
    """`problems` lists for each problem its splits, as (sizes, MaxF1, ceiling)."""
    sizes, values, ceiling = zip(*(split for problem in problems for split in problem), strict=True)
    splits = Groups(np.repeat(np.arange(len(problems)), [len(p) for p in problems]))
    lengths = np.array([len(row) for row in sizes])
    grid = align(splits, np.concatenate(sizes), np.cumsum(lengths) - lengths, lengths)
    doublings, rows = at_doublings(splits, grid.sizes, np.concatenate(values)[grid.places])
    floor = None if chance is None else np.full(len(rows), chance)
    pool = grid.sizes[:, -1] if instances else None
    return complexity(doublings, shares(splits, rows, np.array(ceiling), floor), threshold, pool)


def values(found):
    return [estimate.value[0] for estimate in found[:4]]


def test_a_curve_worked_on_paper():
    found = measure([[([2, 4, 8, 16, 32, 40], [0.2, 0.4, 0.72, 0.8, 0.88, 0.8], 0.8)]])
    # Shares 0.25, 0.5, 0.9, 1 and 1.1 cut to 1; 0.95 lies halfway from 8 to 16.
    assert values(found) == pytest.approx([8 * 2**0.5, 0.27, 4, 1.08])
    assert not found.at_least[0]
    assert np.isnan(found.needed.low[0])


def test_another_threshold_moves_the_crossing_and_not_the_profile():
    curve = [[([2, 4, 8, 16], [0.25, 0.5, 0.9, 1], 1)]]
    assert values(measure(curve, 0.5))[:3] == pytest.approx([4, 0.3375, 2])
    assert values(measure(curve, 1))[:3] == pytest.approx([16, 0.3375, 4])


def test_splits_are_averaged_before_anything_else():
    sizes = [2, 4, 8]
    found = measure([[(sizes, [1, 1, 1], 1), (sizes, [0.2, 0.52, 0.6], 0.6)]])
    assert values(found)[:3] == pytest.approx([4, 0.1, 2])


def test_a_curve_that_never_crosses_is_a_lower_bound():
    found = measure([[([2, 4, 8, 12], [0.1, 0.2, 0.3, 0.4], 1)]])
    assert values(found)[:3] == pytest.approx([12, 0.8, math.log2(12)])
    assert found.at_least[0]


@pytest.mark.parametrize(("instances", "rising"), [(True, True), (False, False)])
def test_crossing_late_is_a_lower_bound_for_labels_only(instances, rising):
    found = measure([[([2, 4, 8, 12], [0.1, 0.2, 0.9, 1], 1)]], instances=instances)
    assert found.needed.value[0] == pytest.approx(math.sqrt(8 * 12))
    assert found.size.value[0] == pytest.approx(math.log2(12))
    assert found.at_least[0] == rising


def test_a_curve_that_levels_off_near_its_goal_is_no_lower_bound():
    sizes = [2, 4, 8, 16, 32, 64, 128]
    found = measure(
        [[(sizes, [0.5, *[level] * 5, 1], 1) for level in (0.9, 0.92, 0.94, 0.96, 0.98)]]
    )
    assert found.needed.value[0] > 64 and found.needed.low[0] < 4
    assert not found.at_least[0]


def test_pools_on_both_sides_of_a_doubling_join_at_their_mean():
    short, long = ([2, 4, 7], [0.1, 0.2, 0.6], 1), ([2, 4, 8, 11], [0.1, 0.2, 0.0, 0.8], 1)
    found = measure([[short, long]])
    at_8 = 0.2 + 0.5 * math.log(8 / 4) / math.log(9 / 4)
    assert values(found)[:2] == pytest.approx([9, 1 - (0.1 + 0.2 + at_8) / 3])


def test_a_vocabulary_of_one_word():
    assert values(measure([[([1], [0.9], 0.9)]])) == [1, 0, 0, 0]


def test_chance_correction():
    curve = [[([2, 4, 8], [0.5, 0.8, 1], 1)]]
    assert measure(curve, chance=0.6).profile.value[0] == pytest.approx(0.5)
    undefined = measure(curve, chance=0.96)
    assert np.isnan(values(undefined)).all()
    assert not undefined.at_least[0]


def plain_loop(problem, threshold):
    sizes = problem[0][0]
    mean = np.mean([split[1] for split in problem], axis=0)
    ceiling, steps = np.mean([split[2] for split in problem]), int(math.log2(sizes[-1]))
    r = [min(1, np.interp(t, np.log2(sizes), mean) / ceiling) for t in range(1, steps + 1)]
    n = next((t for t, share in enumerate(r, 1) if share >= threshold), math.log2(sizes[-1]))
    return 1 - np.mean(r), n, (1 - np.mean(r)) * n


@pytest.mark.parametrize("seed", range(5))
def test_many_problems_at_once_agree_with_a_plain_loop(seed):
    rng, problems = np.random.default_rng(seed), []
    for _ in range(40):
        sizes = np.unique([2, *rng.integers(3, rng.integers(5, 3000), rng.integers(1, 30))])
        curves = np.sort(rng.random((rng.integers(1, 8), len(sizes)))) ** 0.3
        problems.append([(sizes, curve, rng.uniform(0.8, 1)) for curve in curves])
    found = measure(problems, 0.9)
    expected = [plain_loop(problem, 0.9) for problem in problems]
    np.testing.assert_allclose(np.transpose([e.value for e in found[1:4]]), expected, atol=1e-12)
    for estimate in found[:4]:
        assert not (estimate.low > estimate.value + 1e-9).any()
        assert not (estimate.high < estimate.value - 1e-9).any()


def test_micro_and_macro_f1():
    categories, hits, errors = Groups(np.zeros(2)), np.array([9, 0]), np.array([2, 1])
    assert micro_f1(categories, hits, errors) == pytest.approx([18 / 21])
    assert macro_f1(categories, hits, errors) == pytest.approx([0.45])


def test_the_early_profile_counts_each_doubling_once():
    sizes = np.array([[2, 4, 8, 12, 16, 32, 42], [2, 4, 8, 12, 16, 16, 16]])
    f1 = np.tile([0.1, 0.2, 0.3, 1, 0.4, 0.5, 1], (2, 1))
    assert early_profile(sizes, f1, np.array([0.6, 0.5])) == pytest.approx([0.5, 0.5])


def test_a_verdict_needs_both_size_and_certainty():
    cases = {
        (0.05, 0.01, 0.09): "helps",
        (-0.05, -0.09, -0.01): "hurts",
        (0.05, -0.01, 0.11): "no clear effect",
        (0.01, 0.005, 0.015): "no clear effect",
        (0.5, np.nan, np.nan): None,
    }
    assert list(verdict(Estimate(*np.transpose(list(cases))))) == list(cases.values())


def test_a_rank_follows_the_score_and_its_range_the_intervals():
    scores = [(10, 8, 12), (11, 9, 15), (14, 5, 16), (30, np.nan, np.nan), (30, 30, 30)]
    found = ranks(Estimate(*np.transpose(scores)))
    assert np.transpose(found).tolist() == [[1, 1, 3], [2, 1, 3], [3, 1, 3], [4, 4, 5], [4, 4, 5]]


def test_the_goal_is_the_threshold_unless_guessing_comes_near_it():
    ceiling, chance = np.array([0.9, 0.9, 0.77]), np.array([0.1, 0.67, 0.67])
    assert goal(0.95, ceiling, chance) == pytest.approx(0.95)
    assert goal(0.8, ceiling, chance) * ceiling == pytest.approx([0.72, 0.77, 0.72])
