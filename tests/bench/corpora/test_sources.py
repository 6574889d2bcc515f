"""Folders, archives, several files, and what the Python API is handed."""

import bz2
import gzip
import lzma
import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy import sparse

from tests.bench.corpora.saving import (
    ROWS,
    delimited,
    frame,
    json_lines,
    pairs,
    read,
    save,
    skipped,
    tarred,
    workbook,
    zipped,
)
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import Origin, read_corpus
from textgauge.bench.errors import TextgaugeError

CSV = delimited().encode()
FOLDERS = {f"{label}/{k}.txt": text for k, (text, label) in enumerate(ROWS)}
TRAIN, TEST = ROWS[:18], ROWS[18:]
PARTS = {"train": TRAIN, "test": TEST}
CLUTTER = {
    ".DS_Store": b"\0\1",
    "sport/.DS_Store": b"\0\1",
    "__MACOSX/sport/._0.txt": b"\0\5",
    "money/.ipynb_checkpoints/3-checkpoint.txt": "a copy",
    "README.md": "about",
}


def texts_of(label, rows=ROWS):
    return "".join(f"{text}\n" for text, own in rows if own == label)


LAYOUTS = {
    "folders": FOLDERS | CLUTTER,
    "one top folder": {f"top/{name}": text for name, text in FOLDERS.items()},
    "a table with paperwork": {"a.csv": CSV, "LICENSE": "free", "notes.txt": "made, in May"},
    "shards": {"part-0.csv": delimited(TRAIN, None), "part-1.csv": delimited(TEST, None)},
    "a file for each class": {f"{c}.txt": texts_of(c) for c in ("sport", "money")},
    "a record in each file": {
        n[:-3] + "json": json_lines([{"text": t}]) for n, t in FOLDERS.items()
    },
    "partitions": {
        f"label={label}/0.parquet": rows[["text"]].to_parquet()
        for label, rows in frame().groupby("label")
    },
    "labels line for line": {
        "texts.txt": "\n".join(frame().text),
        "labels.txt": "\n".join(frame().label),
    },
    "numbered classes": {
        "data.csv": delimited([(text, 1 + (label == "sport")) for text, label in ROWS]),
        "classes.txt": "money\nsport\n",
    },
}
SPLIT_LAYOUTS = {
    "files": {f"{part}.csv": delimited(rows) for part, rows in PARTS.items()},
    "formats": {
        "a_train.tsv": delimited(TRAIN, delimiter="\t"),
        "a_test.parquet": frame(TEST).to_parquet(),
    },
    "header case": {"train.csv": delimited(TRAIN), "test.csv": delimited(TEST, ("Text", "LABEL"))},
    "tables in folders": {f"{part}/data.csv": delimited(rows) for part, rows in PARTS.items()},
    "sheets": {"a.xlsx": workbook(**{p: [("text", "label"), *rows] for p, rows in PARTS.items()})},
    "parts over classes": {
        f"x-{part}/{c}/{k}": t for part, rows in PARTS.items() for k, (t, c) in enumerate(rows)
    },
    "classes over parts": {
        f"{c}/{part}/{k}": t for part, rows in PARTS.items() for k, (t, c) in enumerate(rows)
    },
    "a file for each of both": {
        f"{part}_{c}.txt": texts_of(c, rows)
        for part, rows in PARTS.items()
        for c in ("sport", "money")
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_on_disk_and_packed(tmp_path, layout):
    files = LAYOUTS[layout]
    assert pairs(read_corpus(save(tmp_path / "plain", files))) == sorted(ROWS)
    assert pairs(read(tmp_path, zipped(files), "a.zip")) == sorted(ROWS)
    assert pairs(read(tmp_path, gzip.compress(tarred(files)), "a.tar.gz")) == sorted(ROWS)


@pytest.mark.parametrize("layout", SPLIT_LAYOUTS)
def test_train_and_test_are_parts_and_not_classes(tmp_path, layout):
    reading = read_corpus(save(tmp_path / "corpus", SPLIT_LAYOUTS[layout]))
    assert pairs(reading) == sorted(ROWS)
    assert reading.summary()["parts"] == {"test": 12, "train": 18}


def test_the_split_that_the_files_give_can_be_named(tmp_path):
    folder = save(tmp_path, SPLIT_LAYOUTS["files"])
    assert read_corpus(folder, ReadOptions(split_column="split")).split_column == "split"
    assert set(read_corpus(folder, ReadOptions(by="split")).corpus.groups) == {"train", "test"}


def test_several_paths_and_their_name(tmp_path):
    save(tmp_path, {f"news_{part}.csv": delimited(rows) for part, rows in PARTS.items()})
    reading = read_corpus([tmp_path / "news_train.csv", str(tmp_path / "news_test.csv")])
    assert (reading.name, len(reading.corpus)) == ("news", 30)
    assert reading.place(18) == "news_test.csv, line 2"


def test_a_document_is_traced_to_its_row_though_rows_are_skipped(tmp_path):
    files = {
        "train.csv": 'Reviews\nid,text,label\na,"two\nlines",x\nb,no label,\n\nc,more words,y\n',
        "test.csv": "id,text,label\nd,,x\ne,last words,y\n",
    }
    both = read_corpus([save(tmp_path, files) / name for name in files])
    assert (both.input_rows, both.input_row_count) == ([0, 2, 4], 5)
    assert list(map(both.origin, range(3))) == [
        Origin(1, "a", "train.csv", 3),
        Origin(3, "c", "train.csv", 6),
        Origin(2, "e", "test.csv", 3),
    ]
    assert read_corpus(frame()).origin(4) == Origin(5, None, None)


@pytest.mark.parametrize("test", [frame(TEST)[["text"]], frame(TEST).assign(label=-1)])
def test_a_test_file_with_secret_labels_is_skipped(tmp_path, test):
    files = {"train.csv": CSV, "test.csv": test.to_csv(), "sample_submission.csv": "id,label\n1,a"}
    reading = read_corpus(save(tmp_path / "corpus", files))
    assert (pairs(reading), skipped(reading)) == (sorted(ROWS), {"no label": 12})
    assert reading.corpus.parts is None


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": CSV, "a.parquet": frame().to_parquet()}, "hold the same texts"),
        ({"text.txt": "a b\nc d", "labels.txt": "x\nx\ny"}, "2 lines, but .*labels.txt has 3"),
        ({"pos/1.txt": "a b", "pos/2.txt": "c d"}, "a folder for each of two or more"),
        ({"all.csv": CSV, **SPLIT_LAYOUTS["files"]}, "all.csv.*same documents again"),
        ({"a.csv": CSV, "b.csv": delimited(TEST, ("body", "topic"))}, "b.csv has the columns"),
    ],
)
def test_files_that_may_not_belong_together_are_refused(tmp_path, files, message):
    with pytest.raises(TextgaugeError, match=message):
        read_corpus(save(tmp_path / "corpus", files))


