"""Several rows, files or responses for one document."""

import random
from collections import Counter

import pandas as pd
import pytest

from tests.bench.corpora.saving import ROWS, delimited, json_lines, pairs, read, save, skipped
from textgauge.bench.audit import audit
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.corpora.tables.merging import TIED
from textgauge.bench.corpora.tables.votes import majority
from textgauge.bench.errors import TextgaugeError

CLASSES = ("arts", "money", "sport")
PEOPLE = ("ann", "bob", "cy")
SETS = [(text, *sorted({label, CLASSES[k % 3]})) for k, (text, label) in enumerate(ROWS)]
BY_LABEL = [(k, text, label) for k, (text, *labels) in enumerate(SETS) for label in labels]


def votes(k):
    """One annotator in turn is wrong."""
    return ["arts" if k % 4 == who else ROWS[k][1] for who in range(3)]


BY_VOTE = pd.DataFrame(
    [
        (k, ROWS[k][0], vote, who)
        for k in range(30)
        for who, vote in zip(PEOPLE, votes(k), strict=True)
    ],
    columns=["id", "text", "label", "annotator"],
)


@pytest.mark.parametrize("name", ["id", "doc_id", "Unnamed: 0"])
def test_a_row_for_each_label(tmp_path, name):
    reading = read(tmp_path, delimited(BY_LABEL, (name, "text", "label")))
    assert (pairs(reading), reading.merged) == (sorted(SETS), len(BY_LABEL) - 30)
    assert not reading.skipped
    assert "labels add up" in reading.notes[0]
    assert [reading.origin(k).id for k in range(30)] == list(map(str, range(30)))


def test_rows_stay_apart_on_request(tmp_path):
    reading = read(tmp_path, delimited(BY_LABEL, ("id", "text", "label")), id_column="none")
    assert len(reading.corpus) == len(BY_LABEL)


def test_without_an_id_the_audit_offers_a_cure_that_works(tmp_path):
    content = delimited([row[1:] for row in BY_LABEL])
    (finding,) = [f for f in audit(read(tmp_path, content)) if f.kind == "conflicting-labels"]
    (option,) = finding.message.options
    assert pairs(read(tmp_path, content, **{option.name: option.value})) == sorted(SETS)


@pytest.mark.parametrize(
    "data",
    [
        BY_VOTE,
        BY_VOTE.drop(columns="id"),
        BY_VOTE.drop(columns="annotator"),
        BY_VOTE.assign(annotation_id=range(90)).rename(columns={"annotator": "user_id"}),
        BY_VOTE.assign(id=range(90)),
        BY_VOTE.rename(columns={"text": "comment_text"}).sample(frac=1, random_state=0),
    ],
)
def test_a_row_for_each_annotator(data):
    reading = read_corpus(data)
    assert (pairs(reading), reading.merged, reading.skipped) == (sorted(ROWS), 60, [])
    assert "majority" in reading.notes[0]


def test_a_tie_is_skipped_and_counted():
    reading = read_corpus(BY_VOTE[BY_VOTE.annotator != "cy"])
    assert pairs(reading) == sorted(row for k, row in enumerate(ROWS) if k % 4 > 1)
    assert (reading.merged, skipped(reading)) == (30, {TIED: 16})
    assert (reading.tied.texts[0], reading.tied.origin(1).id) == (ROWS[0][0], "1")
    assert reading.tied.votes[0] == [("ann", ("arts",)), ("bob", ("sport",))]
    assert reading.votes[0] == [("ann", ("sport",)), ("bob", ("sport",))]


def test_each_row_is_counted_once_as_a_document_as_merged_or_as_skipped(tmp_path):
    content = BY_VOTE.to_csv(index=False) + "30,nobody has labelled this,,ann\n"
    summary = read(tmp_path, content).summary()
    assert (summary["documents"], summary["merged"], summary["unlabelled"]) == (30, 60, 1)
    assert summary["skipped"] == 0
    assert "90 rows are merged into 30 documents" in summary["notes"][0]


def test_raters_vote_on_each_of_several_columns():
    data = pd.get_dummies(BY_VOTE, columns=["label"], prefix="", prefix_sep="")
    assert pairs(read_corpus(data.rename(columns={"annotator": "rater_id"}))) == sorted(ROWS)


def test_an_id_of_something_else_merges_nothing():
    data = pd.DataFrame([*ROWS, *ROWS[:3]], columns=["text", "label"])
    assert len(read_corpus(data.assign(thread_id=[1, 2, 3] * 11)).corpus) == 33


def test_ids_that_start_again_in_each_part_merge_nothing(tmp_path):
    rows = [(k, *row) for k, row in enumerate(ROWS)]
    header = ("id", "text", "label")
    files = {"train.csv": delimited(rows, header), "test.csv": delimited(rows[:5], header)}
    reading = read_corpus(save(tmp_path, files))
    assert (len(reading.corpus), reading.origin(1).id) == (35, "1")


