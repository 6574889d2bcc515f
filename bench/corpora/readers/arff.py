"""Weka's ARFF: a string attribute, or words already counted; MEKA's and Mulan's forms too."""

import html
import re
from collections.abc import Sequence
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawTable, to_cell
from textgauge.bench.errors import Option, TextgaugeError

SUFFIXES = (".arff",)
_OPENING = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.I)
_SPARSE_ROW = re.compile(r"^\s*+\{", re.M)
_MEKA = re.compile(r"(?<!\S)-C (-?\d{1,9})")  # so many of the first attributes are labels
_MULAN_LABEL = re.compile(r"""<label\s+name\s*=\s*(["'])(.*?)\1""")
_DATE = re.compile(r"""(?im)^(@attribute +('[^'\n]*+'|"[^"\n]*+"|\S++)[ \t]++)date\b.*""")
_WEIGHT = re.compile(r",[ \t]*+\{[-+\d.eE]++\}[ \t]*+$", re.M)
_Attribute = tuple[str, str | list[str]]  # its name, and its type or its nominal values


def recognises(file: File) -> bool:
    return file.suffix in SUFFIXES or bool(_OPENING.match(file.head))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    text, weights = _WEIGHT.subn("", file.text())
    relation, attributes, rows, lines = _load(text, file.name)
    has_text = any(kind == "STRING" for _, kind in attributes) and len(attributes) < 1000
    listed = _listed_labels(file, relation, attributes)
    described: Sequence[int] = range(len(attributes))
    if not has_text:
        described = _chosen(options, attributes) or listed or _likely_labels(file, attributes)
    columns = {}
    for position in described:
        name, kind = attributes[position]
        unlisted = kind[0] if isinstance(kind, list) else "" if kind == "STRING" else 0
        title = f"label.{name}" if position in listed and not options.label_column else name
        columns[title] = [to_cell(row.get(position, unlisted)) for row in rows]
    table = RawTable(file.name, columns, range(1, len(rows) + 1), "instance", lines=lines)
    if weights:
        table.notes.append("The weights of instances are ignored.")
    if not has_text:
        _add_features(table, attributes, rows, set(described))
    nominal = [name for name, kind in attributes if isinstance(kind, list) and name in columns]
    if len(nominal) == 1 and not listed:
        table.label = nominal[0]
    return [table]


def _load(text: str, name: str) -> tuple[str, list[_Attribute], list[dict[int, Any]], list[int]]:
    import arff

    # The library knows no dates, and wants a space, not a tab, after each keyword.
    text = re.sub(r"(?im)^[ \t]*+(@\w+)\t", r"\1 ", text)
    dates = {found[2].strip("'\"") for found in _DATE.finditer(text)}
    text = _DATE.sub(r"\1string", text)
    is_sparse = bool(_SPARSE_ROW.search(text))
    decoder = arff.ArffDecoder()
    rows, lines = [], []
    try:
        content = decoder.decode(text, return_type=arff.LOD_GEN if is_sparse else arff.DENSE_GEN)
        for row in content["data"]:
            rows.append(row if is_sparse else dict(enumerate(row)))
            lines.append(decoder._current_line)
            limits.check_rows(len(rows), name, 1 if is_sparse else len(row))
    except (arff.ArffException, ValueError, IndexError, OverflowError) as error:
        raise TextgaugeError(
            f"{name}, line {decoder._current_line}: this is not valid ARFF. "
            "Check the line against the attributes, or save the file again from Weka."
        ) from error
    attributes = [(key, "DATE" if key in dates else kind) for key, kind in content["attributes"]]
    return content["relation"], attributes, rows, lines


def _chosen(options: ReadOptions, attributes: Sequence[_Attribute]) -> list[int]:
    wanted = {name.strip().casefold() for name in (options.label_column or "").split(",")}
    return [k for k, (name, _) in enumerate(attributes) if name.casefold() in wanted]


def _listed_labels(file: File, relation: str, attributes: Sequence[_Attribute]) -> Sequence[int]:
    """The attributes that MEKA's relation or Mulan's XML file declares to be labels."""
    everything = range(len(attributes))
    if meka := _MEKA.search(relation):
        count = int(meka[1])
        return everything[:count] if count > 0 else everything[count:]
    position = {name: k for k, (name, _) in enumerate(attributes)}
    for xml in file.companions:
        labels = {html.unescape(name) for _, name in _MULAN_LABEL.findall(xml.text())}
        if labels and labels <= position.keys():
            return sorted(position[name] for name in labels)
    return ()


def _likely_labels(file: File, attributes: Sequence[_Attribute]) -> Sequence[int]:
    nominal = [k for k, (_, kind) in enumerate(attributes) if isinstance(kind, list)]
    if 0 < 2 * len(nominal) < len(attributes):
        return nominal
    last = len(attributes) - 1
    # In between, "class" or "target" is a word like any other.
    named = [k for k in (last, 0) if _is_named_as_label(attributes[k])]
    found = [k for k in nominal if set(attributes[k][1]) != {"0", "1"}]
    # One of a run of such names, as in class1, class2, is one label of several.
    neighbour = last - 1 if last in named else 1
    is_one_of_several = (
        not found and named and neighbour in nominal and _is_named_as_label(attributes[neighbour])
    )
    found = found or named[:1]
    if is_one_of_several or (not found and last - 1 in nominal):
        raise TextgaugeError(
            f"{file.name} does not say which of its 0/1 attributes are labels. Give Mulan's XML "
            "file with it, or name them, with commas between them, with ",
            Option("label_column"),
            ".",
        )
    return found or [last]


def _is_named_as_label(attribute: _Attribute) -> bool:
    return names.mentions(attribute[0], names.ANY_LABEL_NAME)


def _add_features(
    table: RawTable,
    attributes: Sequence[_Attribute],
    rows: Sequence[dict[int, Any]],
    labels: set[int],
) -> None:
    from scipy.sparse import csr_array

    features = {k for k, (_, kind) in enumerate(attributes) if kind not in ("STRING", "DATE")}
    features -= labels
    values, positions, ends = [], [], [0]
    for row in rows:
        for position, value in row.items():
            if value != 0 and position in features:
                positions.append(position)
                values.append(float("nan" if value is None else value))
        ends.append(len(values))
    table.matrix = csr_array((values, positions, ends), shape=(len(rows), len(attributes)))
    table.feature_names = [name for name, _ in attributes]
