"""The file that `apply` writes: the source as it was, plus the changes."""

import codecs
import datetime
import gzip
import json
import zipfile
from collections import Counter
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import textgauge
from tests.synthetic import topic_frame
from textgauge import TextgaugeError
from textgauge.bench.corpora.reading import read_corpus

TEXTS = topic_frame(90, length=8)["text"].tolist()
CLASSES = ["billing", "café", "sign in"]
ODD_ENDINGS = ["", "", ', "quoted"', "\nsecond line", " é😀", "; a\tb", " <b>&amp;", " \\n 'x'"]


def sheet(texts, labels):
    return pd.DataFrame({"text": texts, "label": labels})


def pilot(labels=CLASSES):
    return sheet(TEXTS[:40], [labels[k % len(labels)] if k < 30 else None for k in range(40)])


def save_json(frame, path):
    records = json.loads(frame.to_json(orient="records"))
    path.write_text(json.dumps({"version": 2, "data": records}, indent=2), "utf-8")


SAVERS = {
    "a.csv": lambda frame, path: frame.to_csv(path, index=False),
    "b.csv": lambda frame, path: frame.to_csv(path, sep=";", encoding="utf-16"),
    "a.csv.gz": lambda frame, path: frame.to_csv(path, index=False, lineterminator="\r\n"),
    "a.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "a.xlsx": lambda frame, path: frame.to_excel(path, index=False, startrow=2, startcol=1),
    "a.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "a.json": save_json,
    "a.parquet": lambda frame, path: frame.to_parquet(path),
}
# Each gives the label columns of a document, which has None for labels if it is in the pool.
STYLES = {
    "names": lambda own: {"label": own and own[0]},
    "numbers and names": lambda own: {
        "label": own and str(CLASSES.index(own[0])),
        "label_text": own and own[0],
    },
    "separated": lambda own: {"labels": own and "; ".join(own)},
    "lists": lambda own: {"labels": own and list(own)},
    "flags": lambda own: {name: own and "01"[name in own] for name in CLASSES},
}


@pytest.mark.parametrize(
    ("name", "style"),
    [  # the quick tests take one style for each format
        pytest.param(name, style, marks=[pytest.mark.slow] * (k != n % len(STYLES)))
        for n, name in enumerate(SAVERS)
        for k, style in enumerate(STYLES)
    ],
)
def test_it_reads_back_as_the_source_plus_the_changes(tmp_path, name, style):
    rng = np.random.default_rng([list(SAVERS).index(name), list(STYLES).index(style)])
    most = 1 if "names" in style else 2

    def drawn(classes):
        return tuple(sorted(rng.choice(classes, rng.integers(1, most + 1), False).tolist()))

    texts = [text + rng.choice(ODD_ENDINGS) for text in TEXTS]
    truth = {text: drawn(CLASSES) if rng.random() < 0.6 else None for text in texts[:80]}
    rows = [
        {"id": f"{k:020}", "text": text, **STYLES[style](own)}
        for k, (text, own) in enumerate(truth.items())
    ]
    SAVERS[name](pd.DataFrame(rows), path := tmp_path / name)
    before, rounds = path.read_bytes(), dict.fromkeys(truth, 0)
    for round_ in (1, 2):
        open_texts = [text for text in texts if truth.get(text) is None]
        answers = {str(t): drawn([*CLASSES, "new"]) for t in rng.choice(open_texts, 12, False)}
        fixed, dropped = map(str, rng.choice([text for text in truth if truth[text]], 2, False))
        correction = drawn(CLASSES)
        suspects = sheet([fixed, dropped], [", ".join(truth[text]) for text in (fixed, dropped)])
        suspects = suspects.assign(suggested=", ".join(correction), decision=["accept", "drop"])
        batch = sheet(list(answers), list(map(", ".join, answers.values())))
        output = tmp_path / f"{round_}{name}"
        applied = textgauge.apply(path, batch, suspects, pool=texts[80:], output=output)
        truth |= answers | {fixed: correction}
        rounds |= dict.fromkeys(answers, round_)
        del truth[dropped]
        texts[texts.index(dropped)] = f"in place of the dropped text {round_}"
        texts[:80] = [text if text in truth else fixed for text in texts[:80]]
        reading, path = read_corpus(output), output
        assert replace(applied.options, pool=()) == type(applied.options)()
        labelled = [(text, own, rounds[text]) for text, own in truth.items() if own]
        found = zip(reading.corpus.texts, reading.corpus.labels, reading.rounds, strict=True)
        assert Counter(found) == Counter(labelled) and not applied.summary["converted"]
        assert reading.pool.texts == [text for text, own in truth.items() if own is None]
        ids = {t: reading.origin(k).id for k, t in enumerate(reading.corpus.texts)}
        assert name == "b.csv" or all(ids.get(row["text"]) in (row["id"], None) for row in rows)
    assert (tmp_path / name).read_bytes() == before


