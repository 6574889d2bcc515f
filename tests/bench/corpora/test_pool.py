"""Rows without a label, files that add more, and columns of a model's answers."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from tests.bench.corpora.saving import ROWS, delimited, frame, json_lines, read, save, workbook
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.origins import Origin
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

TEXTS = [f'Text {k}, which "nobody" has read' if k % 3 else f"Plain text {k}" for k in range(40)]
GAP = ["", ""]
ONLY_TEXTS = {
    "a.csv": delimited([(text,) for text in TEXTS], ("text",)),
    "b.csv": delimited([(text, "") for text in TEXTS]),
    "c.csv": delimited([(t, f"site{k % 2}") for k, t in enumerate(TEXTS)], ("body", "source")),
    "unquoted.csv": "\n".join(["text", *TEXTS]),
    "d.txt": "\n".join(TEXTS),
    "e.jsonl": json_lines({"text": text} for text in TEXTS),
    "f.xlsx": workbook(one=[("text",), *((text,) for text in TEXTS)]),
}


def test_unlabelled_rows_are_the_pool_and_leave_the_corpus_as_it_was(tmp_path):
    reading = read(tmp_path, delimited([("not yet", ""), *ROWS, ("nor this", "")]))
    assert reading.corpus.content_hash == read_corpus(frame()).corpus.content_hash
    assert (reading.pool.texts, reading.pool.input_rows) == (["not yet", "nor this"], [0, 31])
    assert (reading.pool.origin(1), reading.skipped) == (Origin(32, None, None, 33), [])


def test_the_end_of_a_markdown_block_is_no_text(tmp_path):
    reading = read(tmp_path, f"```csv\n{delimited()}```\n")
    assert (len(reading.corpus), len(reading.pool)) == (30, 0)


@pytest.mark.parametrize("name", ONLY_TEXTS)
def test_a_source_without_labels_is_a_pool_but_no_corpus(tmp_path, name):
    path = save(tmp_path, ONLY_TEXTS) / name
    alone = read_corpus(path, needs_labels=False)
    assert (len(alone.corpus), alone.pool.texts) == (0, TEXTS)
    added = read_corpus(frame(), ReadOptions(pool=path))
    assert (added.pool.texts, added.pool.origin(0).file) == (TEXTS, name)
    assert added.pool.input_rows == list(range(30, 70))
    assert (added.input_row_count, added.pool.input_row_count) == (30, 70)
    with pytest.raises(TextgaugeError, match="label"):
        read_corpus(path)


@pytest.mark.parametrize(
    "pool", [TEXTS, pd.Series(TEXTS), np.array(TEXTS), pd.DataFrame({"text": TEXTS, "label": "x"})]
)
def test_a_pool_in_memory(pool):
    assert read_corpus(frame(), ReadOptions(pool=pool)).pool.texts == TEXTS


def test_loose_documents_and_a_file_named_as_unlabelled(tmp_path):
    save(tmp_path / "loose", {f"{k:02}.txt": text for k, text in enumerate(TEXTS)})
    assert read_corpus(frame(), ReadOptions(pool=tmp_path / "loose")).pool.texts == TEXTS
    save(tmp_path / "both", {"done.csv": delimited(), "unlabelled.csv": ONLY_TEXTS["a.csv"]})
    assert read_corpus(tmp_path / "both").pool.texts == TEXTS


def test_a_few_labels_under_any_name_are_found():
    data = pd.concat([frame(), pd.DataFrame({"text": TEXTS})]).rename(columns={"label": "queue"})
    reading = read_corpus(data, needs_labels=False)
    assert (len(reading.corpus), len(reading.pool)) == (30, 40)


def test_the_pool_of_a_matrix_has_the_columns_of_the_corpus():
    matrix = csr_array([[1, 0, 2], [0, 0, 3], [4, 5, 6]])
    reading = read_corpus((matrix, ["a", "b", None]), ReadOptions(pool=csr_array([[7, 8, 0]])))
    assert reading.pool.matrix.toarray().tolist() == [[4, 6], [7, 0]]
    with pytest.raises(TextgaugeError, match="cannot join the pool"):
        read_corpus((matrix, ["a", "b", None]), ReadOptions(pool=TEXTS))


def test_a_pool_needs_the_groups():
    data = frame().assign(site=["a", "b"] * 15)
    pool = pd.DataFrame({"text": TEXTS[:2], "Site": ["b", "a"]})
    assert read_corpus(data, ReadOptions(by="site", pool=pool)).pool.groups == ["b", "a"]
    with pytest.raises(TextgaugeError, match="no column 'site'"):
        read_corpus(data, ReadOptions(by="site", pool=TEXTS))


def test_predictions_are_never_the_label_or_the_text():
    data = frame([*ROWS, ("not yet", None)]).rename(columns={"label": "topic", "text": "body"})
    data = data.assign(label="Sport.", text=[f"I would say that this is {k}" for k in range(31)])
    reading = read_corpus(data, ReadOptions(predictions=("label", "text"), pool=["one more"]))
    assert reading.corpus.content_hash == read_corpus(frame()).corpus.content_hash
    assert reading.predictions["label"] == ["Sport."] * 30
    assert reading.pool.predictions["label"] == ["Sport.", ""]
    with pytest.raises(TextgaugeError, match="has its labels in 'topic'"):
        read_corpus(data, ReadOptions(label_column="topic", predictions="topic"))


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.csv", 'A title\n\ntext,label\n"two\nlines",a\n\nmore words,b\n', [4, 6]),
        ("a.csv", "sep=;\ntext;label\nsome words;a\nmore words;b\n", [2, 3]),
        ("a.xlsx", workbook(a=[GAP, ["text", "label"], ["a\nb", "a"], GAP, ["c", "b"]]), [3, 5]),
        ("a.jsonl", '{"text": "a", "label": "a"}\n\n{"text": "b", "label": "b"}', [1, 3]),
        ("a.parquet", frame(ROWS[2:4]).to_parquet(), [None, None]),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_line_is_what_a_spreadsheet_or_an_editor_shows(tmp_path, name, content, lines):
    reading = read(tmp_path, content, name)
    assert [(reading.origin(k).row, reading.origin(k).line) for k in (0, 1)] == [
        (1, lines[0]),
        (2, lines[1]),
    ]


def test_the_round_of_each_label_is_handed_on_and_is_never_the_label(tmp_path):
    rounds = ["", "0", "1", "2.0"]
    rows = [(text, rounds[k % 4], label) for k, (text, label) in enumerate(ROWS)]
    reading = read(tmp_path, delimited(rows, ("text", "textgauge_round", "verdict")))
    assert (reading.label_columns, reading.rounds[:4]) == (["verdict"], [0, 0, 1, 2])
    assert read(tmp_path, delimited(ROWS)).rounds is None
    with pytest.raises(TextgaugeError, match="'textgauge_round' has 'late'"):
        read(
            tmp_path, delimited([(*r, "late") for r in ROWS], ("text", "label", "textgauge_round"))
        )
