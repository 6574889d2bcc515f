"""Each stated limit at its real size, in a process with little memory and CPU time."""

import gzip
import io
import struct
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from tests.bench.corpora.saving import delimited, read, save, zipped
from textgauge.bench.corpora import limits

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
try:
    read_corpus(sys.argv[1])
except TextgaugeError as error:
    print(error)
"""
TOO_MANY = limits.MAX_DOCUMENTS + 1


def gzip_past_the_limit():
    return gzip.compress(bytes(1 << 24)) * (limits.MAX_BYTES // (1 << 24) + 1)


def zip_past_the_limit():
    content = bytearray(zipped({"a.csv": "x"}))
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, limits.MAX_BYTES + 1)
    return bytes(content)


def zip_of_too_many_entries():
    content = zipped({"a": ""})
    start, end = content.index(b"PK\x01\x02"), content.index(b"PK\x05\x06")
    listing, ending = content[start:end] * (limits.MAX_FILES + 1), bytearray(content[end:])
    struct.pack_into("<I", ending, 12, len(listing))
    return content[:start] + listing + ending


def packed_too_often():
    content = delimited().encode()
    for _ in range(limits.MAX_ARCHIVE_DEPTH + 1):
        content = zipped({"inner.zip": content})
    return content


def parquet(text, rows):
    out = io.BytesIO()
    column = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int32()), rows), [text])
    pq.write_table(pa.table({"text": column}), out, store_schema=False)
    return out.getvalue()


def workbook_with_a_far_cell():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "far")
    return out.getvalue()


PAST = {
    "bytes.gz": (gzip_past_the_limit, "bytes unpacked"),
    "bytes.zip": (zip_past_the_limit, "bytes unpacked"),
    "bytes.parquet": (lambda: parquet("word " * 20_000, 30_000), "bytes unpacked"),
    "entries.zip": (zip_of_too_many_entries, "files"),
    "packed.zip": (packed_too_often, "times"),
    "folders.zip": (lambda: zipped({"a/" * (limits.MAX_NESTING + 1) + "b": "x"}), "levels deep"),
    "objects.json": (lambda: '[{"a":' + '{"a":' * 40 + "1" + "}" * 41 + "]", "levels deep"),
    "brackets.json": (lambda: "[" * 1_000_000, "levels deep"),
    "rows.csv": (lambda: "text,label\n" + "a b,c\n" * TOO_MANY, "rows"),
    "rows.parquet": (lambda: parquet("a b", TOO_MANY), "rows"),
    "columns.csv": (lambda: ("a," * limits.MAX_COLUMNS + "a\n") * 3, "columns"),
    "cells.xlsx": (workbook_with_a_far_cell, "Cell limit"),
    "cells.jsonl": (lambda: "".join(f'{{"k{k}": 1}}\n' for k in range(15_000)), "cells"),
    "classes.csv": (
        lambda: delimited((f"a b {k}", f"c{k}") for k in range(limits.MAX_CLASSES + 1)),
        "classes",
    ),
}


def capped(path):
    done = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(tmp_path, name):
    make, unit = PAST[name]
    message = capped(save(tmp_path, {name: make()}) / name)
    assert f"{unit}, which is the limit" in message or f"({unit} exceeded" in message


def test_a_file_past_the_limit_is_not_opened(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    assert "bytes unpacked, which is the limit" in capped(tmp_path / "big.csv")


def test_the_most_classes_are_read(tmp_path):
    rows = ((f"a b {k}", f"c{k}") for k in range(limits.MAX_CLASSES))
    assert len(read(tmp_path, delimited(rows)).corpus.classes) == limits.MAX_CLASSES
