import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit, softmax

from textgauge.bench.task import held_out
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.labelling.calibration import Calibration
from textgauge.bench.task.models.protocol import Classifier


def drawn(documents, classes, multi_label, slips=0.0, seed=0):
    """Scores, the true probabilities, and labels that were drawn from them."""
    random = np.random.default_rng(seed)
    scores = random.normal(-0.3, 0.6, (documents, classes)).astype(np.float32)
    logits = 4 * scores.astype(float) + np.linspace(-0.5, 0.5, classes)
    if multi_label:
        truth = expit(logits - 1)
        return scores, truth, random.random(truth.shape) < truth
    truth = (1 - slips) * softmax(logits, axis=1) + slips / classes
    return scores, truth, random.multinomial(1, truth).astype(bool)


def fitted(scores, labels, multi_label):
    labels = sparse.csr_array(labels)
    found = HeldOutScores.of(labels, np.arange(len(scores)), scores, scores > 0)
    return Calibration.fit(Classifier(None, labels.shape[1], multi_label, True), found, labels)


@pytest.mark.parametrize(
    ("classes", "multi_label", "slips"), [(2, False, 0), (6, False, 0.15), (5, True, 0)]
)
def test_it_finds_the_probabilities_that_made_the_labels(classes, multi_label, slips):
    scores, truth, labels = drawn(4000, classes, multi_label, slips)
    found = fitted(scores, labels, multi_label).probabilities(scores)
    assert np.abs(found - truth).mean() < 0.012
    assert multi_label or np.allclose(found.sum(axis=1), 1)


def test_a_sample_of_many_classes_stands_for_all(monkeypatch):
    monkeypatch.setattr(held_out, "_CELLS", 24 * 3000)
    scores, truth, labels = drawn(3000, 60, multi_label=False)
    found = fitted(scores, labels, False).probabilities(scores)
    assert found.max(axis=1).mean() == pytest.approx(truth.max(axis=1).mean(), abs=0.03)


def test_scores_that_say_nothing_give_the_classes_shares():
    scores = drawn(2000, 2, multi_label=False)[0]
    labels = np.eye(2, dtype=bool)[(np.arange(2000) % 5 == 0).astype(int)]
    assert np.allclose(fitted(scores, labels, False).probabilities(scores), [0.8, 0.2], atol=0.05)


def test_only_a_pool_with_wider_margins_sharpens_it():
    scores, _, labels = drawn(2000, 2, multi_label=False)
    near = np.ptp(scores, axis=1) < 0.5
    chosen, at_random = fitted(scores[near], labels[near], False), fitted(scores, labels, False)
    assert chosen.for_pool(scores).slope > 1.5 * chosen.slope
    assert at_random.for_pool(scores).slope == pytest.approx(at_random.slope)
    assert at_random.for_pool(scores[near]).slope == at_random.slope
    assert chosen.for_pool(scores[:0]).slope == chosen.slope
