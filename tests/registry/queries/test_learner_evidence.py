"""How well difficulty predicts a learner, over corpora."""

import pandas as pd
import pytest
from scipy.stats import spearmanr

from textgauge.maintenance.rebuilding import fine_tuning_steps
from textgauge.registry.queries.task import learner_evidence
from textgauge.registry.queries.task.learner_evidence import learner_agreement, learner_difficulties

PEER = pd.read_csv(learner_evidence.EDM_FIGURES, comment="#")


def test_the_peer_has_a_figure_for_each_corpus_that_is_fine_tuned_on():
    names = [step.corpus for step in fine_tuning_steps()]
    assert list(PEER["corpus"]) == names and len(set(names)) >= 30


def test_each_measure_is_held_against_the_corpora_that_have_it():
    names, ours = list("abcdefg"), [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]
    theirs = pd.Series([0.05, 0.2, 0.1, 0.3, 0.5, 0.4, 0.0])
    learner = {"corpus": names, "model": "mine"}
    task = pd.concat(
        [
            pd.DataFrame({"corpus": names, "model": "words", "difficulty": ours}),
            pd.DataFrame(learner | {"difficulty": theirs, "f1_1000": 1 - theirs / 2, "folds": 1}),
        ]
    )
    gains = pd.DataFrame(learner | {"labels": 1000, "compared_with": "words", "gain": ours})
    contents = ["unknown", *PEER["content_hash"][:6]]
    corpora = pd.DataFrame({"corpus": names, "title": names, "content_hash": contents})
    corpora = corpora.assign(origin="own", label_leak=corpora["corpus"] == "g")

    found = learner_agreement(learner_difficulties(task, gains, corpora)).set_index("predictor")
    assert found["n"].to_dict() == {"words": 6, "edm": 5}
    expected = spearmanr(ours[:6], theirs[:6])[0], spearmanr(PEER["edm"][:5], theirs[1:6])[0]
    assert tuple(found["spearman"]) == pytest.approx(expected)
    assert found["gain"]["words"] == pytest.approx(0.35)
