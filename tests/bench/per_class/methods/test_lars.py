import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from tests.bench.per_class.trials import dense, run, trial_of
from tests.synthetic import as_corpus, topic_frame
from textgauge.bench.per_class.lars import lars_order
from textgauge.bench.per_class.splits import training_gains


def scikit_learn_entries(x, y, count):
    """The step of a fine grid at which each of the first features enters."""
    first = 1 / (2 * np.abs(x.T @ (y - y.mean())).max())
    x = x - x.mean(axis=0)  # the same path, since the bias is free, and liblinear converges
    entries = {}
    for step in range(1, 2000):
        # A large constant feature makes liblinear's penalty on the bias negligible.
        model = LinearSVC(penalty="l1", C=first * 1.01**step, intercept_scaling=30, tol=1e-6)
        model.set_params(max_iter=10**4, random_state=0).fit(x, y)
        for feature in np.flatnonzero(model.coef_[0]):
            entries.setdefault(feature, step)
        if len(entries) >= count:
            return entries
    raise AssertionError("the path ended early")


@pytest.mark.parametrize("seed", [0, *(pytest.param(k, marks=pytest.mark.slow) for k in (1, 2, 3))])
def test_order_agrees_with_scikit_learns_l1_path(seed):
    trial = trial_of(documents=150, vocabulary=150, seed=seed)
    x, y = dense(trial)[trial.split.pool], trial.y[trial.split.pool]
    entries = scikit_learn_entries(x, y, 24)
    steps = [entries[f] for f in lars_order(sparse.csr_array(x, dtype=np.float32), y)[0][:16]]
    # Only features that enter within 3% of the same penalty may trade places.
    assert np.abs(np.array(steps) - sorted(entries.values())[:16]).max() <= 3
    assert steps[-1] - steps[0] > 30


def test_an_exact_copy_is_passed_over_but_information_gain_takes_it_twice():
    frame = topic_frame(signal=0.1)
    marked = (frame["label"] == "class0") & (frame.index % 4 > 0)
    frame.loc[marked, "text"] += " hong kong"
    trial = trial_of(as_corpus(frame))
    words, pool = np.array(trial.dataset.vocabulary), trial.split.pool
    assert list(words[training_gains(trial.split).order[:2]]) == ["hong", "kong"]
    order = list(words[lars_order(trial.dataset.x.to_scipy()[pool], trial.y[pool])[0]])
    assert order[0] == "hong"
    assert order.index("kong") > 0.9 * len(order)
    assert run("svm-lars", trial).curves["svm-lars"].max_f1[0] > 0.7
