"""A user's own learner: on our folds, stored, shown, resumed, and never mistaken for another."""

import io
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer

import textgauge
from tests.conftest import HUB, need, use_hub
from tests.dashboard.drawing import run_page
from tests.synthetic import as_corpus, topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.task.building import first_tasks
from textgauge.registry.scoring.request import ScoreRequest

QUICK = {"methods": "task", "embeddings": "none", "jobs": 1, "progress": False}
FLAGS = ("--methods", "task", "--embeddings", "none", "--jobs", 1)
EXAMPLE = Path(__file__).parents[2] / "examples" / "finetune.py"
# It notes each training in a file, and is interrupted once if the file "stop" is there.
MODULE = """
from pathlib import Path
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline

class Noted(Pipeline):
    def fit(self, texts, labels):
        if Path("stop").exists() and len(Path("log").read_text().split()) == 2:
            Path("stop").unlink()
            raise KeyboardInterrupt
        with open("log", "a") as log:
            print(len(texts), file=log)
        return super().fit(texts, labels)

def bayes():
    return Noted([("counts", CountVectorizer()), ("bayes", MultinomialNB(alpha=1.0))])
"""


def naive_bayes():
    return make_pipeline(TfidfVectorizer(), MultinomialNB())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    topic_frame(150, signal=0.1).to_csv("topics.csv", index=False)
    Path("own.py").write_text(MODULE)
    Path("log").touch()
    return tmp_path


def trainings():
    return [int(size) for size in Path("log").read_text().split()]


def our_folds(corpus):
    [task] = first_tasks(corpus, STANDARD).values()
    return task.repeats[0][np.argsort(task.documents.rows)]


@pytest.mark.parametrize("multi_label", [False, True])
def test_a_pipeline_agrees_with_scikit_learns_own_cross_validation(multi_label):
    frame = topic_frame(200, 4, signal=0.1)
    labels = [(label,) for label in frame["label"]]
    targets, classifier = frame["label"], LogisticRegression(C=100)
    if multi_label:
        labels = [(*own, "early")[: 1 + (own[0] < "class2")] for own in labels]
        targets = MultiLabelBinarizer().fit_transform(labels)
        classifier = OneVsRestClassifier(classifier)
    pipeline, texts = make_pipeline(TfidfVectorizer(), classifier), list(frame["text"])
    textgauge.score(texts, labels, name="topics", learner=pipeline, learner_labels="all", **QUICK)

    folds = PredefinedSplit(our_folds(Corpus(labels, texts)))
    predicted = cross_val_predict(pipeline, texts, targets, cv=folds)
    row = textgauge.task("topics").set_index("model").loc["Pipeline"]
    assert 0.4 < row["f1_all"] < 0.95
    assert row["f1_all"] == pytest.approx(f1_score(targets, predicted, average="macro"))
    assert row["micro_f1_all"] == pytest.approx(f1_score(targets, predicted, average="micro"))
    classes = textgauge.task_classes("topics", model="Pipeline").query("model == 'Pipeline'")
    each = f1_score(targets, predicted, average=None)
    assert list(classes.sort_values("label")["f1"]) == pytest.approx(list(each))


def test_a_learner_on_one_fold_is_compared_with_ours_on_that_fold():
    frame = topic_frame(2600, signal=0.06, length=20)  # too large for repeats
    limits = {"learner_labels": 1000, "learner_folds": 1}
    textgauge.score(frame, name="topics", learner=naive_bayes, **limits, **QUICK)

    [task] = first_tasks(as_corpus(frame), STANDARD).values()
    pool, held_out = task.split(0)
    trained_on, judged = (frame.iloc[task.documents.rows[rows]] for rows in (pool[:1000], held_out))
    theirs = naive_bayes().fit(trained_on["text"], trained_on["label"]).predict(judged["text"])
    ours = task.train(pool[:1000]).scores(task.features.take(held_out)).argmax(axis=1)
    expected = [
        f1_score(judged["label"], predicted, average="macro")
        for predicted in (theirs, np.array(task.classes)[ours])
    ]
    [row] = textgauge.learners("topics").to_dict("records")
    assert [row["macro_f1"], row["compared_f1"]] == pytest.approx(expected)
    assert row["gain"] == pytest.approx(expected[0] - expected[1])
    assert list(textgauge.task("topics")["folds"]) == [10, 1]
    assert list(textgauge.forecast("topics")["model"]) == ["words"]
    [place] = textgauge.leaderboard(model="naive_bayes").to_dict("records")
    assert place["rank"] == 1 and "1 of the 10 folds" in place["note"]


