import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.naive_bayes import MultinomialNB

from textgauge.bench.representations.fragments import weigh_fragments
from textgauge.bench.task.check import leave_one_out

RNG = np.random.default_rng(0)
CLASSES = np.arange(40) % 3
ONE_HOT = np.eye(3, dtype=np.float32)[CLASSES]
ALONE = np.arange(40)
WITH_NEAR_COPIES = np.where(ALONE < 30, ALONE, ALONE % 6)  # each of the same class as its leader


def learnt_without(text, leaders):
    return (leaders == ALONE) & (leaders != leaders[text])


@pytest.mark.parametrize("leaders", [ALONE, WITH_NEAR_COPIES])
def test_naive_bayes_equals_scikit_learn_fitted_without_each_text(leaders):
    x = sparse.random_array((40, 25), density=0.3, rng=RNG, dtype=np.float32).tocsr()
    found = leave_one_out.naive_bayes(x, leaders, against_the_rest=False)(ONE_HOT)
    for text in range(40):
        others = learnt_without(text, leaders)
        model = MultinomialNB(alpha=leave_one_out.SMOOTHING).fit(x[others], CLASSES[others])
        expected = (x[[text]] @ model.feature_log_prob_.T)[0]
        assert found[text] - found[text, 0] == pytest.approx(expected - expected[0], abs=1e-4)


@pytest.mark.parametrize("leaders", [ALONE, WITH_NEAR_COPIES])
def test_kernel_ridge_equals_scikit_learn_fitted_without_each_text(leaders):
    vectors = (RNG.normal(size=(40, 8)) + 2 * ONE_HOT @ RNG.normal(size=(3, 8))).astype(np.float32)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    found = leave_one_out.kernel_ridge(vectors, leaders)(ONE_HOT)
    model = KernelRidge(leave_one_out.RIDGE, kernel="rbf", gamma=leave_one_out.SHARPNESS / 2)
    centred = ONE_HOT - ONE_HOT[leaders == ALONE].mean(axis=0)
    for text in range(40):
        others = learnt_without(text, leaders)
        model.fit(unit[others], centred[others])
        assert found[text] == pytest.approx(model.predict(unit[[text]])[0], abs=0.005)
    assert (found.argmax(axis=1) == CLASSES).mean() > 0.8


def test_fragments_join_forms_of_a_word_and_never_reach_across_texts():
    x = weigh_fragments(["Refunded", "refunding", "ab", "ab", "", "zq", "\ud800"])
    alike = (x @ x.T).toarray()
    assert alike[0, 1] == pytest.approx(1)
    assert alike[2, 3] == pytest.approx(1)
    assert not alike[:2, 2:].any()
    assert not alike[4:].any()
