"""With real runs of the SVM: luck on a tiny held-out part must not pass for learning."""

import numpy as np
import pandas as pd
import pytest

from tests.synthetic import as_corpus, topic_frame
from textgauge.bench.per_class.scores.learnable import beats_chance, is_learnable
from textgauge.bench.per_class.study import Study
from textgauge.bench.protocols import STANDARD

SEEDS = 40


def learnable(frame, splits=10):
    study = Study(as_corpus(frame), STANDARD)
    runs = [run for batch in study.run(study.plan(["svm-full"], splits), 1) for run in batch]
    facts = [(run.outcome.ceiling, run.chance, run.chance_sd) for run in runs]
    max_f1, chance, chance_sd = np.mean(facts, axis=0)
    return is_learnable(max_f1, beats_chance(max_f1, chance, chance_sd, splits))


def shuffled(documents, seed):
    frame = topic_frame(documents, 2, signal=0.3, seed=seed)
    return frame.assign(label=np.random.default_rng(seed).permutation(frame["label"].to_numpy()))


@pytest.mark.slow
@pytest.mark.parametrize(("documents", "copies"), [(20, 1), (20, 2), (40, 1), (100, 2)])
def test_shuffled_labels_are_not_learnable(documents, copies):
    lucky = sum(learnable(pd.concat([shuffled(documents, s)] * copies)) for s in range(SEEDS))
    # Among 20 documents, about one shuffle in a hundred is classified without a single error.
    assert lucky <= (1 if documents == 20 else 0)


@pytest.mark.parametrize("copies", [1, 2])
def test_an_easy_tiny_corpus_is_learnable(copies):
    assert learnable(pd.concat([topic_frame(20, 2, signal=0.5)] * copies))


def test_more_splits_of_the_same_documents_do_not_lower_the_bar():
    assert not beats_chance(0.96, 0.83, 0.17, 1000)


def test_a_clear_lead_over_chance_is_not_enough_under_three_quarters():
    assert beats_chance(0.75, 0.1, 0.02, 10)
    assert not is_learnable(0.75, True)
