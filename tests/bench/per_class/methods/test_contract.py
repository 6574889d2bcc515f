"""What every method promises."""

import hashlib
import json
from dataclasses import replace

import numpy as np
import pytest

from tests.bench.per_class.trials import PER_CLASS, numbers, positive_of, run, trial_of
from tests.synthetic import as_corpus, topic_corpus, topic_frame
from textgauge.bench.methods import METHODS
from textgauge.bench.per_class.judge import Judge
from textgauge.bench.per_class.splits import Split
from textgauge.bench.per_class.trial import Trial
from textgauge.bench.protocols import PROTOCOLS, STANDARD

SETTINGS = {
    "standard": STANDARD,
    "large": replace(STANDARD, exact_up_to=200),
    "madani": PROTOCOLS["madani"],
    "bednar": PROTOCOLS["bednar"],
    "bednar with C = 1": replace(PROTOCOLS["bednar"], svm_c=1.0),
}

# When a method's numbers change, raise its version in bench.methods. Never edit a digest alone:
# registries hold results under it.
DIGESTS = {
    "svm-full": (3, "7ea352aaf044"),
    "committee-active": (3, "09b0d701baec"),
    "committee-random": (2, "2f9a73192732"),
    "committee-ig": (2, "83332c11518b"),
    "feedback": (3, "d6d0c1a84659"),
    "svm-active": (3, "8a22b4fb1e24"),
    "svm-random": (2, "d86b17310261"),
    "svm-lars": (2, "f3f52f9fb293"),
    "tree-active": (2, "8b6c3c5bd5e8"),
    "tree-random": (2, "a988e9f5c59a"),
}
CORPUS = as_corpus(topic_frame(320, signal=0.15), parts=["test", "train", "train", "train"] * 80)


def trial_under(protocol):
    return trial_of(CORPUS, protocol)


def digest(name):
    trials = [trial_under(protocol) for protocol in SETTINGS.values()]
    found = [[numbers(run(name, trial)), trial.judge.chance()] for trial in trials]
    rounded = json.loads(json.dumps(found, default=int), parse_float=lambda v: round(float(v), 5))
    return hashlib.sha256(repr(rounded).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", PER_CLASS)
def test_numbers_do_not_change_without_a_new_version(name):
    assert (METHODS[name].version, digest(name)) == DIGESTS[name]


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("name", PER_CLASS)
def test_curves_are_well_formed_and_learn(name, setting):
    trial = trial_under(SETTINGS[setting])
    outcome = run(name, trial)
    assert tuple(outcome.curves) == METHODS[name].curves
    positives = positive_of(trial.dataset)[trial.judge.documents].sum()
    for curve in outcome.curves.values():
        assert np.all(np.diff(curve.sizes) > 0)
        assert curve.sizes[0] == (len(trial.order) if name == "svm-full" else 2)
        assert np.all(curve.true_positives + curve.false_negatives == positives)
        called = curve.true_positives + curve.false_positives
        assert np.all(2 * curve.true_positives / (called + positives) <= curve.max_f1)
        assert 1 >= curve.max_f1.max() > trial.judge.chance()[0]


class RecordingJudge(Judge):
    def curve(self, sizes, scores):
        self.seen.append(scores.tolist())
        return super().curve(sizes, scores)


@pytest.mark.parametrize("setting", ["standard", "large", "bednar"])
@pytest.mark.parametrize("name", PER_CLASS)
def test_held_out_labels_change_no_model(name, setting):
    first = trial_under(SETTINGS[setting]).split
    held_out = first.judge.documents
    truth, seen, outcomes = positive_of(first.dataset)[held_out], [], []
    for positive in (truth, ~truth):
        labels = list(first.dataset.documents.labels)
        for document, is_positive in zip(held_out, positive, strict=True):
            labels[document] = ("class0",) if is_positive else ("class1",)
        dataset = replace(first.dataset, documents=replace(first.dataset.documents, labels=labels))
        judge = RecordingJudge(dataset, held_out, positive)
        judge.seen = []
        y = (np.where(positive_of(dataset), 1, -1) * (first.y != 0)).astype(np.int8)
        outcomes.append(run(name, Trial(Split(dataset, y, judge, first.seed), 0)))
        seen.append(judge.seen)
    assert seen[0] == seen[1] != []
    assert outcomes[0].accepted_words == outcomes[1].accepted_words
    assert outcomes[0].ceiling != outcomes[1].ceiling


def test_learners_share_one_ceiling_and_one_start():
    corpus = topic_corpus(signal=0.1)
    trial = trial_of(corpus)
    outcomes = {name: run(name, trial_of(corpus)) for name in PER_CLASS}
    full, feedback = outcomes.pop("svm-full").ceiling, outcomes.pop("feedback").ceiling
    assert full == feedback == pytest.approx(outcomes["svm-active"].ceiling, abs=0.005)
    for learner in ("svm", "committee", "tree"):
        assert len({o.ceiling for n, o in outcomes.items() if METHODS[n].learner == learner}) == 1
        active, random = (outcomes[f"{learner}-{how}"].curves for how in ("active", "random"))
        assert [c.max_f1[0] for c in active.values()] == [c.max_f1[0] for c in random.values()]
    assert list(trial.y[trial.pair]) == [1, -1]
