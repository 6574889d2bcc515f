import numpy as np
import pytest
from scipy.special import softmax

from textgauge.bench.task.check.noise import Choices, fit_noise


@pytest.mark.parametrize(("classes", "rate"), [(2, 0.05), (5, 0.0), (5, 0.05), (5, 0.3)])
def test_labels_made_by_the_model_give_back_its_rate_and_chances(classes, rate):
    rng, rows = np.random.default_rng(0), 8000
    scores = rng.normal(size=(2, rows, classes)).astype(np.float32)  # the second model is useless
    logits = 5 * scores[0]
    truth = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    slipped = rng.random(rows) < rate
    labels = (truth + slipped * rng.integers(1, classes, rows)) % classes
    outcomes = ((labels[:, None] + np.arange(classes)) % classes).astype(np.int32)
    ones = np.ones(classes, np.float32)
    own_first = np.take_along_axis(scores, outcomes[None], 2)
    fit = fit_noise(Choices(outcomes, own_first, ones, ones / classes, ones, classes - 1))
    assert fit.rate == pytest.approx(rate, abs=0.015)
    assert fit.slips.sum() == pytest.approx(slipped.sum(), abs=0.015 * rows)
    expected = np.take_along_axis(softmax(logits, axis=1), outcomes, 1)
    assert np.abs(fit.chances - expected).mean() < 0.02