def applied_text(tmp_path, name, written, answers, encoding="utf-8", output=None, **options):
    (path := tmp_path / name).write_bytes(written.encode(encoding))
    output = tmp_path / (output or f"new-{name}")
    textgauge.apply(path, sheet(list(answers), list(answers.values())), output=output, **options)
    return output.read_bytes()


def test_a_csv_file_keeps_its_characters(tmp_path):
    rows = [f'"007{k}";{text};{"ab"[k % 2]};01.02.2024' for k, text in enumerate(TEXTS[:20])]
    rows += ['"00899";"two\r\nlines, señor";;1,50', '"00900";=left alone;;']
    written = "\r\n".join(["Tickets;;;", "id;text;label;when", *rows, ""])
    new = applied_text(tmp_path, "a.csv", written, {"two\nlines, señor": "B"}, "cp1252")
    assert new.decode("cp1252").split("\r\n") == [
        "Tickets;;;",
        "id;text;label;when;textgauge_round",
        *(f"{row};" for row in rows[:20]),
        *('00899;"two', 'lines, señor";b;1,50;1', '"00900";=left alone;;;', ""),
    ]


def test_a_label_beyond_the_encoding_gives_a_file_that_excel_opens(tmp_path):
    new = applied_text(tmp_path, "a.csv", pilot(["a", "b"]).to_csv(), {TEXTS[35]: "привет"})
    assert new.startswith(codecs.BOM_UTF8) and "привет" in new.decode()


def test_json_keeps_its_numbers_and_what_is_nested(tmp_path):
    line = '{{"id":12345678901234567890{0},"x":[{{"p":1.10}}],"text":"{1}","meta":{{"label":{2}}}}}'
    lines = [line.format(k, TEXTS[k], k % 2 if k < 29 else "null") for k in range(30)]
    new = applied_text(tmp_path, "a.jsonl", "\n".join(lines) + "\n", {TEXTS[29]: "1.0"})
    last = line.format(29, TEXTS[29], 1)[:-1] + ', "textgauge_round": 1}'
    assert new.decode().splitlines() == [*lines[:29], last]


