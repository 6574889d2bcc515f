"""Surveys, exports and annotators' files are read rightly, or after a question."""

import json

import pytest

from tests.bench.corpora.projects import (
    CLASSES,
    CLEAR,
    CODED,
    FLAGS,
    LINES,
    ROWS,
    TICKS,
    UNCLEAR,
    argilla,
    files_by,
    table,
)
from tests.bench.corpora.saving import delimited, json_lines, pairs, read, save
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError


def options_with(keyword, value):
    return ReadOptions(**{"text_columns" if keyword == "text_column" else keyword: value})


@pytest.mark.parametrize(("files", "documents"), CLEAR.values(), ids=CLEAR)
def test_what_is_clear_is_read_without_a_question(tmp_path, files, documents):
    reading = read_corpus(save(tmp_path, files))
    assert pairs(reading) == sorted(documents)
    left_out = len(reading.pool) + reading.merged + sum(rows.count for rows in reading.skipped)
    assert len(documents) + left_out == reading.input_row_count


@pytest.mark.parametrize(("files", "question", "cures"), UNCLEAR.values(), ids=UNCLEAR)
def test_each_cure_that_a_question_offers_works(tmp_path, files, question, cures):
    with pytest.raises(TextgaugeError, match=question) as asked:
        read_corpus(save(tmp_path, files))
    assert {option.name for option in asked.value.message.options} == cures.keys()
    for keyword, (value, documents) in cures.items():
        assert pairs(read_corpus(tmp_path, options_with(keyword, value))) == sorted(documents)


def test_columns_that_look_like_votes_can_be_classes(tmp_path):
    save(tmp_path, table(("text", "rude", "toxic", "vile"), TICKS))
    classes = read_corpus(tmp_path, ReadOptions(votes=False)).corpus.classes
    assert list(classes.values()) == [sum(column) for column in zip(*TICKS, strict=True)]


def test_annotators_files_may_each_have_several_label_columns(tmp_path):
    for who, flags in (("al", FLAGS), ("al 2", FLAGS), ("al 3", FLAGS[::-1])):
        save(tmp_path, table(("text", *CLASSES), flags, f"{who}.csv"))
    assert pairs(read_corpus(tmp_path, ReadOptions(votes=True))) == sorted(CODED)


def test_a_given_name_proves_the_header(tmp_path):
    content = delimited(ROWS, ("what people wrote to us", "sport"))
    assert pairs(read(tmp_path, content, label_column="Sport")) == sorted(ROWS)


@pytest.mark.parametrize(
    ("case", "annotators"),
    [
        ("annotators", ["annotator_1", "annotator_2", "annotator_3"]),
        ("a sheet for each person", ["a.xlsx/ann", "a.xlsx/bob", "a.xlsx/cy"]),
        ("Argilla through pandas", ["ann", "bob", "cy"]),
    ],
)
def test_votes_keep_their_annotators(tmp_path, case, annotators):
    files = CLEAR[case][0]
    reading = read_corpus([save(tmp_path, files) / name for name in files])
    assert [vote.annotator for vote in reading.votes[0]] == annotators


def test_a_text_that_recurs_in_each_annotators_file_stays_several_documents(tmp_path):
    files = {
        n: f"{rows}Okay.,arts\nOkay.,money\n" for n, rows in files_by(["al", "bo", "cy"]).items()
    }
    expected = sorted([*ROWS, ("Okay.", "arts"), ("Okay.", "money")])
    assert pairs(read_corpus(save(tmp_path, files))) == expected


def test_an_export_without_answers_is_only_a_pool(tmp_path):
    save(tmp_path, {"a.jsonl": json_lines(argilla("label")[30:])})
    assert len(read_corpus(tmp_path, needs_labels=False).pool) == 30
    with pytest.raises(TextgaugeError, match="no column of labels"):
        read_corpus(tmp_path)


def test_files_of_texts_and_of_labels_never_become_classes(tmp_path):
    save(tmp_path, {"posts.txt": LINES[0], "verdicts.txt": LINES[1]})
    with pytest.raises(TextgaugeError, match=r"labels seem to be in .*verdicts.*train_labels"):
        read_corpus(tmp_path)
    (tmp_path / "verdicts.txt").rename(tmp_path / "posts_labels.txt")
    assert pairs(read_corpus(tmp_path)) == sorted(ROWS)


def test_empty_lists_at_the_end_count_once_a_labelled_row_follows(tmp_path):
    records = [{"text": text, "labels": labels} for text, *labels in CODED]
    records += [{"text": "nothing of the kind", "labels": []}] * 20
    assert "move a labelled row" in read(tmp_path, json_lines(records), "a.jsonl").notes[0]
    moved = json_lines([*records[1:], records[0]])
    assert len(read(tmp_path, moved, "a.jsonl").corpus) == 80


def test_nan_is_a_language():
    codes = ["nan", "eng", "deu", "fra", "spa", "ita", "nld", "swe", "fin", "pol", "ces"]
    assert "nan" in read_corpus(([f"text {k}" for k in range(11)], codes)).corpus.classes


def test_lines_of_rasa_and_arff(tmp_path):
    rasa = read_corpus(save(tmp_path / "rasa", CLEAR["Rasa with comments"][0]))
    assert [rasa.origin(k).line for k in (0, 1)] == [5, 9]
    header = "@relation r\n@attribute text string\n@attribute class {a,b}\n@data\n"
    arff = read(tmp_path, f"{header}'one two',a\n% a remark\n\n'three four',b\n", "a.arff")
    assert [arff.origin(k).line for k in (0, 1)] == [5, 8]


def test_each_reported_file_is_read_rightly(shared):
    cases = json.loads((shared / "reported/expected.json").read_text())
    unclear = "label_studio_old_label_beside_new.json"
    with pytest.raises(TextgaugeError, match="could be the label: 'label', 'sentiment'"):
        read_corpus(shared / "reported" / unclear)
    cases[unclear]["args"] = ["--label-column", "sentiment"]
    for name, case in cases.items():
        options = ReadOptions(label_column=case["args"][1] if "args" in case else None)
        summary = read_corpus(shared / "reported" / name, options).summary()
        assert {key: summary[key] for key in case.get("read", ())} == case.get("read", {}), name