def test_train_can_be_a_class_and_unsup_is_none(tmp_path):
    files = {"train/1": "rails", "bus/1": "road", "unsup/1": "who knows", "bus/2.pdf": b"%PDF-1"}
    reading = read_corpus(save(tmp_path / "corpus", files))
    assert reading.corpus.classes == {"bus": 1, "train": 1}
    assert skipped(reading) == {"no label": 1, "no plain text": 1}
    assert reading.pool.texts == ["who knows"]


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lzma.compress, lambda b: pa.compress(b, "zstd", asbytes=True)],
)
def test_compression_is_known_by_content(tmp_path, pack):
    assert pairs(read(tmp_path, pack(CSV), "corpus.csv.gz")) == sorted(ROWS)


def test_an_archive_writes_nothing_wherever_its_names_point(tmp_path):
    files = {f"../../{name}": text for name, text in FOLDERS.items()}
    folder = tmp_path / "a" / "b"
    for content in (zipped(files), tarred(files)):
        assert pairs(read(folder, content, "x.zip")) == sorted(ROWS)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [folder / "x.zip"]


def test_a_link_back_up_is_not_followed_for_ever(tmp_path):
    folder = save(tmp_path / "corpus", FOLDERS)
    (folder / "sport" / "up").symlink_to(folder)
    assert pairs(read_corpus(folder)) == sorted(ROWS)


