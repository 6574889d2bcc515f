"""Choosing methods, and adding one."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from tests.bench.per_class.trials import PER_CLASS, study_numbers, trial_of
from tests.synthetic import topic_corpus
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.estimate import estimate_seconds
from textgauge.bench.methods import METHODS, Cost, Method, choose_methods, suited_methods
from textgauge.bench.per_class.methods.running import run_method
from textgauge.bench.per_class.study import Study
from textgauge.bench.protocols import PROTOCOLS, STANDARD, derive_protocol


@pytest.mark.parametrize(("learner", "choice"), [("svm", "ig"), ("committee", "lars")])
def test_one_line_adds_a_method(learner, choice, monkeypatch):
    method = Method("new", 1, learner, choice, "New", Cost(100, 0))
    monkeypatch.setitem(METHODS, "new", method)
    assert choose_methods(STANDARD, "new") == ("svm-full", "new")
    assert estimate_seconds(topic_corpus(), ["new"], 1000) > 1000
    assert "features ranked by" in method.description
    outcome = run_method(method, trial_of())
    curve = outcome.curves["new"]
    assert curve.max_f1[0] < curve.max_f1[-1] == pytest.approx(outcome.ceiling, abs=0.1)


def test_a_method_of_the_whole_task_brings_no_other(monkeypatch):
    whole = Method("whole", 1, "svm", "task", "Whole", Cost(1, 1), ("standard",))
    monkeypatch.setitem(METHODS, "whole", whole)
    assert choose_methods(STANDARD, "whole") == ("whole",)
    assert "whole" in choose_methods(derive_protocol(ngrams=2))
    assert "whole" not in choose_methods(PROTOCOLS["madani"])
    assert Study(topic_corpus(), STANDARD).plan(["whole"], 2) == []


def test_a_dense_matrix_gets_no_measure_that_needs_words():
    values = np.random.default_rng(0).normal(size=(80, 12))
    corpus = Corpus(
        [("a" if v > 0 else "b",) for v in values[:, 0]], None, sparse.csr_array(values)
    )
    assert set(PER_CLASS) - set(suited_methods(PER_CLASS, corpus)) == {
        *("committee-ig", "svm-lars", "feedback")
    }
    assert suited_methods(PER_CLASS, topic_corpus()) == PER_CLASS
    study = Study(corpus, STANDARD)
    assert study.problems[0].top_words == ()
    [(_, _, outcome)] = study_numbers(study, ["svm-full"], 1).values()
    assert outcome["outlier_count"] is None and outcome["ceiling"] > 0.8
    with pytest.raises(TextgaugeError, match="not words, and words are needed by feedback"):
        suited_methods(choose_methods(STANDARD, "feedback"), corpus)


@pytest.mark.slow
def test_what_the_whole_task_needs_loads_no_compiler():
    modules = "methods", "execution.units", "estimate", "representations.words"
    imports = "; ".join(f"import textgauge.bench.{m}" for m in (*modules, "corpora.documents"))
    check = f"{imports}; import sys; print({{'numba', 'sklearn'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
