"""Each stated limit at its real size, in a process with little memory and CPU time."""

import gzip
import io
import struct
import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from tests.bench.corpora.saving import delimited, ods, ods_cell, read, save, zipped
from textgauge.bench.corpora import limits
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

CAPPED = """
import sys
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
try:
    read_corpus(sys.argv[1])
except TextgaugeError as error:
    print(error)
"""
LONG = "word " * 2_000_000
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


def repeated(text, rows):
    return pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int32()), rows), [text])


def views(text, rows):
    _, view, data = pa.array([text], pa.string_view()).buffers()
    repeats = pa.py_buffer(view.to_pybytes()[:16] * rows)
    return pa.Array.from_buffers(pa.string_view(), rows, [None, repeats, data])


def parquet(column, **options):
    out = io.BytesIO()
    pq.write_table(pa.table({"text": column}), out, compression="zstd", **options)
    return out.getvalue()


def arrow(column):
    out, table = io.BytesIO(), pa.table({"text": column})
    with pa.ipc.new_file(out, table.schema) as writer:
        writer.write(table)
    return out.getvalue()


def compressed_arrow():
    out = io.BytesIO()
    pa.feather.write_feather(pa.table({"text": [LONG]}), out, compression="zstd")
    size = struct.pack("<q", len(LONG)) + b"\x28\xb5\x2f\xfd"
    return out.getvalue().replace(size, struct.pack("<q", 10**10) + size[8:])


def workbook_of_one_text():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.add_worksheet().write_column("A1", [LONG[:32_000]] * 70_000)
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
    **{
        name: (make, "bytes unpacked")
        for name, make in {
            "bytes.parquet": lambda: parquet(repeated(LONG, 1000), store_schema=False),
            "categories.parquet": lambda: parquet(repeated(LONG, 1000)),
            "lists.parquet": lambda: parquet(
                pa.ListArray.from_arrays([0, 1000], repeated(LONG, 1000)), store_schema=False
            ),
            "categories.arrow": lambda: arrow(repeated(LONG, 1000)),
            "runs.arrow": lambda: arrow(pa.RunEndEncodedArray.from_arrays([1000], [LONG])),
            "views.arrow": lambda: arrow(views(LONG, 1000)),
            "compressed.arrow": compressed_arrow,
            "shared.xlsx": workbook_of_one_text,
            "repeated.ods": lambda: ods([[ods_cell(LONG)]], 'table:number-rows-repeated="1000"'),
        }.items()
    },
    "entries.zip": (zip_of_too_many_entries, "files"),
    "packed.zip": (packed_too_often, "times"),
    "folders.zip": (lambda: zipped({"a/" * (limits.MAX_NESTING + 1) + "b": "x"}), "levels deep"),
    "objects.json": (lambda: '[{"a":' + '{"a":' * 40 + "1" + "}" * 41 + "]", "levels deep"),
    "brackets.json": (lambda: "[" * 1_000_000, "levels deep"),
    "rows.csv": (lambda: "text,label\n" + "a b,c\n" * TOO_MANY, "rows"),
    "rows.parquet": (lambda: parquet(repeated("a b", TOO_MANY)), "rows"),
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


@pytest.mark.slow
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


@pytest.mark.parametrize("dtype", ["category", "object", "arrow"])
def test_a_frame_that_repeats_one_long_text(dtype):
    texts = {
        "category": pd.Categorical.from_codes([0] * 1000, [LONG]),
        "object": pd.Series([LONG] * 1000, dtype=object),
        "arrow": pd.arrays.ArrowExtensionArray(repeated(LONG, 1000)),
    }[dtype]
    with pytest.raises(TextgaugeError, match="bytes unpacked"):
        read_corpus(pd.DataFrame({"text": texts, "label": ["a", "b"] * 500}))


def test_the_most_classes_are_read(tmp_path):
    rows = ((f"a b {k}", f"c{k}") for k in range(limits.MAX_CLASSES))
    assert len(read(tmp_path, delimited(rows)).corpus.classes) == limits.MAX_CLASSES
