"""What mailers, spreadsheets, databases and pandas write, and what only looks like a corpus."""

import io
import json
from email.message import EmailMessage
from pathlib import Path

import openpyxl
import pytest

from tests.bench.corpora.saving import (
    ROWS,
    delimited,
    frame,
    json_lines,
    ods,
    ods_cell,
    pairs,
    read,
    save,
    skipped,
)
from textgauge.bench.audit import audit
from textgauge.bench.corpora.cleaning import clean_text
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

SHEET = [("text", "label"), *ROWS]


@pytest.mark.parametrize(
    "first",
    [
        ("thanks", "other"),
        ("nice post", "other"),
        ("great", "off topic"),
        ("good review", "off topic"),
        ("what is this thing?", "question"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_first_row_that_may_be_a_document_is_not_dropped(tmp_path, first, step):
    content = delimited([row[::step] for row in (first, *ROWS)], None)
    with pytest.raises(TextgaugeError, match=f"'{first[0][:6]}.*header=True.*header=False"):
        read(tmp_path, content)
    assert pairs(read(tmp_path, content, header=False)) == sorted([first, *ROWS])


def test_a_doubtful_header_is_settled_by_an_option_or_a_second_file(tmp_path):
    header = ("antwort", "gruppe")
    for options in ({"header": True}, {"label_column": "Gruppe"}):
        assert pairs(read(tmp_path, delimited(header=header), **options)) == sorted(ROWS)
    files = {"train.csv": delimited(ROWS[:18], header), "test.csv": delimited(ROWS[18:], header)}
    assert pairs(read_corpus(save(tmp_path / "parts", files))) == sorted(ROWS)


@pytest.mark.parametrize(
    "header",
    [
        ("prompt", "completion"),
        ("v1", "v2"),
        ("raw_msg", "dept"),
        ("review text", "product category"),
    ],
)
def test_usual_headers_are_in_no_doubt(tmp_path, header):
    assert pairs(read(tmp_path, delimited(header=header))) == sorted(ROWS)


@pytest.mark.parametrize("write", [list, str, json.dumps])
def test_a_list_of_sentences_is_one_document(write):
    data = frame().assign(text=[write([text, "Two\nlines 🙂"]) for text, _ in ROWS])
    assert pairs(read_corpus(data)) == sorted((f"{t} Two\nlines 🙂", c) for t, c in ROWS)


def test_printed_bytes_are_their_text(tmp_path):
    content = frame().assign(text=[text.encode() for text, _ in ROWS]).to_csv()
    assert pairs(read(tmp_path, content)) == sorted(ROWS)


@pytest.mark.parametrize("write", [list, str])
def test_a_label_for_each_item_of_a_list_is_refused(tmp_path, write):
    chunks = [zip(*ROWS[k : k + 2 + k % 3], strict=True) for k in range(25)]
    content = json_lines({"text": write(list(t)), "labels": write(list(c))} for t, c in chunks)
    with pytest.raises(TextgaugeError, match="a label in 'labels' for each item"):
        read(tmp_path, content, "a.jsonl")


@pytest.mark.parametrize("name", ["lang", "Source", "meta.language", "user_name"])
def test_a_fact_about_the_text_is_the_label_only_on_request(name):
    data = frame().rename(columns={"label": name})
    with pytest.raises(TextgaugeError, match=f"'{name}' may only tell.*label_column="):
        read_corpus(data)
    assert pairs(read_corpus(data, ReadOptions(label_column=name))) == sorted(ROWS)


def test_a_models_label_does_not_pass_for_the_true_one():
    data = frame().rename(columns={"label": "gold"}).assign(model_label=["sport", "money"] * 15)
    with pytest.raises(TextgaugeError, match="could be the label: 'gold', 'model_label'"):
        read_corpus(data)


def test_the_names_of_reviewers_are_no_votes():
    people = {"reviewer1": ["al", "bo", "cy"] * 10, "reviewer2": ["bo", "cy", "al"] * 10}
    assert pairs(read_corpus(frame().assign(**people))) == sorted(ROWS)
    with pytest.raises(TextgaugeError, match="'reviewer1', 'reviewer2' may only tell"):
        read_corpus(frame()[["text"]].assign(**people))


@pytest.mark.parametrize("cells", [("{a,b}", '{"c d"}', "{}"), ("[a, b]", "[c d]", "[]")])
def test_lists_of_labels_without_quotes(cells):
    corpus = read_corpus(frame().assign(label=cells * 10)).corpus
    assert list(corpus.labels) == [("a", "b"), ("c d",), ()] * 10


@pytest.mark.parametrize("added", [ROWS[:1], ROWS])
def test_mixed_encodings_are_reported_by_the_audit(tmp_path, added):
    reading = read(tmp_path, delimited().encode() + delimited(added, None).encode("cp1252"))
    assert "garbled-text" in [finding.kind for finding in audit(reading)]


def test_short_files_in_folders_share_one_encoding(tmp_path):
    words = ["£5", "½ off", "ça va", "Señor", "über", "“so”", "naïve", "År", "€9", "déjà vu"]
    rows = [(f"{word} for the {label}", label) for word in words for label in ("rich", "poor")]
    files = {f"{label}/{k}": text.encode("cp1252") for k, (text, label) in enumerate(rows)}
    files["rich/notepad"] = "größer".encode("utf-16")
    assert pairs(read_corpus(save(tmp_path, files))) == sorted([*rows, ("größer", "rich")])


def test_a_post_with_control_bytes_is_kept_and_a_program_is_not(tmp_path):
    files = {f"{label}/{k}": text.encode("ascii", "ignore") for k, (text, label) in enumerate(ROWS)}
    files["sport/post"] = b"From: ann\nReferences: \x9f\x08\x03\x15\xea\n\n" + b"We won. " * 9
    files["sport/program"] = b"\x7fELF" + bytes(99)
    reading = read_corpus(save(tmp_path, files))
    assert (reading.corpus.classes["sport"], skipped(reading)) == (16, {"no plain text": 1})


def test_joined_files_each_with_a_byte_order_mark(tmp_path):
    content = b"".join(delimited(rows).encode("utf-8-sig") for rows in (ROWS[:9], ROWS[9:]))
    assert pairs(read(tmp_path, content)) == sorted(ROWS)


def test_the_further_headers_of_qualtrics(tmp_path):
    above = [("What do you think?", "Pick one"), ('{"ImportId":"QID1"}', '{"ImportId":"QID2"}')]
    reading = read(tmp_path, delimited([*above, *ROWS]))
    assert (pairs(reading), sum(skipped(reading).values())) == (sorted(ROWS), 2)


def mails(folder, write):
    files = {f"{label}/{k}.eml": write(text) for k, (text, label) in enumerate(ROWS)}
    reading = read_corpus(save(folder, files))
    return sorted((" ".join(clean_text(text).split()), label) for text, label in pairs(reading))


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("parts", [False, True])
def test_mail_is_decoded(tmp_path, transfer, charset, parts):
    def write(text):
        message = EmailMessage()
        message["To"], message["Subject"] = "ann@example.org", "Grüße"
        message.set_content(text, cte=transfer, charset=charset)
        if parts:
            message.add_alternative(f"<p>{text}</p>", subtype="html")
            message.add_attachment(bytes(99), "image", "png", filename="a.png")
        return bytes(message).replace(b"\n", b"\r\n")

    assert mails(tmp_path, write) == sorted((f"Subject: Grüße {t}", c) for t, c in ROWS)


@pytest.mark.parametrize(
    "kind", ["text/plain; charset=unknown", "text/plain; charset=ascii", "multipart/mixed", ";*"]
)
def test_mail_with_wrong_headers_keeps_its_text(tmp_path, kind):
    top = f"To: ann\nContent-Type: {kind}\nContent-Transfer-Encoding: quoted-printable\n\n"
    assert mails(tmp_path, lambda text: top + text) == sorted(ROWS)


def test_a_label_merged_over_its_rows(tmp_path):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate([SHEET[0], *sorted(ROWS, key=lambda row: row[1])], 3):
        book.active[f"B{number}"], book.active[f"C{number}"] = row
    book.active.merge_cells("C4:C18")
    book.active.merge_cells("C19:C40")
    book.save(out)
    assert pairs(read(tmp_path, out.getvalue(), "a.xlsx")) == sorted(ROWS)


def test_xls():
    """The file holds SHEET, as xlwt writes it."""
    assert pairs(read_corpus(Path(__file__).with_name("rows.xls"))) == sorted(ROWS)


def test_ods(tmp_path):
    content = ods([list(map(ods_cell, row)) for row in SHEET])
    assert pairs(read(tmp_path, content, "a.ods")) == sorted(ROWS)


def test_a_label_merged_over_its_rows_in_ods(tmp_path):
    gap, covered = (
        '<table:table-cell table:number-columns-repeated="2"/>',
        "<table:covered-table-cell/>",
    )
    rows = [[gap], [gap, *map(ods_cell, SHEET[0])]]
    for k, (text, label) in enumerate(sorted(ROWS, key=lambda row: row[1])):
        spanning = ods_cell(label, 'table:number-rows-spanned="15"')
        rows.append([gap, ods_cell(text), covered if k % 15 else spanning])
    assert pairs(read(tmp_path, ods(rows), "a.ods")) == sorted(ROWS)


def test_a_web_page_named_xls_is_refused(tmp_path):
    with pytest.raises(TextgaugeError, match="Save it as CSV"):
        read(tmp_path, frame().to_html(), "a.xls")
