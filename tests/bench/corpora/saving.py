"""Corpora written as other programs write them, and read back in a form that is easy to compare."""

import csv
import io
import json
import tarfile
import zipfile

import pandas as pd

from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus

_TOPICS = {
    "sport": ["the café team won, again", "a late goal by the coach", 'they call it "the match"'],
    "money": ["naïve banks cut rates", "shares fell; bonds rose", "it's a profit, at last"],
}
ROWS = [
    (f"{text} on day {day}", label)
    for day in range(5)
    for label, texts in _TOPICS.items()
    for text in texts
]
CLASSES = {"money": 15, "sport": 15}


def frame(rows=ROWS):
    return pd.DataFrame(rows, columns=["text", "label"])


def delimited(rows=ROWS, header=("text", "label"), **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(
        [header, *rows] if header else rows
    )
    return out.getvalue()


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
    return out.getvalue()


def workbook(**sheets):
    out = io.BytesIO()
    with pd.ExcelWriter(out, "xlsxwriter", engine_kwargs={"options": _AS_TEXT}) as book:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(book, sheet_name=name, header=False, index=False)
    return out.getvalue()


_AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False}


def ods_cell(text, attributes=""):
    opening = f'<table:table-cell office:value-type="string" {attributes}>'
    return f"{opening}<text:p>{text}</text:p></table:table-cell>"


def ods(rows, attributes=""):
    """`rows` hold cells as XML."""
    body = "".join(
        f"<table:table-row {attributes}>{''.join(row)}</table:table-row>" for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="a">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }
    return zipped(files)


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def read(folder, content, name="corpus.csv", **options):
    return read_corpus(save(folder, {name: content}) / name, ReadOptions(**options))


def pairs(reading):
    corpus = reading.corpus
    return sorted(
        (t.strip(), *labels) for t, labels in zip(corpus.texts, corpus.labels, strict=True)
    )


def skipped(reading):
    """The rows that are no documents, by their reason."""
    unlabelled = {"no label": len(reading.pool)} if reading.pool else {}
    return {entry.reason: entry.count for entry in reading.skipped} | unlabelled