def test_it_reaches_the_terminal_the_page_the_exports_and_a_colleague(command, folder, monkeypatch):
    limits = "--learner-labels", "32,100,1000", "--learner-folds", 2
    ran = command("score", "topics.csv", *FLAGS, "--learner", "own:bayes", *limits)
    del sys.modules["own"]
    assert "bayes takes 6 trainings: with 32, 100 and all labels, on 2 folds" in ran.err
    assert sorted(trainings())[:4] == [32, 32, 100, 100] and len(trainings()) == 6
    f1 = textgauge.task("topics").set_index("model").loc["bayes", "f1_all"]
    assert f"bayes reaches a macro F1 of {f1:.2f} with 135 labels, on 2 of the 10" in " ".join(
        ran.out.split()
    )

    assert command("bundle", "topics", "--output", "sent.zip").status == 0
    monkeypatch.setenv("TEXTGAUGE_HOME", str(folder / "colleague"))
    assert command("import", "sent.zip").status == 0
    curves = pd.read_csv(io.StringIO(command("export", "task-curves").out))
    assert list(curves.query("model == 'bayes'")["labels"]) == [32, 100, 135]
    assert "| bayes" in textgauge.export("learners", format="markdown")
    assert command("plan", "topics").status == 0
    assert command("export", "kit", "--model", "bayes", "--output", "kit.zip").status == 0
    for model in ("words", "bayes"):
        page = run_page("corpus", corpus="topics", model=model)
        assert any("learner bayes reaches" in text.value for text in page.markdown)
        run_page("leaderboard", model=model)


def test_it_resumes_and_changed_code_is_trained_again(command, folder):
    def score(folds=4):
        limits = "--learner-labels", 100, "--learner-folds", folds
        return command("score", "topics.csv", *FLAGS, "--learner", "own.py:bayes", *limits).status

    def f1():
        return textgauge.task("topics").set_index("model").loc["bayes", ["f1_100", "folds"]]

    Path("stop").touch()
    assert (score(), len(trainings())) == (130, 2)
    assert (score(), len(trainings())) == (0, 4)
    Path("own.py").write_text(f"# A comment changes nothing.\n{MODULE}")
    assert (score(5), len(trainings())) == (0, 5)
    before = f1()
    Path("own.py").write_text(MODULE.replace("alpha=1.0", "alpha=9.0"))
    assert (score(3), len(trainings())) == (0, 8)
    assert (before["folds"], f1()["folds"]) == (5, 3) and f1()["f1_100"] != before["f1_100"]


def test_a_learner_cannot_take_the_name_of_one_of_ours():
    limits = {"learner_labels": 100, "learner_folds": 1}
    textgauge.score(topic_frame(150), name="t", learner={"Words": naive_bayes}, **limits, **QUICK)
    assert list(textgauge.task("t")["model"]) == ["words", "Words (learner)"]


