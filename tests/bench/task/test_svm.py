"""The whole task's classifier against the same thing written with scikit-learn."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import LinearSVC

from tests.bench.task.tasks import class_vectors, several_labels, task_of, uneven
from textgauge.bench.task.models import compiled_solver, mixing, solver, svm
from textgauge.bench.task.models.protocol import Classifier


def reference_scores(task, training, held_out, share):
    words, vectors = task.features.words[:, :-1].toarray(), task.features.embeddings
    x = np.hstack([np.sqrt(1 - share) * words, np.sqrt(share) * vectors])
    labels = task.labels.toarray()[training]
    rarity = np.sqrt(labels.sum(axis=0).mean() / labels.sum(axis=0))
    shift = (0.7 * (128 / len(training)) ** 0.3 + 0.1 * task.multi_label) * (1 - share)
    is_binary, scores = labels.shape[1] == 2 and not task.multi_label, []
    for k, inside in enumerate(labels.T):
        costs = {True: rarity[k], False: rarity[1 - k] if is_binary else 1}
        peer = LinearSVC(C=1, class_weight=costs, tol=1e-6).fit(x[training], inside)
        mean = peer.decision_function(x[training]).mean()
        scores.append(peer.decision_function(x[held_out]) - shift * mean)
    return np.column_stack(scores)


def with_vectors():
    texts, labels = uneven()
    return texts, labels, class_vectors(labels, 0.3, width=23)


def solved_by(module, task):
    learner = svm.Svm(task.multi_label, compiled=module is compiled_solver)
    model = replace(task.model, learner=lambda *_: learner, uncompiled=None)
    return replace(task, model=model)


both_solvers = pytest.mark.parametrize("module", [solver, compiled_solver])


@both_solvers
@pytest.mark.parametrize(
    "corpus",
    [uneven, partial(uneven, classes=2), partial(uneven, 1500, 40), several_labels, with_vectors],
)
def test_it_is_scikit_learns_svm(corpus, module, monkeypatch):
    task = solved_by(module, task_of(*corpus()))
    order = task.order()
    training, held_out = order[: 3 * len(order) // 4], order[3 * len(order) // 4 :]
    share, x = 0, task.features.take(held_out)
    if x.embeddings.size:
        share = mixing.best_share(task.features.take(training), task.labels[training].toarray())
        assert share > mixing.SHARES[0]
    expected = reference_scores(task, training, held_out, share)

    trained = task.train(training)
    assert np.mean(trained.decide(trained.scores(x)) == trained.decide(expected)) > 0.95
    assert len(np.unique(trained.decide(expected), axis=0)) > 1

    tolerance = 1e-4 if module is solver else 1e-9
    monkeypatch.setattr(module, "solve", partial(module.solve, tolerance=tolerance))
    assert task.train(training).scores(x) == pytest.approx(expected, abs=2e-3)


def test_the_share_is_the_best_in_leave_one_out_ridge():
    texts, labels = uneven(60, 3)
    task = task_of(texts, labels, class_vectors(labels, 0.25))
    words, vectors = task.features.words[:, :-1].toarray(), task.features.embeddings
    y = task.labels.toarray() - task.labels.toarray().mean(axis=0)

    def merit(share):
        kernel = (1 - share) * words @ words.T + share * vectors @ vectors.T
        ridge = KernelRidge(alpha=0.5, kernel="precomputed")
        predicted = cross_val_predict(ridge, kernel, y, cv=LeaveOneOut()).ravel()
        cosine = predicted @ y.ravel() / np.linalg.norm(predicted) / np.linalg.norm(y)
        return cosine - 0.5 * share / np.sqrt(y.size)

    found = mixing.best_share(task.features, task.labels.toarray())
    weights = np.exp([merit(share) * np.sqrt(y.size) / 0.1 for share in mixing.SHARES])
    assert found == pytest.approx(np.average(mixing.SHARES, weights=weights), abs=1e-3)
    assert mixing.SHARES[1] < found < mixing.SHARES[-1]


def test_useless_embeddings_get_little_weight_and_telling_ones_much():
    texts, labels = uneven()
    tasks = [task_of(texts, labels, class_vectors(labels, signal)) for signal in (0, 0.6)]
    useless, telling = (mixing.best_share(task.features, task.labels.toarray()) for task in tasks)
    assert useless <= 0.04 and telling >= 0.12


@pytest.mark.parametrize("classes", [2, 5, 48, 49, 300])
def test_a_margin_is_the_lead_of_the_best_class_and_zero_in_a_tie(classes):
    scores = np.random.default_rng(classes).integers(-classes, classes, (200, classes)) / 4
    second, best = np.sort(scores)[:, -2:].T
    margins = Classifier(None, classes, False, True).margins(scores)
    assert margins.tolist() == (best - second).tolist() and 0 in margins


@both_solvers
def test_a_class_that_was_never_seen_is_never_chosen(module):
    task = solved_by(module, task_of(*uneven()))
    labels = task.labels.toarray()
    for unseen in ([0], [0, 1], [0, 1, 2]):
        classifier = task.train(np.flatnonzero(~labels[:, unseen].any(axis=1))[:40])
        chosen = classifier.decide(classifier.scores(task.features))
        assert not chosen[:, unseen].any() and (chosen.sum(axis=1) == 1).all()
        second, best = np.sort(classifier.scores(task.features))[:, -2:].T
        for rows in (np.arange(len(task))[:2:-1], np.array([7, 3])):
            assert (classifier.margins_of(task.features, rows) == (best - second)[rows]).all()


def test_documents_may_come_sorted_by_class():
    task = solved_by(compiled_solver, task_of(*uneven(2000)))
    in_order = np.argsort(task.labels.indices, kind="stable")
    one, other = (task.train(rows).scores(task.features) for rows in (in_order, task.order()))
    assert abs(one - other).mean() < 0.05 * other.std()


@both_solvers
def test_documents_without_any_label_teach_no_class(module):
    texts, labels = several_labels()
    task = solved_by(module, task_of(texts, [()] * 20 + labels[20:]))
    classifier = task.train(np.flatnonzero(task.labels.sum(axis=1) == 0))
    assert not classifier.decide(classifier.scores(task.features)).any()


@both_solvers
def test_a_solver_that_does_not_converge_says_so(module, monkeypatch):
    monkeypatch.setattr(module, "MAX_STEPS" if module is solver else "MAX_SWEEPS", 1)
    task = solved_by(module, task_of(*uneven()))
    with pytest.raises(ArithmeticError, match="did not converge"):
        task.train(task.order())


@pytest.mark.parametrize(("module", "nearly_zero"), [(solver, 0.01), (compiled_solver, 0.2)])
def test_the_best_weights_may_be_zero(module, nearly_zero):
    """The compiled solver's tolerance is a share of the loss, which here is as large as can be."""
    texts = uneven(60)[0]
    task = solved_by(module, task_of(texts * 2, ["yes"] * len(texts) + ["no"] * len(texts)))
    for fold in task.fold_numbers:
        assert abs(task.train(task.split(fold)[0]).scores(task.features)).max() < nearly_zero
