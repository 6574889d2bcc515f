"""A column of predictions: how good it is, what it is worth in labels, and what uses it."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import textgauge
from tests.dashboard.drawing import run_page
from tests.synthetic import topic_frame
from textgauge.bench.errors import TextgaugeError

WORDS = {"embeddings": "none", "jobs": 1, "progress": False}
QUICK = WORDS | {"methods": "task", "name": "t", "predictions": "llm"}


def answered(documents=150, classes=3, right=0.8, signal=0.06, seed=0):
    """With a column that is right at least this often, whatever the text says."""
    frame, random = topic_frame(documents, classes, signal=signal), np.random.default_rng(seed)
    guesses = random.permutation(frame["label"].to_numpy())
    return frame.assign(llm=frame["label"].where(random.random(documents) < right, guesses))


def macro_f1(frame, answers):
    return f1_score(frame["label"], answers, labels=frame["label"].unique(), average="macro")


def test_answers_as_a_chat_model_writes_them_reach_every_medium(command, tmp_path, monkeypatch):
    frame = answered()
    clean = frame["llm"].mask(frame.index < 9, "wrong")
    forms = "{}", "{}.", ' "{}"\n', "**{}**", '{{"label": "{}"}}'
    frame["llm"] = [forms[row % 5].format(answer.upper()) for row, answer in enumerate(clean)]
    frame.loc[:8, "llm"] = ["I cannot say", "class0 or class1", ""] * 3
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    flags = "--methods", "task", "--embeddings", "none", "--jobs", 1, "--details"
    ran = command("score", path, "--predictions", "llm", *flags)

    f1 = macro_f1(frame, clean)
    assert f"“llm” have a macro F1 of {f1:.2f} (95% interval" in ran.out
    assert "9 answers are empty or no class" in ran.out and "'I cannot say'" in ran.err
    command("bundle", "t", "--output", tmp_path / "sent.zip")
    monkeypatch.setenv("TEXTGAUGE_HOME", str(tmp_path / "colleague"))
    command("import", tmp_path / "sent.zip")
    [row] = pd.read_csv(io.StringIO(command("export", "predictions").out)).to_dict("records")
    assert (row["predictions"], row["model"], row["unusable"]) == ("llm", "words", 9)
    assert row["macro_f1_low"] < row["macro_f1"] == pytest.approx(f1)
    page = run_page("corpus", corpus="t", model="text+predictions")
    assert any("have a macro F1 of" in text.value for text in page.markdown)
    assert "text and predictions" in command("plan", "t").out


def test_a_column_that_covers_a_part_is_judged_on_that_part():
    frame = answered()
    textgauge.score(frame.assign(llm=frame["llm"][:60]), **QUICK)
    [row] = textgauge.predictions("t").to_dict("records")
    assert (row["judged"], row["unusable"]) == (60, 0)
    assert row["macro_f1"] == pytest.approx(macro_f1(frame[:60], frame["llm"][:60]))


def test_answers_with_several_labels():
    frame = topic_frame(90)
    labels = [[label, "early"][: 1 + (label == "class0")] for label in frame["label"]]
    answers = ["; ".join(own) if own != ["class2"] else "" for own in labels]
    textgauge.score(frame.assign(label=labels, llm=answers), **QUICK)
    [row] = textgauge.predictions("t").to_dict("records")
    assert (row["macro_f1"], row["unusable"]) == (0.75, 0)


def test_a_column_without_any_class_is_refused():
    with pytest.raises(TextgaugeError, match=r"'llm' is a class: it holds 'A', 'B'"):
        textgauge.score(topic_frame(60).assign(llm=["A", "B"] * 30), **QUICK)


def test_a_changed_column_is_scored_again_and_the_same_one_is_not(capsys):
    found = []
    for right in (0.9, 0.2, 0.2):
        frame = answered(right=right).sample(frac=1, random_state=len(found))
        textgauge.score(frame, **QUICK | {"progress": True})
        model = textgauge.task("t").set_index("model").loc["text+predictions", "f1_all"]
        reused = "given predictions: all" in capsys.readouterr().err
        found.append((model > 0.85, reused))
        given = textgauge.predictions("t")["macro_f1"].item()
        assert given == pytest.approx(macro_f1(frame, frame["llm"]))
    assert found == [(True, False), (False, False), (False, True)]


def test_a_model_that_learnt_from_100_labels_is_worth_about_100():
    frame = topic_frame(800, 5, signal=0.15)
    other, frame = frame[:100], frame[100:]
    model = textgauge.Classifier(embeddings="none").fit(other["text"], other["label"])
    textgauge.score(frame.assign(llm=model.predict(frame["text"])), **QUICK)
    [row] = textgauge.predictions("t").to_dict("records")
    assert 50 <= row["labels_to_match"] <= 200
    assert row["labels_to_match_low"] < row["labels_to_match"] < row["labels_to_match_high"]


@pytest.mark.parametrize(("right", "classes"), [(0, 3), (0.6, 3), (0.9, 30)])
def test_predict_is_as_good_as_the_better_of_the_text_and_the_answers(right, classes):
    frame = answered(1100, classes, right, signal=0.15)
    frame = frame.iloc[frame.groupby("label").cumcount().argsort(kind="stable")]  # classes in turn
    project, pool = frame.assign(label=frame["label"][:100]), frame[100:]

    def f1(source, **answers):
        predicted = textgauge.predict(source, **answers, **WORDS)["predicted"]
        return macro_f1(pool, predicted)

    on_text = f1(project.drop(columns="llm"))
    assert f1(project, predictions="llm") > max(on_text, macro_f1(pool, pool["llm"])) - 0.02
    unanswered = project.assign(llm=project["llm"][:100])
    assert f1(unanswered, predictions="llm") == pytest.approx(on_text, abs=0.015)


def test_next_asks_where_the_answers_are_in_doubt():
    frame = answered(600, right=0.7, signal=0.12)
    project = frame.assign(label=frame["label"][:150])
    batch = textgauge.next_batch(project, count=60, predictions="llm", **WORDS)
    is_wrong = frame["llm"] != frame["label"]
    assert is_wrong[batch["row"] - 1].mean() > 2 * is_wrong.mean()


def test_the_check_counts_them():
    frame = answered(240, right=0.95, signal=0.03)
    frame.loc[:19, "label"] = [f"class{(int(label[-1]) + 1) % 3}" for label in frame["label"][:20]]

    def found(source, **answers):
        return (
            textgauge.check(source, all=True, **answers, **WORDS).documents["row"][:30] <= 20
        ).sum()

    assert found(frame.drop(columns="llm")) < 12 and found(frame, predictions="llm") == 20


def test_the_answers_own_mistakes_are_not_taken_for_wrong_labels():
    frame = answered(400, right=0.7, signal=0.03)
    report = textgauge.check(frame, predictions="llm", **WORDS)
    assert (frame["llm"] != frame["label"]).sum() > 60 and report.summary["estimated_wrong"] < 10


def test_answers_that_the_labels_were_copied_from_do_not_vouch_for_them():
    frame = topic_frame(240, signal=0.4)
    frame.loc[:9, "label"] = [f"class{(int(label[-1]) + 1) % 3}" for label in frame["label"][:10]]
    report = textgauge.check(frame.assign(llm=frame["label"]), predictions="llm", **WORDS)
    assert sorted(report.documents["row"]) == [*range(1, 11)]


def test_subsets_and_chosen_labels_keep_each_answer_with_its_document():
    frame = answered(400, 2).assign(source=["wire", "radio"] * 200)
    frame["textgauge_round"] = np.where(frame.index < 100, 1, 0)
    frame.loc[:99, "llm"] = "no idea"  # of the labels that were chosen

    class Copying:
        answer_to = dict(zip(frame["text"], frame["llm"], strict=True))  # noqa: RUF012

        def fit(self, texts, labels):
            return self

        def predict(self, texts):
            return [self.answer_to[text] for text in texts]

    textgauge.score(frame, by="source", learner=Copying, learner_labels="all", **QUICK)
    expected = np.mean([macro_f1(own, own["llm"]) for _, own in frame[100:].groupby("source")])
    assert textgauge.predictions("t")["macro_f1"].item() == pytest.approx(expected)
    f1 = textgauge.task("t").set_index("model")["f1_all"]
    assert f1["Copying"] == pytest.approx(expected) and f1["text+predictions"] > expected - 0.03