def test_a_failure_with_few_labels_costs_only_that_point(command, folder):
    Path("own.py").write_text(MODULE.replace("CountVectorizer()", "CountVectorizer(min_df=20)"))
    limits = "--learner-labels", "16,100", "--learner-folds", 2
    ran = command("score", "topics.csv", *FLAGS, "--learner", "own.py:bayes", *limits)
    assert ran.status == 0 and "failed in 2 trainings with 16 labels" in ran.err
    assert list(textgauge.learners("topics")["labels"]) == [100]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--learner", "own.py"], "does not name a function"),
        (["--learner", "gone.py:make"], "No such file"),
        (["--learner", "own.py:bays"], "has no attribute 'bays'"),
        (["--learner", "own.py:CountVectorizer"], "lacks fit or predict"),
        (["--learner", "own.py:bayes", "--learner", "own.py:bayes"], "Two learners are called"),
        (
            ["--learner", "own.py:bayes", "--learner-labels", "50"],
            "any of 16, 32, 64, 100, 128, all",
        ),
        (["--learner", "own.py:bayes", "--learner-labels", "1,000"], "not a list of numbers"),
        (["--learner-folds", "2"], "no learner to limit"),
        (["--learner", "own.py:broken"], "ZeroDivisionError: division by zero (own.py, line 22)"),
        (["--learner", "own.py:numbering"], "predict gave '0', and not classes such as 'class0'"),
    ],
)
def test_a_mistake_is_named(command, folder, arguments, message):
    more = """
class broken:
    predict = None
    def fit(self, texts, labels):
        1 / 0
class numbering:
    fit = lambda self, texts, labels: self
    predict = lambda self, texts: [0] * len(texts)
"""
    Path("own.py").write_text(MODULE + more)
    ran = command("score", "topics.csv", *FLAGS, *arguments)
    assert ran.status == 1 and message in ran.err


def test_its_probabilities_help_the_check_also_after_a_resume():
    frame = topic_frame(240, signal=0.03)
    truth = dict(frame.to_numpy())
    frame.loc[:19, "label"] = [f"class{(int(label[-1]) + 1) % 3}" for label in frame["label"][:20]]

    class Knowing:
        classes_ = ("class2", "class0", "class1")  # not in our order

        def fit(self, texts, labels):
            return self

        def predict(self, texts):
            return [truth[text] for text in texts]

        def predict_proba(self, texts):
            return 0.05 + 0.85 * (np.array(self.predict(texts))[:, None] == self.classes_)

    def found(**learner):
        report = textgauge.check(frame, all=True, embeddings="none", progress=False, **learner)
        return (report.documents["row"][:20] <= 20).sum()

    assert found() < 12 and found(learner=Knowing) == 20
    options = QUICK | {"methods": "task,check", "name": "t", "learner_labels": "all"}
    textgauge.score(frame, learner=Knowing, learner_folds=4, **options)
    textgauge.score(frame, learner=Knowing, **options)
    at_once = textgauge.check(frame, learner=Knowing, embeddings="none", progress=False)
    stored = textgauge.results().check("t")
    assert list(stored.documents["row"]) == list(at_once.documents["row"])


def test_a_job_of_the_dashboard_never_has_a_learner():
    stored = json.loads(json.dumps(ScoreRequest(learner="os:abort").for_a_job()))
    assert "learner" not in stored
    assert ScoreRequest.of_a_job(stored | {"learner": ["os:abort"]}).chosen_learners == []


@pytest.mark.slow
def test_a_cluster_that_lacks_the_users_file_gives_the_same_results(folder):
    from distributed import LocalCluster

    options = QUICK | {"learner": "own.py:bayes", "learner_labels": 100}
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as dask:
        textgauge.score("topics.csv", scheduler=dask.scheduler_address, **options)
    textgauge.score("topics.csv", home=folder / "local", **options)
    assert len(trainings()) == 20
    pd.testing.assert_frame_equal(textgauge.learners(), textgauge.learners(home=folder / "local"))


@pytest.mark.slow
def test_the_example_fine_tunes_a_transformer(folder, monkeypatch):
    need(model_files.has_library(), "needs the extra `models`")
    use_hub(monkeypatch, *HUB)
    kinds = {"animal": "dog cat horse cow lion wolf", "vehicle": "car bus truck train taxi van"}
    rows = [
        (f"{start} {word} {end}", kind)
        for kind, words in kinds.items()
        for word in words.split()
        for start, end in (("we saw a", "today"), ("that", "is hers"), ("an old", "stood there"))
    ]
    frame = pd.DataFrame(rows, columns=["text", "label"])
    limits = {"learner_labels": "all", "learner_folds": 1}
    textgauge.score(frame, name="things", learner=f"{EXAMPLE}:distilbert", **limits, **QUICK)
    [row] = textgauge.learners("things").to_dict("records")
    assert (row["model"], row["macro_f1"]) == ("distilbert", 1)
