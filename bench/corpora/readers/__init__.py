"""The formats. A reader is a module with `recognises(file)` and `read(file, options)`."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import (
    arff,
    arrow,
    delimited,
    fasttext,
    json_records,
    reuters,
    spreadsheet,
    svmlight,
)
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import TextgaugeError

# A file goes to the first reader that recognises it, so delimited text, which takes any, is last.
READERS = {
    "Parquet or Arrow": arrow,
    "spreadsheet": spreadsheet,
    "ARFF": arff,
    "Reuters SGML": reuters,
    "JSON": json_records,
    "fastText": fasttext,
    "svmlight": svmlight,
    "delimited text": delimited,
}
# In a folder, a file with one of these suffixes holds many documents; any other may be one.
TABLE_SUFFIXES = frozenset(suffix for reader in READERS.values() for suffix in reader.SUFFIXES)


def read_file(file: File, options: ReadOptions) -> list[RawTable]:
    if not file.data.strip():
        raise TextgaugeError(f"{file.name} is empty. Give a file of texts and their labels.")
    with decoding(file):
        name, reader = next(item for item in READERS.items() if item[1].recognises(file))
        if reader not in (arrow, spreadsheet):
            _refuse_mixed_encodings(file)
        tables = [table for table in reader.read(file, options) if len(table)]
    for table in tables:
        table.format = table.format or name
    return tables


def _refuse_mixed_encodings(file: File) -> None:
    """One stray byte would have all of a file's UTF-8 read as something else, and garbled."""
    is_plain = file.data.isascii() or b"\0" in file.data
    if file.given_encoding or is_plain or file.encoding.startswith("utf"):
        return
    in_utf8: list[int] = []
    others: list[int] = []
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(file.data), "latin-1"), 1):
        if not line.isascii():
            data = line.encode("latin-1")
            (in_utf8 if data.decode(errors="ignore").encode() == data else others).append(number)
    # In any encoding a few lines are valid UTF-8 by chance.
    if others and (4 * len(in_utf8) > len(others) or file.data.startswith(codecs.BOM_UTF8)):
        raise TextgaugeError(
            f"{file.name} mixes encodings: line {(in_utf8 or [1])[0]} is in UTF-8, but line "
            f"{others[0]} is not ({len(others):,} such in all). Save those lines as UTF-8, or give "
            "the files that were joined. --encoding reads every line in one encoding."
        )


@contextmanager
def decoding(file: File) -> Iterator[None]:
    """Turns a failure to decode the file into a message with the line."""
    try:
        yield
    except UnicodeError as error:
        line = file.data.decode(file.encoding, errors="replace").partition("\ufffd")[0].count("\n")
        raise TextgaugeError(
            f"{file.name}, line {line + 1}: this is not {file.encoding} text. If it is text, give "
            f"its encoding with --encoding. The formats read are: {', '.join(READERS)}."
        ) from error
