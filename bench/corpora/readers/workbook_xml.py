"""What the workbook library does not tell, from the XML inside an xlsx or ods file."""

import io
import re
import zipfile
from collections import Counter
from xml.etree.ElementTree import iterparse

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File

Range = tuple[tuple[int, int], tuple[int, int]]  # top left and bottom right, from 0
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_REFERENCE = re.compile(rb"""\st=["']s["'][^<>]*+>\s*+<(?:\w+:)?v>(\d{1,9})""")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def survey(file: File) -> dict[str, list[Range]]:
    """Refuses a workbook whose repeated texts pass the limit. Gives the merged cells of an ods."""
    if not file.data.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        if "content.xml" in archive.namelist():
            return _survey_ods(archive, file.name)
        _check_shared_strings(archive, file.name)
    return {}


def _check_shared_strings(archive: zipfile.ZipFile, name: str) -> None:
    entries = [entry for entry in archive.infolist() if entry.filename.lower().endswith(".xml")]
    sizes = [
        len(string)
        for entry in entries
        if "sharedstrings" in entry.filename.lower()
        for string in _SHARED_STRING.split(archive.read(entry))[1:]
    ]
    size = 0
    for entry in entries:
        # A cell takes 20 bytes or more, so most workbooks are cleared without a count.
        if max(sizes, default=0) * entry.file_size / 20 > limits.MAX_BYTES / len(entries):
            uses = Counter(map(int, _REFERENCE.findall(archive.read(entry))))
            size += sum(sizes[k] * count for k, count in uses.items() if k < len(sizes))
    limits.check_bytes(size, name)


def _survey_ods(archive: zipfile.ZipFile, name: str) -> dict[str, list[Range]]:
    merged: dict[str, list[Range]] = {}
    ranges: list[Range] = []
    row = column = size = row_size = 0
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            tag = element.tag.removeprefix(_TABLE)
            if tag in ("table-cell", "covered-table-cell"):
                if (height := int(element.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    ranges.append(((row, column), (row + height - 1, column)))
                width = int(element.get(f"{_TABLE}number-columns-repeated", 1))
                column += width
                row_size += width * sum(map(len, element.itertext()))
            elif tag == "table-row":
                height = int(element.get(f"{_TABLE}number-rows-repeated", 1))
                row, size = row + height, size + height * row_size
                limits.check_bytes(size, name)
                column = row_size = 0
                element.clear()
            elif tag == "table":
                merged[element.get(f"{_TABLE}name", "")], ranges, row = ranges, [], 0
    return merged