def test_a_workbook_keeps_its_formulas_dates_charts_and_other_sheets(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        book.add_worksheet("notes").write("A1", "Ask before you change this")
        page, day = book.add_worksheet("data"), book.add_format({"num_format": "dd.mm.yyyy"})
        page.write_row(0, 0, ["id", "text", "label", "date", "length"])
        for k in range(1, 31):
            page.write_row(k, 0, [f"00{k}", TEXTS[k], k % 3 if k < 25 else None])
            page.write_datetime(k, 3, datetime.datetime(2024, 1, k), day)
            page.write_formula(k, 4, f"=LEN(B{k + 1})", None, 63)
        page.set_row(31, 40)
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=data!$E$2:$E$9"})
        page.insert_chart("H2", chart)
    batch, output = sheet([TEXTS[28], "=1+1 two"], ["2", "0"]), tmp_path / "b.xlsx"
    textgauge.apply(path, batch, pool=["=1+1 two"], output=output)
    page = openpyxl.load_workbook(output)["data"]
    day = datetime.datetime(2024, 1, 28)
    assert [cell.value for cell in page[29]] == ["0028", TEXTS[28], 2, day, "=LEN(B29)", 1]
    assert (page["B32"].value, page["B32"].data_type, page["C32"].value) == ("=1+1 two", "s", 0)
    assert openpyxl.load_workbook(output, data_only=True)["data"]["E29"].value == 63
    old, new = zipfile.ZipFile(path), zipfile.ZipFile(output)
    changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml"]


def test_parquet_keeps_its_types_and_the_names_of_its_classes(tmp_path):
    def table(rows, **more):
        when = pa.array([datetime.datetime(2024, 1, 1, 1, k) for k in rows], pa.timestamp("ms"))
        columns = {"id": [2**62 + k for k in rows], "text": [TEXTS[k] for k in rows]}
        return pa.table(columns | {"when": when, "meta": [{"tags": [k]} for k in rows]} | more)

    features = {"label": {"_type": "ClassLabel", "names": ["no", "yes"]}}
    source = table(range(30), label=pa.array([0, 1] * 14 + [-1, -1], pa.int8()))
    about = {"huggingface": json.dumps({"info": {"features": features}})}
    pq.write_table(source.replace_schema_metadata(about), path := tmp_path / "a.parquet")
    pq.write_table(table([30, 31]), pool := tmp_path / "pool.parquet")
    batch, output = sheet([TEXTS[28], TEXTS[31]], ["Yes", "maybe"]), tmp_path / "b.parquet"
    textgauge.apply(path, batch, pool=pool, output=output)
    expected = table([*range(30), 31], label=pa.array([0, 1] * 14 + [1, -1, 2], pa.int8()))
    assert pq.read_table(output).drop_columns("textgauge_round").equals(expected)
    assert read_corpus(output).corpus.classes == {"maybe": 1, "no": 14, "yes": 15}


def test_a_frame_comes_back_with_its_types_and_index():
    frame = pilot().assign(when=pd.Timestamp("2024-01-01"), count=np.arange(40, dtype="int16"))
    frame = frame.astype({"label": "category"}).set_axis(range(100, 140))
    before = frame.copy()
    new = textgauge.apply(frame, sheet([TEXTS[31]], ["Billing"])).data
    pd.testing.assert_frame_equal(frame, before)
    before.loc[131, "label"] = "billing"
    pd.testing.assert_frame_equal(new.drop(columns="textgauge_round"), before)
    assert new["textgauge_round"].dropna().to_dict() == {131: 1}


def test_a_first_batch_is_random_and_needs_no_column_of_rounds(tmp_path):
    answers = {TEXTS[k]: "ab"[k % 2] for k in range(0, 30, 3)}
    new = applied_text(tmp_path, "a.txt", "\n".join(TEXTS[:30]), answers, output="b.csv")
    rows = [f"{text},{answers.get(text, '')}" for text in TEXTS[:30]]
    assert new.decode().splitlines() == ["text,label", *rows]


def test_a_folder_and_several_files_become_a_plain_table(tmp_path):
    for k, text in enumerate(TEXTS[:24]):
        (folder := tmp_path / "mail" / ("ham", "spam")[k % 2]).mkdir(parents=True, exist_ok=True)
        (folder / f"{k}.txt").write_text(text)
    batch, output = sheet([TEXTS[50]], ["spam"]), tmp_path / "a.csv"
    applied = textgauge.apply(tmp_path / "mail", batch, pool=TEXTS[50:], output=output)
    assert read_corpus(output).corpus.classes == {"ham": 12, "spam": 13}
    assert applied.summary["converted"] and applied.summary["unlabelled"] == 39
    pilot().to_csv(train := tmp_path / "train.csv", index=False)
    sheet(TEXTS[60:], CLASSES * 10).to_csv(test := tmp_path / "test.csv", index=False)
    batch = sheet([TEXTS[50], TEXTS[35]], ["café"] * 2)
    textgauge.apply([train, test], batch, pool=TEXTS[50:52], output=output)
    assert Counter(read_corpus(output).corpus.parts) == {"train": 32, "test": 30}


@pytest.mark.parametrize(
    ("cells", "answer", "expected"),
    [
        (["['a', 'b']", "['b']"], "b, it's", "['b', 'it\\'s']"),
        (['["a"]', '["b", "a"]'], "none", "[]"),
        (["a|b", "b", "a"], "B;A", "a|b"),
        (["[0, 1, 1]", "[1, 0, 0]"], "0, 2", "[1, 0, 1]"),
        (["Arts, Culture|Sport", "Sport", "Arts, Culture"], "arts, culture", "Arts, Culture"),
    ],
)
def test_several_labels_are_written_as_the_source_writes_them(cells, answer, expected):
    new = textgauge.apply(pilot(cells), sheet([TEXTS[30]], [answer])).data
    assert new["label"][30] == expected


def test_numbers_stay_numbers_beside_their_file_of_names(tmp_path):
    pilot(["0", "1"]).to_csv(path := tmp_path / "a.csv", index=False)
    (tmp_path / "a.labels.txt").write_text("ham\nspam\nunseen\n")
    batch = sheet(TEXTS[30:34], ["spam", "0", "unseen", "other"])
    applied = textgauge.apply(path, batch, output=tmp_path / "b.csv")
    assert pd.read_csv(tmp_path / "b.csv")["label"][30:34].fillna(-1).tolist() == [1, 0, 2, -1]
    assert applied.options.label_names.endswith("a.labels.txt") and applied.summary["unplaced"] == 1
    textgauge.apply([path, tmp_path / "a.labels.txt"], batch, output=tmp_path / "c.csv")
    assert read_corpus(tmp_path / "c.csv").corpus.classes == {"ham": 16, "spam": 16, "unseen": 1}


def test_a_mark_for_no_label_is_emptied_only_if_it_would_become_a_label():
    frame = sheet(TEXTS, [[["a", "b"], ["a"], ["b"]][k % 3] if k < 30 else [] for k in range(90)])
    applied = textgauge.apply(frame, sheet([TEXTS[89]], ["a"]))
    assert applied.summary["labels"] == 31 and applied.summary["cleared"] == 59
    applied = textgauge.apply(pilot().fillna("?"), sheet([TEXTS[39]], ["café"]))
    assert applied.data["label"][30:].tolist() == [*"?" * 9, "café"]


def test_a_file_without_a_header_gets_one_when_it_needs_a_column(tmp_path):
    written = pilot(["ham", "spam"]).to_csv(index=False, header=False, sep="\t")
    new = applied_text(tmp_path, "a.tsv", written, {TEXTS[39]: "ham"}).decode().splitlines()
    assert new[0] == "text\tlabel\ttextgauge_round" and new[-1] == f"{TEXTS[39]}\tham\t1"


def test_what_cannot_be_written_is_named(tmp_path):
    batch = sheet([TEXTS[39]], ["café"])
    pilot().to_json(path := tmp_path / "a.json")
    with pytest.raises(TextgaugeError, match=r"not a list of records.*ends in \.csv"):
        textgauge.apply(path, batch, output=tmp_path / "b.json")
    with pytest.raises(TextgaugeError, match=r"end in \.json to keep"):
        textgauge.apply(path, batch, output=tmp_path / "b.xlsx")
    with pytest.raises(TextgaugeError, match="being read"):
        textgauge.apply(path, batch, output=path)
    assert list(tmp_path.glob("b.*")) == []
    textgauge.apply(path, batch, output=tmp_path / "b.csv.gz")
    assert gzip.decompress((tmp_path / "b.csv.gz").read_bytes()).decode().count("café") == 11