def test_svmlight_from_0_or_from_1_is_one_corpus(tmp_path):
    save(tmp_path, {"a.labels.txt": "x\ny\nz\n", "b.labels.txt": "x\ny\nz\n"})
    zero = read(tmp_path, "# note\n0,2 0:1 4:2\n1 1:3 # note\n", "a.svmlight").corpus
    one = read(tmp_path, "0,2 1:1 5:2\n1 2:3\n", "b.txt").corpus
    assert zero.content_hash == one.content_hash
    assert list(one.labels) == [("x", "z"), ("y",)]
    assert one.matrix.toarray().tolist() == [[1, 0, 2], [0, 3, 0]]


def test_svmlight_parts_of_different_widths(tmp_path):
    files = {"train.svm": "+1 1:1 2:1\n-1 2:1\n", "test.svm": "1 2:5 2000000000:1\n"}
    corpus = read_corpus(save(tmp_path / "corpus", files)).corpus
    assert corpus.matrix.toarray().tolist() == [[0, 5, 1], [1, 1, 0], [0, 1, 0]]
    assert corpus.classes == {"-1": 1, "1": 2}


@pytest.mark.parametrize(
    ("header", "rows", "labels"),
    [
        ("@relation r\n@attribute c {x,y}", "{1 2}\n{0 y,2 1}", [("x",), ("y",)]),
        ("@relation r\n@attribute c {x,y}", "x,2,0\ny,0,1", [("x",), ("y",)]),
        (
            "@relation 'r -C 2'\n@attribute x {0,1}\n@attribute y {0,1}",
            "{0 1,1 1,2 2}\n{1 1,3 1}",
            [("x", "y"), ("y",)],
        ),
    ],
)
def test_arff_of_word_counts(tmp_path, header, rows, labels):
    content = f"% note\n{header}\n@attribute cat numeric\n@attribute dog numeric\n@data\n{rows}\n"
    corpus = read(tmp_path, content, "a.arff").corpus
    assert (list(corpus.labels), corpus.feature_names) == (labels, ["cat", "dog"])
    assert corpus.matrix.toarray().tolist() == [[2, 0], [0, 1]]


def test_what_python_hands_over():
    data = frame()
    for source in (data, data.set_index("label"), (data.text, data.label), data.to_dict("records")):
        assert pairs(read_corpus(source)) == sorted(ROWS)
    assert pairs(read_corpus(pd.DataFrame(ROWS))) == sorted(ROWS)
    assert pairs(read_corpus(pa.Table.from_pandas(data))) == sorted(ROWS)


def test_a_sparse_matrix_with_labels():
    matrix = sparse.coo_matrix([[1, 0, 2], [0, 0, 3], [4, 0, 0]])
    corpus = read_corpus((matrix, np.array([1, 0, 1])), ReadOptions()).corpus
    assert corpus.matrix.toarray().tolist() == [[1, 2], [0, 3], [4, 0]]
    assert corpus.classes == {"0": 1, "1": 2}
    indicators = sparse.csr_array([[1, 1], [0, 1], [0, 0]])
    assert list(read_corpus((matrix, indicators)).corpus.labels) == [("0", "1"), ("1",), ()]
    with pytest.raises(TextgaugeError, match="3 documents and 2 labels"):
        read_corpus((matrix, ["a", "b"]))
    with pytest.raises(TextgaugeError, match="row 1: a feature has the value nan"):
        read_corpus((sparse.csr_array([[1], [np.nan]]), ["a", "b"]))


@pytest.mark.slow
def test_tables_are_read_and_audited_without_scikit_learn(tmp_path):
    save(tmp_path, {"a.csv": CSV, "a.parquet": frame().to_parquet()})
    code = (
        "import sys; from textgauge.bench.audit import audit;"
        "from textgauge.bench.corpora.reading import read_corpus;"
        "[audit(read_corpus(path)) for path in ('a.csv', 'a.parquet')];"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
