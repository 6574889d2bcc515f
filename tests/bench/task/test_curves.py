from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score

from tests.bench.task.tasks import class_vectors, curve_of, several_labels, task_of, uneven
from tests.synthetic import topic_frame
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.statistics.intervals import Estimate
from textgauge.bench.task import curves, folds, running, scores
from textgauge.bench.task.results import ACTIVE, OFFICIAL, RANDOM


def held_out_decisions(task, labels, repeat=0):
    chosen = np.zeros(task.labels.shape, bool)
    for fold in range(folds.FOLDS):
        pool, held_out = task.split(fold, repeat)
        classifier = task.train(pool[:labels])
        chosen[held_out] = classifier.decide(classifier.scores(task.features.take(held_out)))
    return chosen


def last_difficulty(task):
    run = curve_of(task)
    return scores.difficulty(scores.macro_f1(run), scores.chance(run)).value[-1]


@pytest.mark.parametrize("corpus", [uneven, several_labels])
def test_the_scores_are_scikit_learns_on_every_document(corpus):
    task = task_of(*corpus())
    run = curve_of(task)
    for point, labels, repeats in ((2, 64, 1), (3, 100, 8), (-1, len(task), 8)):
        truth = np.tile(task.labels.toarray(), (repeats, 1))
        chosen = np.vstack([held_out_decisions(task, labels, repeat) for repeat in range(repeats)])
        for average, score in (
            ("macro", scores.macro_f1),
            ("micro", scores.micro_f1),
            (None, scores.class_f1),
        ):
            assert score(run).value[point] == pytest.approx(
                f1_score(truth, chosen, average=average)
            )
    f1 = scores.macro_f1(run)
    assert scores.chance(run) < f1.low[-1] < f1.value[-1] < f1.high[-1] < 1


@pytest.mark.parametrize(("documents", "repeats"), [(625, 8), (626, 4), (2500, 2), (2501, 1)])
def test_a_small_corpus_is_cross_validated_again_on_other_folds(documents, repeats):
    task = task_of(*topic_frame(documents, length=8).to_dict("list").values())
    assert len({repeat.tobytes() for repeat in task.repeats}) == repeats


def test_in_every_repeat_a_document_counts_in_one_fold():
    """Or the folds would overlap, and the jackknife's interval would be too narrow."""
    task = task_of(*uneven())
    run = curve_of(task)
    judged = (run.true_positives + run.false_negatives).sum(axis=2)
    assert (judged[0] == np.bincount(task.repeats[0])).all() and (judged[-1] == 8 * judged[0]).all()
    hits, _, misses = scores.counts_per_repeat(run)
    assert (hits + misses == run.class_sizes).all()


def test_the_confusions_are_scikit_learns():
    task = task_of(*uneven())
    chosen = (held_out_decisions(task, None, repeat).argmax(axis=1) for repeat in range(8))
    expected = sum(confusion_matrix(task.labels.indices, each) for each in chosen)
    np.fill_diagonal(expected, 0)
    found = np.zeros_like(expected)
    label, taken_for, documents = curve_of(task).confusions.T
    found[label, taken_for] = documents
    assert expected.any() and (found == expected).all()


def test_the_numbers_change_only_with_the_version():
    run = curve_of(task_of(*uneven()))
    assert (TASK_VERSION, run.sizes.tolist()) == (3, [16, 32, 64, 100, 128, 256, 292])
    assert scores.macro_f1(run).value == pytest.approx(
        [0.441, 0.481, 0.639, 0.685, 0.723, 0.803, 0.811], abs=0.005
    )


def test_the_points_hold_the_round_numbers_and_active_ones_stop_early():
    task = task_of(*topic_frame(6000, length=5).to_dict("list").values())
    doublings = [16, 32, 64, 100, 128, 256, 512, 1000, 1024, 2048, 4096]
    assert curves.label_counts(task, RANDOM) == [*doublings, 5400]
    assert curves.label_counts(task, ACTIVE) == doublings


@pytest.mark.slow
def test_the_order_of_rows_changes_nothing():
    texts, labels = uneven()
    forward, backward = (curve_of(task_of(texts[::way], labels[::way])) for way in (1, -1))
    assert (forward.true_positives == backward.true_positives).all()


def test_deleting_rows_and_changing_labels_leaves_the_rest_in_place():
    texts, labels = uneven()
    before, after = task_of(texts, labels), task_of(texts[30:], labels[30:][::-1])
    for fold, repeat in product(range(folds.FOLDS), range(8)):
        for old, new in zip(before.split(fold, repeat), after.split(fold, repeat), strict=True):
            kept = [row for row in before.documents.rows[old] if row >= 30]
            assert kept == list(after.documents.rows[new] + 30)


@pytest.mark.slow
def test_deleting_one_row_of_500_moves_no_point_by_more_than_a_hundredth():
    texts, labels = topic_frame(500, 4, signal=0.12).to_dict("list").values()

    def points(without):
        rows = np.delete(np.arange(500), without)
        run = curve_of(task_of(*([column[row] for row in rows] for column in (texts, labels))))
        return scores.macro_f1(run).value[run.sizes >= 100]

    whole = points([])
    assert 0.4 < whole[-1] < 0.9  # so that many decisions are close
    assert max(abs(points(row) - whole).max() for row in range(6)) <= 0.01