def test_a_long_table_with_a_row_for_every_label():
    rows = [(k, t, c, int(c in own)) for k, (t, *own) in enumerate(SETS) for c in CLASSES]
    assert pairs(
        read_corpus(pd.DataFrame(rows, columns=["id", "text", "label", "value"]))
    ) == sorted(SETS)


@pytest.mark.parametrize("with_hash", [True, False])
def test_prodigy_asks_about_each_label(tmp_path, with_hash):
    tasks = [
        {"text": text, "label": label, "answer": "accept" if label in own else "reject"}
        | ({"_input_hash": k, "_task_hash": f"{k}{label}"} if with_hash else {})
        for k, (text, *own) in enumerate([*SETS, ("none of them at all",), ("still open",)])
        for label in CLASSES
    ]
    reading = read(tmp_path, json_lines(tasks[:-1]), "a.jsonl")
    assert pairs(reading) == sorted([*SETS, ("none of them at all",)])


@pytest.mark.parametrize(
    "reject", ["Reject", " reject ", "reject".ljust(40), "reject.", "ｒｅｊｅｃｔ"]
)
def test_a_retyped_or_missing_answer_makes_no_rejected_label_count(tmp_path, reject):
    tasks = [
        {"text": text, "label": label, "answer": "accept" if label in own else reject}
        for text, *own in SETS
        for label in CLASSES
    ]
    tasks.append({"text": "not answered yet", "label": CLASSES[0]})
    assert pairs(read(tmp_path, json_lines(tasks), "a.jsonl")) == sorted(SETS)


def test_answers_in_prose_are_not_normalised(monkeypatch):
    monkeypatch.setattr("textgauge.bench.corpora.tables.votes.normalize", None)
    data = pd.DataFrame([(f"Accept… {t}", c) for t, c in ROWS], columns=["answer", "label"])
    assert pairs(read_corpus(data)) == sorted(data.itertuples(index=False, name=None))


def test_doccano_has_a_file_for_each_annotator(tmp_path):
    files = {
        f"{who}.jsonl": json_lines(
            {"id": row.id, "text": row.text, "label": [row.label], "Comments": []}
            for row in rows.itertuples()
        )
        for who, rows in BY_VOTE.groupby("annotator")
    }
    files["admin.jsonl"] = json_lines(
        {"id": k, "text": t, "label": [], "Comments": []} for k, (t, _) in enumerate(ROWS)
    )
    assert pairs(read_corpus(save(tmp_path, files))) == sorted(ROWS)


def test_one_corpus_in_two_formats_is_still_refused(tmp_path):
    data = BY_VOTE.drop_duplicates("id")
    save(tmp_path, {"a.csv": data.to_csv(index=False), "a.parquet": data.to_parquet(index=False)})
    with pytest.raises(TextgaugeError, match="hold the same texts"):
        read_corpus(tmp_path)


def argilla_columns(k):
    return {
        "label.responses": [*votes(k), "arts", "arts"],
        "label.responses.users": [*PEOPLE, "di", "ed"],
        "label.responses.status": ["submitted"] * 3 + ["discarded"] * 2,
        "label.suggestion": "arts",
    }


def argilla_objects(k):
    responses = [
        {"user_id": who, "value": [vote], "status": "submitted"}
        for who, vote in zip(PEOPLE, votes(k), strict=True)
    ]
    return {"label": responses, "label-suggestion": "arts"}


@pytest.mark.parametrize("about", [argilla_columns, argilla_objects, lambda k: {"label": votes(k)}])
def test_responses_in_one_record(tmp_path, about):
    records = [{"text": text, **about(k)} for k, (text, _) in enumerate(ROWS)]
    readings = [
        read(tmp_path, json_lines(records), "a.jsonl"),
        read(tmp_path, pd.DataFrame(records).to_parquet(), "a.parquet"),
        read_corpus(pd.read_parquet(tmp_path / "a.parquet"), ReadOptions()),
    ]
    for reading in readings:
        assert pairs(reading) == sorted(ROWS)
        assert "majority" in reading.notes[0]
        assert [vote.labels for vote in reading.votes[0]] == [(vote,) for vote in votes(0)]
        assert tuple(vote.annotator for vote in reading.votes[0]) in (PEOPLE, (None,) * 3)


def test_majority_against_counting():
    rng = random.Random(0)
    for _ in range(300):
        cast = rng.choices("abc", k=rng.randint(1, 6))
        counts = Counter(cast)
        best = [label for label in counts if counts[label] == max(counts.values())]
        assert majority([(vote,) for vote in cast]) == (tuple(best) if len(best) == 1 else None)
    assert majority([("a", "b"), ("a", "c"), ("b",)]) == ("a", "b")
    assert majority([("a", "b"), ("c",)]) is None
