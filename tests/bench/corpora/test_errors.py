"""Each mistake gets its cause, its place and its cure."""

import gzip
import pickle

import pytest

from tests.bench.corpora.saving import ROWS, delimited, frame, read, tarred, workbook, zipped
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

CSV = delimited()
MISTAKES = {
    "empty.csv": ("", "empty.csv is empty"),
    "header.csv": ("text,label\n", "no rows of data"),
    "unlabelled.csv": (
        frame()[["text"]].assign(id=range(30)).to_csv(),
        "no column of labels.*label_column=",
    ),
    "numbers.csv": ("a,b\n" + "1,2\n3,4\n" * 9, "no column of text.*text_column="),
    "index.csv": (
        delimited([(f"{k}.txt", k % 2) for k in range(9)], ("file", "label")),
        "no column of text",
    ),
    "prose.txt": ("one line of words\nand another\n", "one column.*delimiter="),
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
    "letter.docx": (
        zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"}),
        "is a word processor's document",
    ),
    "hollow.xlsx": (zipped({"[Content_Types].xml": "<a/>"}), "cannot be read as a workbook"),
    "results.zip": (
        zipped({"manifest.json": '{"format": 1, "studies": []}', "0/runs.parquet": "PAR1"}),
        "bundle of textgauge's results.*textgauge import",
    ),
    "frame.pkl": (pickle.dumps(frame()), "is a Python pickle"),
    "settings.yaml": ("name: test\nsize: 3\n", "is YAML without Rasa's intents"),
    "nlu.yml": ("nlu:\n- intent: a\n  examples: [\n", "line 4: this is not Rasa's YAML"),
    "numbers.vw": ("1 |w 7:0.2 9:0.5\n-1 2.0 'b |w 3:1\n", "Vowpal Wabbit"),
    "words.txt": ("1 |title good film |body fine\n2 |title bad film\n", "Vowpal Wabbit"),
    "backslash.csv": ('text\n"one, two"\n"in C:\\"\n"last, one"\n', "no column of labels"),
    "loose.zip": (
        zipped({f"{k}.txt": "One line, with a comma.\nAnother\n" * 9 for k in range(9)}),
        "9 text files, but no labels. Sort the files into a folder",
    ),
    "titled.zip": (
        zipped(
            {f"{text[:-9]} {k}.txt".replace('"', ""): text for k, (text, _) in enumerate(ROWS[:6])}
        ),
        "6 text files, but no labels",
    ),
    "words.svm": ("spam 1:1\nham 2:1\n", r"line 1: this is not svmlight \(spam 1:1\)"),
    "nothing.zip": (zipped({".DS_Store": "x"}), "holds no files"),
    "picture.png": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture.png is a picture"),
    "noise.bin": (bytes(range(256)), "not utf-8 text.*formats read"),
    "feed.xml": ("<?xml version='1.0'?><a/>", "is XML or HTML"),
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
            "column 'text' holds texts",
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
