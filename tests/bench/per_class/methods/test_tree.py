import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

from textgauge.bench.per_class.learners.batches import ask_in_batches
from textgauge.bench.per_class.learners.tree import SortedValues, Tree


def tree_on(x, y, seed=0):
    values = SortedValues.of(sparse.csr_array(np.array(x, np.float32)))
    return Tree(values, np.array(y, np.int8), np.random.default_rng(seed))


def test_confidence_matches_a_case_worked_on_paper():
    # The word parts 3 positives and 1 negative from 5 negatives, and nothing parts those four.
    # (3 + 0.5) / (4 + 1) = 0.7, and (0 + 0.5) / (5 + 1) = 1/12. The threshold is 0.4.
    x = [[0.8]] * 4 + [[0]] * 5 + [[0.41], [0.39]]
    tree = tree_on(x, [1, 1, 1, -1, -1, -1, -1, -1, -1, 1, 1])
    tree.learn(np.arange(9))
    assert tree.score(np.array([0, 4, 9, 10])) + 0.5 == pytest.approx([0.7, 1 / 12, 0.7, 1 / 12])


def test_it_asks_for_the_leaf_nearest_one_half_with_ties_at_random():
    x, y = [[1]] + [[0]] * 3 + [[1]] * 5 + [[0]] * 5, [1] + [-1] * 13
    asked = set()
    for seed in range(20):
        tree = tree_on(x, y)
        tree.learn(np.arange(4))
        asked.update(*ask_in_batches(tree, np.arange(4, 14), [1], np.random.default_rng(seed)))
    assert asked == {4, 5, 6, 7, 8}  # 0.75 is nearer than 0.125


def scikit_learn_scores(x, y, train, seed):
    model = DecisionTreeClassifier(criterion="entropy", random_state=seed).fit(x[train], y[train])
    totals = model.tree_.n_node_samples
    estimates = (model.tree_.value[:, 0, 1] * totals + 0.5) / (totals + 1)
    return tuple(np.round(estimates[model.apply(x)] - 0.5, 4))


@pytest.mark.parametrize("bar", [0, 1.5], ids=["even", "rare"])
@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize("levels", [3, 50])
def test_it_grows_scikit_learns_tree_and_scores_unseen_documents_alike(levels, signed, bar):
    """Ties between splits are broken at random on both sides, so several draws are compared."""
    compared = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        x = rng.integers(-levels * signed, levels + 1, (90, 3)) * (rng.random((90, 3)) < 0.6) / 64
        merit = np.abs(x) @ [3, -2, 1] + rng.normal(0, levels / 150, 90)
        y = np.where(merit > bar * merit.std(), 1, -1)
        train, everyone = np.arange(70), np.arange(90)
        x[70:] += rng.random((20, 3)) / 640 * (x[70:] != 0)  # off the thresholds themselves
        theirs = scikit_learn_scores(x, y, train, 0)
        if all(scikit_learn_scores(x, y, train, state) == theirs for state in range(1, 8)):
            ours = set()
            for state in range(8):
                tree = tree_on(x, y, state)
                tree.learn(train)
                ours.add(tuple(np.round(tree.score(everyone).astype(float), 4)))
            compared += 1
            assert theirs in ours
    assert compared >= 5
