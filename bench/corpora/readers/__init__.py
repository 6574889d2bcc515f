"""The formats. A reader is a module with `recognises(file)` and `read(file, options)`."""

from collections.abc import Iterator
from contextlib import contextmanager

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.readers import (
    arff,
    arrow,
    delimited,
    fasttext,
    foreign,
    json_records,
    rasa,
    records,
    reuters,
    spreadsheet,
    svmlight,
)
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.errors import Option, TextgaugeError

# A file goes to the first reader that recognises it, so delimited text, which takes any, is last.
READERS = {
    "Parquet or Arrow": arrow,
    "spreadsheet": spreadsheet,
    "ARFF": arff,
    "Reuters SGML": reuters,
    "Rasa YAML": rasa,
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
    foreign.refuse_binary(file)
    with decoding(file):
        name, reader = next(item for item in READERS.items() if item[1].recognises(file))
        tables = [table for table in reader.read(file, options) if len(table)]
    for table in tables:
        table.format = table.format or name
        records.read_printed_responses(table)
    return tables


@contextmanager
def decoding(file: File) -> Iterator[None]:
    """Turns a failure to decode the file into a message with the line."""
    try:
        yield
    except UnicodeError as error:
        line = file.data.decode(file.encoding, errors="replace").partition("\ufffd")[0].count("\n")
        raise TextgaugeError(
            f"{file.name}, line {line + 1}: this is not {file.encoding} text. If it is text, give "
            "its encoding with ",
            Option("encoding"),
            f". The formats read are: {', '.join(READERS)}.",
        ) from error