@pytest.mark.slow
def test_shuffled_labels_are_not_learnt_even_from_copies():
    texts, labels = uneven(200)
    shuffled = np.random.default_rng(0).permutation(labels).tolist()
    assert last_difficulty(task_of(texts * 5, shuffled * 5)) > 0.93
    assert last_difficulty(task_of(texts * 5, labels * 5)) < 0.7


def test_shuffled_labels_are_not_learnt_from_near_copies():
    texts, labels = uneven(240)
    shuffled = np.random.default_rng(0).permutation(labels).tolist()
    retweets = [f"RT @user{k}: {text} t.co/x{k}" for k, text in enumerate(texts * 3)]
    assert last_difficulty(task_of(texts + retweets, shuffled * 4)) > 0.9


def test_held_out_labels_reach_no_learner():
    texts, labels = uneven()
    task = task_of(texts, labels, class_vectors(labels, 0.3))
    pool, held_out = task.split(0)
    changed = task.labels.copy()
    changed.indices[held_out] = 0
    for learn in (curves._in_order, curves._actively):
        [*_, one], [*_, other] = (
            learn(t, pool, [16, 64]) for t in (task, replace(task, labels=changed))
        )
        assert (one.scores(task.features) == other.scores(task.features)).all()


@pytest.mark.slow
def test_active_labels_find_a_rare_class_sooner_and_end_in_the_same_place():
    frame = topic_frame(1600, 2, signal=0.25)
    frame = frame[(frame["label"] == "class1") | (frame.index % 12 == 0)]
    task = task_of(frame["text"], frame["label"])
    random, active = (scores.macro_f1(curve_of(task, way)).value for way in (RANDOM, ACTIVE))
    assert active[0] == random[0] and active[-1] == pytest.approx(random[-1], abs=0.01)
    assert active[4] > random[4] + 0.03


def test_the_active_curve_is_the_same_whether_or_not_the_random_one_ran():
    task = task_of(*uneven(130))
    alone = curve_of(task, ACTIVE)
    both = [(task, alone.key._replace(selection=way)) for way in (RANDOM, ACTIVE)]
    folds_run = list(running.run_curves(both))
    after = folds_run[-1][0].run
    assert len(folds_run) == len(running.fold_efforts(both)) == 90  # later repeats serve both
    assert scores.repeats(after)[-2:].tolist() == [1, 8]
    assert (alone.true_positives == after.true_positives).all()
    assert np.array_equal(alone.confusions, after.confusions)


def test_the_own_split_trains_on_train_and_judges_on_test():
    texts, labels = uneven()
    parts = [("train", "train", "dev", "test")[row % 4] for row in range(len(texts))]
    task = task_of(texts, labels, parts=parts)
    run = curve_of(task, OFFICIAL)
    assert run.sizes.tolist() == [parts.count("train")]
    assert (run.true_positives + run.false_negatives).sum() == parts.count("test")
    assert OFFICIAL in curves.selections([task])
    assert OFFICIAL not in curves.selections([task], whole=False)
    assert OFFICIAL not in curves.selections([task, task_of(texts, labels)])


def test_only_a_class_of_fewer_than_three_different_documents_is_left_out():
    texts, labels = uneven(80)
    extra = ["one two", "one two", "three four", "one three", "two four", "one four"]
    task = task_of([*texts, *extra], [*labels, *["copied"] * 3, *["small"] * 3])
    assert task.left_out == ("copied",) and "small" in task.classes
    assert len(task) == len(texts) + 3
    assert task_of(extra, ["a"] * 3 + ["b"] * 3) is None


def test_tiny_and_wordless_corpora_are_scored():
    run = curve_of(task_of([f"word{k}" for k in range(6)], ["a", "b"] * 3), ACTIVE)
    assert (run.true_positives + run.false_negatives)[-1].sum() == 6
    assert scores.macro_f1(run).value[-1] <= 0.5


def test_chance_and_difficulty():
    run = curve_of(task_of(*several_labels(60)))
    truth = task_of(*several_labels(60)).labels.toarray()
    assert scores.chance(run) == pytest.approx(
        f1_score(truth, np.ones_like(truth), average="macro")
    )
    found = scores.difficulty(Estimate(*np.array([0.7, 0.1, 0.85])), chance=0.25)
    assert found == pytest.approx((0.4, 0.2, 1.0))


def test_a_batch_takes_the_smallest_margins_with_copies_last_and_ties_in_order():
    rng = np.random.default_rng(0)
    margins, is_copy = rng.integers(8, size=40).astype(np.float32), rng.random(40) < 0.3
    expected = sorted(range(40), key=lambda row: (is_copy[row], margins[row]))
    for count in range(1, 42):
        assert curves._least_sure(margins, is_copy, count).tolist() == expected[:count]


def test_intervals_widen_as_far_as_the_folds_share_their_training_documents():
    run = curve_of(task_of(*uneven()))
    narrow, wide = scores.jackknife_over_folds(*scores.macro_f1_by_fold(run)), scores.macro_f1(run)
    variances = ((wide.value - wide.low) / (narrow.value - narrow.low)) ** 2
    assert variances[0] == pytest.approx(1 + 16 / run.documents)  # one repeat
    assert (np.diff(variances) > 0).all() and 1.95 < variances[-1] < 2
