"""One corpus, saved as people save tables."""

import csv
import io
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.bench.corpora.saving import (
    CLASSES,
    ROWS,
    delimited,
    frame,
    json_lines,
    pairs,
    read,
    skipped,
    workbook,
)
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.corpora.tables.columns import ColumnError
from textgauge.bench.errors import TextgaugeError

CSV = delimited()
FLIPPED = [(label, text) for text, label in ROWS]
RECORDS = frame().to_dict("records")
SHEET = [("text", "label"), *ROWS]
SAME = {
    "semicolons.csv": delimited(delimiter=";"),
    "pipes.txt": delimited(delimiter="|"),
    "tabs.csv": delimited(delimiter="\t"),
    "tabs unquoted.tsv": "".join(f"{label}\t{text}\n" for text, label in ROWS),
    "all quoted.csv": delimited(quoting=csv.QUOTE_ALL),
    "single quotes.csv": delimited(quoting=csv.QUOTE_ALL, quotechar="'"),
    "backslashes.csv": delimited(quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
    "commas unquoted.csv": "label,text\n" + "".join(f"{a},{b}\n" for a, b in FLIPPED),
    "space after comma.csv": "".join(
        f"{label}, " + delimited([(text,)], None) for text, label in [("text", "label"), *ROWS]
    ),
    "windows.csv": CSV.replace("\n", "\r\n"),
    "windows twice.csv": CSV.replace("\n", "\r\r\n"),
    "old mac.csv": CSV.replace("\n", "\r"),
    "mark.csv": CSV.encode("utf-8-sig"),
    "excel.txt": delimited(delimiter="\t").encode("utf-16"),
    "cp1252.csv": CSV.encode("cp1252"),
    "hint.csv": "sep=;\n" + delimited(delimiter=";"),
    "title.csv": "Our reviews\nExported on Monday, by Ann\n\n" + CSV,
    "title over odd names.csv": "Reviews, 2024\n"
    + delimited([(*row, f"r{k}") for k, row in enumerate(ROWS)], ("v1", "v2", "v3")),
    "padded title.csv": "Our reviews,\n,\n" + CSV + ",\n,\n",
    "blank rows.csv": CSV.replace("\n", "\n\n  \n"),
    "capitals.CSV": delimited(header=(" TEXT ", "Label")),
    "spaces.csv": delimited([(text, f" {label}\xa0") for text, label in ROWS]),
    "label case.csv": delimited([(ROWS[0][0], "SPORT"), (ROWS[1][0], "Sport."), *ROWS[2:]]),
    "no header.csv": delimited(header=None),
    "no header flipped.csv": delimited(FLIPPED, header=None),
    "odd names.csv": delimited(header=("Antwort", "Gruppe")),
    "long names.csv": delimited(header=("What did you think of our service?", "Category")),
    "pandas index.csv": frame().to_csv(),
    "pandas numbers.csv": pd.DataFrame(ROWS).to_csv(),
    "r.csv": "text,label\n" + delimited([(k, *row) for k, row in enumerate(ROWS)], None),
    "trailing delimiter.csv": CSV.replace("\n", ",\n"),
    "joined files.csv": delimited(ROWS[:10]) + delimited(ROWS[10:]),
    "total.csv": CSV + "Total,30\n",
    "kaggle.csv": frame()
    .rename(columns={"label": "airline_sentiment"})
    .assign(
        tweet_id=range(30),
        airline=["a", "b"] * 15,
        airline_sentiment_confidence=[0.5, 1.0] * 15,
        selected_text=[f"some words {k}" for k in range(30)],
        tweet_created="2015-02-24 11:35:52",
    )
    .to_csv(),
    "numbers and names.csv": frame()
    .assign(label_text=frame().label, label=(frame().label == "sport") * 1)
    .to_csv(),
    "one-hot.csv": pd.get_dummies(frame(), columns=["label"]).to_csv(),
    "ragged no header.csv": "".join(f"{label},{text}\n" for label, text in FLIPPED),
    "markdown.txt": "|text|label|\n|---|---|\n" + "".join(f"|{t}|{c}|\n" for t, c in ROWS),
    "spacy pairs.json": json.dumps([[t, {"cats": {k: k == c for k in CLASSES}}] for t, c in ROWS]),
    "pairs by part.json": json.dumps({"train": ROWS[:18], "test": ROWS[18:]}),
    "summary.xlsx": workbook(a=SHEET, b=[("label", "count"), *((f"c{k}", k) for k in range(15))]),
    "lines.jsonl": json_lines(RECORDS),
    "lines.json": "\ufeff" + json_lines(RECORDS).replace("\n", "\r\n\r\n"),
    "lines.txt": json_lines(RECORDS),
    "nested.jsonl": json_lines({"doc": {"text": t}, "meta": {"label": c}} for t, c in ROWS),
    "wrapped.json": json.dumps({"version": 1, "data": RECORDS}, indent=2),
    "pairs.json": json.dumps(ROWS),
    "columns.json": json.dumps(frame().to_dict("list")),
    "by class.json": json.dumps({c: [t for t, label in ROWS if label == c] for c in CLASSES}),
    **{
        f"pandas {orient}.json": frame().to_json(orient=orient)
        for orient in ("columns", "index", "split", "table", "records")
    },
    "plain.xlsx": workbook(a=SHEET),
    "title.xlsx": workbook(a=[("Our reviews", None), (None, None), *SHEET]),
    "notes.xlsx": workbook(About=[("Made by Ann",), ("in May",)], Data=SHEET, Empty=[]),
    "key.xlsx": workbook(Data=SHEET, Key=[("code", "meaning"), (1, "all about sport")]),
    "months.xlsx": workbook(May=SHEET[:11], June=[SHEET[0], *ROWS[10:]]),
    "index.parquet": frame().sample(frac=1, random_state=0).to_parquet(),
    "categories.parquet": frame().astype({"label": "category"}).to_parquet(),
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_corpus(tmp_path, name):
    assert pairs(read(tmp_path, SAME[name], name)) == sorted(ROWS)


def test_the_first_accent_after_a_megabyte_of_ascii(tmp_path):
    rows = [*((f"{k} plain words " * 70, "a") for k in range(1000)), ("a naïve café", "b")]
    for encoding in ("utf-8", "cp1252"):
        assert read(tmp_path, delimited(rows).encode(encoding)).corpus.texts[-1] == "a naïve café"


def test_words_for_missing_are_kept_as_written(tmp_path):
    rows = [("null", "NA"), ("NaN", "None"), ("N/A", "NA")]
    assert pairs(read(tmp_path, delimited(rows))) == sorted(rows)


@pytest.mark.parametrize("last", ['a 12" disc', 'it is 12"'])
@pytest.mark.parametrize("before", [0, 3000])
def test_stray_quotes_in_a_tsv_swallow_nothing(tmp_path, last, before):
    rows = [(f"row {k}", "a") for k in range(before)] + [
        ('"so bad', "a"),
        ("fine", "b"),
        (last, "a"),
    ]
    content = "text\tlabel\n" + "".join(f"{text}\t{label}\n" for text, label in rows)
    assert pairs(read(tmp_path, content, "a.tsv")) == sorted(rows)


def test_a_very_long_cell_is_read_whole(tmp_path):
    rows = [("a, b " * 30_000 + "end", "long"), *ROWS]
    for delimiter in ",\t":
        assert pairs(read(tmp_path, delimited(rows, delimiter=delimiter))) == sorted(rows)


def test_a_line_separator_inside_json_is_no_line_end(tmp_path):
    rows = [("one\u2028two\x85three", "a"), ("four", "b")]
    assert pairs(read(tmp_path, json_lines(frame(rows).to_dict("records")), "a.jsonl")) == sorted(
        rows
    )


def test_rows_that_are_skipped_are_counted_with_their_places(tmp_path):
    reading = read(tmp_path, 'text,label\n"two\nlines",a\n,a\nno label,\n\nkept,b\n')
    assert len(reading.corpus) == 2
    assert {s.reason: s.places for s in reading.skipped} == {"no text": ["row 3"]}
    assert reading.pool.place(0) == "row 4"


def test_hugging_face_class_names(tmp_path):
    feature = {"_type": "ClassLabel", "names": ["money", "sport"]}
    data = pa.table(
        {
            "text": [*frame().text, "hidden"],
            "label": [*(int(label == "sport") for _, label in ROWS), -1],
            "embedding": [[0.1, 0.2]] * 31,
        },
        metadata={"huggingface": json.dumps({"info": {"features": {"label": feature}}})},
    )
    parquet, arrow = io.BytesIO(), io.BytesIO()
    pq.write_table(data, parquet)
    with pa.ipc.new_stream(arrow, data.schema) as stream:
        stream.write(data)
    for name, content in (("a.parquet", parquet), ("a.arrow", arrow)):
        reading = read(tmp_path, content.getvalue(), name)
        assert (pairs(reading), skipped(reading)) == (sorted(ROWS), {"no label": 1})


def test_a_title_is_joined_to_the_body():
    data = frame().rename(columns={"text": "Description", "label": "Class Index"})
    reading = read_corpus(data.assign(Title=[f"News {k}" for k in range(30)]))
    assert reading.corpus.texts[0] == f"News 0\n{ROWS[0][0]}"


def test_a_named_text_wins_though_it_repeats():
    data = frame(ROWS * 3).rename(columns={"text": "review"})
    assert read_corpus(data.assign(author=[f"Ann Lee{k}" for k in range(90)])).text_columns == [
        "review"
    ]


def test_without_a_header_dates_and_users_are_not_text(tmp_path):
    rows = [
        (c, k, f"Mon Apr 06 22:19:{k:02} PDT 2009", f"user{k}", t) for k, (t, c) in enumerate(ROWS)
    ]
    assert pairs(read(tmp_path, delimited(rows, None))) == sorted(ROWS)


@pytest.mark.parametrize(
    ("data", "message", "settled"),
    [
        (
            frame().rename(columns={"label": "topic"}).assign(sentiment=["good", "bad"] * 15),
            "'topic', 'sentiment'.*label_column=",
            {"label_column": "TOPIC"},
        ),
        (
            frame().rename(columns={"text": "raw"}).assign(edited=frame().text.str.upper()),
            "'raw', 'edited'.*text_column=",
            {"text_columns": ("1",)},
        ),
    ],
)
def test_what_is_ambiguous_names_the_candidates_and_the_option(data, message, settled):
    with pytest.raises(ColumnError, match=message) as error:
        read_corpus(data)
    assert error.value.columns == list(data.columns)
    assert pairs(read_corpus(data, ReadOptions(**settled))) == sorted(ROWS)


def test_split_groups_and_ids():
    data = frame().assign(id=range(100, 130), part=["Train", "valid", "test"] * 10, site="x")
    reading = read_corpus(data, ReadOptions(by="site"))
    assert reading.corpus.parts[:3] == ["train", "dev", "test"]
    assert set(reading.corpus.groups) == {"x"}
    assert reading.place(1) == "row 1, id 101"
    assert read_corpus(data, ReadOptions(split_column="none")).corpus.parts is None
    with pytest.raises(TextgaugeError, match="row 0: the split column 'site' has 'x'"):
        read_corpus(data, ReadOptions(split_column="site"))


def test_options_settle_header_delimiter_encoding_and_sheet(tmp_path):
    content = delimited(delimiter="~").encode("cp850")
    assert pairs(read(tmp_path, content, delimiter="~", encoding="cp850")) == sorted(ROWS)
    assert len(read(tmp_path, CSV, header=False).corpus) == len(ROWS) + 1
    lines = "".join(f"{label} {text}\n" for text, label in ROWS)
    assert pairs(read(tmp_path, lines, "a.txt", delimiter="space")) == sorted(ROWS)
    book = workbook(Old=SHEET[:5], New=SHEET)
    assert pairs(read(tmp_path, book, "a.xlsx", sheet="new")) == sorted(ROWS)
