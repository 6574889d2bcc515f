"""The SGML of Reuters-21578: the title and body of each story, labelled by its topics."""

import html
import re

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, RawTable
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".sgm", ".sgml")
_CATEGORIES = ("TOPICS", "PLACES", "PEOPLE", "ORGS", "EXCHANGES")
_START = "<REUTERS "


def recognises(file: File) -> bool:
    return file.head.startswith("<") and _START in file.head[:1000]


def read(file: File, options: ReadOptions) -> list[RawTable]:
    preamble, *stories = file.text().split(_START)
    limits.check_rows(len(stories), file.name)
    line = preamble.count("\n") + 1
    numbers, records = [], []
    for story in stories:
        if story.count("</REUTERS>") != 1:
            raise TextgaugeError(
                f"{file.name}, line {line}: this story does not end with one </REUTERS>. The file "
                "is damaged or cut short: get a new copy."
            )
        numbers.append(line)
        records.append(_record(story))
        line += story.count("\n")
    columns = {name: [record[name] for record in records] for name in records[0]}
    return [RawTable(file.name, columns, numbers, "line", label="topics")]


def _record(story: str) -> dict[str, RawCell]:
    attributes = dict(re.findall(r'(\w{1,20})="([^"]*)"', story.partition(">")[0]))
    text = _inside(story, "TEXT")
    pieces = [_inside(text, "TITLE"), _inside(text, "BODY")]
    # The ModApte split: the stories that were marked for topics and given to either side.
    part = attributes.get("LEWISSPLIT", "").lower()
    return {
        "id": attributes.get("NEWID", ""),
        "text": html.unescape("\n".join(filter(None, pieces)) or text).strip(),
        **{
            name.lower(): tuple(re.findall(r"<D>([^<]*)</D>", _inside(story, name))) or ""
            for name in _CATEGORIES
        },
        "split": part if part in ("train", "test") and attributes.get("TOPICS") == "YES" else "",
    }


def _inside(text: str, tag: str) -> str:
    return text.partition(f"<{tag}")[2].partition(">")[2].partition(f"</{tag}>")[0]
