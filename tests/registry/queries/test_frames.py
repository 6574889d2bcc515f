"""What holds for every frame: its columns, and words wherever a number is missing."""

import numpy as np
import pandas as pd
import pytest

from tests.filled import AWKWARD_CORPUS, AWKWARD_LABELS
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import MEASURES, Results, View

FRAMES = {
    **dict.fromkeys(["protocols", "corpora", "leaderboard", "problems", "measures", "groups"], ()),
    **dict.fromkeys(["curves", "mean_curves", "corpus_curves", "micro_macro", "confusions"], ()),
    **dict.fromkeys(["labels_to_match", "feedback", "feedback_by_corpus", "correlations"], ()),
    **dict.fromkeys(["method_correlations", "rank_agreement"], ()),
    **dict.fromkeys(["task_ranking", "class_ranking", "relations"], ()),
    **dict.fromkeys(["forecast", "forecast_curves"], ()),
    "plan": (0.9,),
    "correlation": ("I_pc", "F_pc"),
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def nothing(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(Registry(tmp_path_factory.mktemp("empty")))


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_is_well_formed_and_has_the_same_columns_when_empty(results, nothing, name):
    frame, empty = (getattr(r, name)(*FRAMES[name]) for r in (results, nothing))
    assert len(frame) > 0
    assert len(empty) == 0 or name == "correlation"
    assert list(empty) == list(frame)
    assert not np.isinf(frame.select_dtypes("number").astype(float)).any(axis=None)
    for value in (column[:-4] for column in frame if column.endswith("_low")):
        assert not (frame[f"{value}_low"] > frame[value] + 1e-9).any()
        assert not (frame[f"{value}_high"] < frame[value] - 1e-9).any()
    for flag in frame.filter(regex="_at_least$|^(tied|ranked|learnable|scored|reached)$"):
        assert frame[flag].dtype == bool


@pytest.mark.slow
@pytest.mark.parametrize("corrected", [False, True])
@pytest.mark.parametrize("protocol", ["standard", "bednar"])
def test_a_missing_number_has_a_reason(results, protocol, corrected):
    results = results.with_view(protocol=protocol, corrected=corrected)
    for frame, columns in (
        (results.problems(), [*MEASURES, "rank", "I_pc_low"]),
        (results.per_class().leaderboard(), [*MEASURES, "rank", "I_pc_low"]),
        (results.task_ranking(), ["difficulty", "rank"]),
        (results.correlations(), ["pearson", "spearman_low"]),
        (results.feedback(), ["verdict", "speed_up"]),
        (results.plan(0.99), ["labels", "labels_low"]),
    ):
        assert (frame.loc[frame[columns].isna().any(axis=1), "note"] != "").all()


@pytest.mark.parametrize(
    "name", ["problems", "groups", "curves", "mean_curves", "corpus_curves", "micro_macro"]
)
def test_one_corpus_alone_has_the_numbers_that_it_has_among_others(results, name):
    every = getattr(results, name)()
    expected = every[every["corpus"] == "grouped"].reset_index(drop=True)
    pd.testing.assert_frame_equal(getattr(results, name)("grouped"), expected)


def test_changing_a_frame_leaves_the_next_one_as_it_was(results):
    board = results.leaderboard()
    board["I_pc"] = -1
    assert not (results.leaderboard()["I_pc"] == -1).any()


def test_names_stay_as_typed(results):
    assert set(results.problems(AWKWARD_CORPUS)["problem"]) == {*AWKWARD_LABELS, "rare"}
    for frame in (results.curves, results.mean_curves):
        assert set(frame(AWKWARD_CORPUS, "=1+1")["problem"]) == {"=1+1"}


def test_filters(results):
    assert list(results.with_view(language="german").leaderboard()["corpus"]) == ["binary"]
    assert set(results.with_view(domain="news").feedback()["corpus"]) == {"easy", "hard"}
    assert results.with_view(domain="law").problems().empty
    assert len(results.with_view(domain="law").problems("easy")) == 3


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda r: View(threshold=95), "such as 0.95"),
        (lambda r: View(threshold=float("nan")), "such as 0.95"),
        (lambda r: View(measure="ipc"), "no measure 'ipc'.*I_pc"),
        (lambda r: View(instance_method="svm-lars"), "no instance method.*svm-active"),
        (lambda r: r.with_view(protocol="other"), "protocol 'other'.*standard"),
        (lambda r: r.with_view(corpora=["esay"]), "no corpus 'esay'.*easy"),
        (lambda r: r.problems("own split"), "protocol that it has: bednar"),
        (lambda r: r.mean_curves("easy", "class9"), "no problem 'class9'.*class0"),
        (lambda r: r.correlation("I_pc", "size"), "no score 'size'.*support_vectors"),
        (lambda r: r.plan(85), "such as 0.85"),
        (lambda r: r.labels_to_match(0), "2 or more"),
    ],
)
def test_a_mistake_gets_its_cause_and_cure(results, ask, message):
    with pytest.raises(TextgaugeError, match=message):
        ask(results)
