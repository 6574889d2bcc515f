"""Each mistake gets its cause, its place and its cure."""

import gzip

import pytest

from tests.bench.corpora.saving import delimited, frame, read, tarred, workbook, zipped
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

CSV = delimited()
MISTAKES = {
    "empty.csv": ("", "empty.csv is empty"),
    "header.csv": ("text,label\n", "no rows of data"),
    "unlabelled.csv": (
        frame()[["text"]].assign(id=range(30)).to_csv(),
        "no column of labels.*--label-column",
    ),
    "numbers.csv": ("a,b\n" + "1,2\n3,4\n" * 9, "no column of text.*--text-column"),
    "index.csv": (
        delimited([(f"{k}.txt", k % 2) for k in range(9)], ("file", "label")),
        "no column of text",
    ),
    "prose.txt": ("one line of words\nand another\n", "one column.*--delimiter"),
    "cut.csv": (CSV + '"never closed,sport\n', "line 32: a quote opens"),
    "early quote.csv": (CSV.replace("a late", '"a late', 1), "line 3: a quote opens"),
    "commas.csv": (CSV + "one, two,sport\n", "line 32: 3 cells where there are 2"),
    "bad.jsonl": ('{"text": "a", "label": 1}\n{"text": "b", "lab\n', "line 2, column 15"),
    "bad.json": ('[\n{"text": "a"},\n]', "line 3, column 1"),
    "bad.svm": ("1 1:1\n# note\n1 1:1\n2 1:x\n1 1:1", "line 4: this is not svmlight"),
    "bad.arff": ("@relation r\n@attribute t string\n@attribute c {a}\n@data\nx,a\ny,b\n", "line 6"),
    "cut.sgm": ('<REUTERS A="1">\n</REUTERS>\n<REUTERS A="2">\n', "line 3: this story"),
    "cut.parquet": (frame().to_parquet()[:-20], "cut.parquet is damaged"),
    "cut.csv.gz": (gzip.compress(CSV.encode())[:-20], "cut.csv.gz cannot be unpacked"),
    "cut.zip": (zipped({"a.csv": CSV})[:-30], "cut.zip cannot be unpacked"),
    "cut.tar": (tarred({"a/1": "x", "b/1": "y", "b/2": "z"})[:2048], "breaks off at byte 2,048"),
    "cut.xlsx": (workbook(a=[("a", "b")])[:-30], "cut.xlsx cannot be unpacked"),
    "letter.docx": (zipped({"[Content_Types].xml": "<a/>"}), "cannot be read as a workbook"),
    "nothing.zip": (zipped({".DS_Store": "x"}), "holds no files"),
    "picture.png": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not utf-8 text.*formats read"),
    "feed.xml": ("<?xml version='1.0'?><a/>", "format that is not read"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_bad_file(tmp_path, name):
    content, message = MISTAKES[name]
    with pytest.raises(TextgaugeError, match=message):
        read(tmp_path, content, name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label_column": "kind"}, "no column 'kind'. Use one of: 'text', 'label'"),
        ({"text_columns": ("body",)}, "no column 'body'"),
        ({"by": "site"}, "no column 'site'"),
        (
            {"label_column": "text,label", "text_columns": ("1",)},
            "line 2: column 'label' has 'sport'",
        ),
        ({"encoding": "klingon"}, "no encoding 'klingon'"),
        ({"encoding": "ascii"}, "line 2: this is not ascii text"),
        ({"encoding": "utf-16"}, "not utf-16 text"),
        ({"delimiter": "::"}, "cannot be the delimiter"),
        ({"label_names": "gone.txt"}, "no file or folder gone.txt"),
    ],
)
def test_a_bad_option(tmp_path, options, message):
    with pytest.raises(TextgaugeError, match=message):
        read(tmp_path, CSV, **options)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("gone.csv", "no file or folder gone.csv"),
        ("", "not a path"),
        (7, "int is not a corpus"),
        ([], "not a corpus"),
    ],
)
def test_a_bad_source(source, message):
    with pytest.raises(TextgaugeError, match=message):
        read_corpus(source)
