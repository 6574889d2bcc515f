"""A learner's fingerprint follows its code and settings, also where they are in a notebook."""

import os
import subprocess
import sys

import pytest

from textgauge.bench.task.models.user_learner import load_learners

NOTEBOOK = """
import functools, os
import numpy as np
from sklearn.base import BaseEstimator

SETTINGS = {"rate": 0.1, "kinds": {"a", "b", "c"}}
WEIGHTS = np.array([1, 2])

@functools.cache
def tidy(text):
    return text.lower()

class Base(BaseEstimator):
    limit = 5
    @staticmethod
    def size(text):
        return len(text) + 1
    @property
    def double(self):
        return self.depth * 2

class Mine(Base):
    def __init__(self, depth=3, mode=None):
        self.depth, self.mode = depth, mode
    def fit(self, texts, labels):
        import helper
        return [tidy(text) for text in texts if SETTINGS and WEIGHTS.any()]
    def predict(self, texts):
        return texts

def make():
    return Mine(mode=os.environ.get("MODE"))
"""
EDITS = [
    *(("0.1", "0.2"), ('"c"', '"d"'), ("[1, 2]", "[1, 3]"), ("lower", "upper")),
    *(("limit = 5", "limit = 6"), ("+ 1", "- 1"), ("* 2", "* 3"), ("depth=3", "depth=4")),
]


def fingerprints(code):
    exec(code, cells := {"__name__": "__main__"})
    given = {"function": cells["make"], "object": cells["make"]()}
    return [learner.fingerprint for learner in load_learners([given])]


def differ(first, second):
    return all(a != b for a, b in zip(first, second, strict=True))


@pytest.mark.parametrize("edit", EDITS, ids=str)
def test_an_edit_changes_it(edit):
    assert differ(fingerprints(NOTEBOOK.replace(*edit)), fingerprints(NOTEBOOK))


def test_comments_and_other_cells_do_not():
    assert fingerprints(f"# First try\nunused = 1\n{NOTEBOOK}") == fingerprints(NOTEBOOK)


def test_a_setting_from_outside_and_a_module_that_is_imported_later_count(tmp_path, monkeypatch):
    (helper := tmp_path / "helper.py").write_text("size = 1")
    monkeypatch.syspath_prepend(tmp_path)
    first = fingerprints(NOTEBOOK)
    helper.write_text("size = 2")
    second = fingerprints(NOTEBOOK)
    monkeypatch.setenv("MODE", "quick")
    assert differ(first, second) and differ(second, fingerprints(NOTEBOOK))


@pytest.mark.slow
def test_it_is_the_same_in_another_process():
    program = f"from {__name__} import *; print(fingerprints(NOTEBOOK))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == str(fingerprints(NOTEBOOK))
