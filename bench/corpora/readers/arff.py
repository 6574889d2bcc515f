"""Weka's ARFF: a string attribute, or words already counted; MEKA's multi-label form too."""

import re
from collections.abc import Sequence
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.table import RawTable, to_cell
from textgauge.bench.errors import TextgaugeError

SUFFIXES = (".arff",)
_OPENING = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.I)
_SPARSE_ROW = re.compile(r"^\s*+\{", re.M)
_MEKA = re.compile(r"(?<!\S)-C (-?\d{1,9})")  # so many of the first attributes are labels
_Attribute = tuple[str, str | list[str]]  # its name, and its type or its nominal values


def recognises(file: File) -> bool:
    return file.suffix in SUFFIXES or bool(_OPENING.match(file.head))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    relation, attributes, rows = _load(file)
    has_text = any(kind == "STRING" for _, kind in attributes) and len(attributes) < 1000
    described = range(len(attributes)) if has_text else _label_positions(relation, attributes)
    columns = {}
    for position in described:
        name, kind = attributes[position]
        unlisted = kind[0] if isinstance(kind, list) else "" if kind == "STRING" else 0
        cells = [to_cell(row.get(position, unlisted)) for row in rows]
        columns[f"label.{name}" if not has_text and _MEKA.search(relation) else name] = cells
    table = RawTable(file.name, columns, range(1, len(rows) + 1), "instance")
    if not has_text:
        _add_features(table, attributes, rows, set(described))
    nominal = [name for name, kind in attributes if isinstance(kind, list) and name in columns]
    if len(nominal) == 1:
        table.label = nominal[0]
    return [table]


def _load(file: File) -> tuple[str, list[_Attribute], list[dict[int, Any]]]:
    import arff

    # The library knows no dates, and wants a space, not a tab, after each keyword.
    text = re.sub(r"(?im)^[ \t]*+(@\w+)\t", r"\1 ", file.text())
    text = re.sub(r"(?im)^(@attribute +\S+\s+)date\b.*", r"\1string", text)
    is_sparse = bool(_SPARSE_ROW.search(text))
    decoder = arff.ArffDecoder()
    rows = []
    try:
        content = decoder.decode(text, return_type=arff.LOD_GEN if is_sparse else arff.DENSE_GEN)
        for row in content["data"]:
            rows.append(row if is_sparse else dict(enumerate(row)))
            limits.check_rows(len(rows), file.name, 1 if is_sparse else len(row))
    except (arff.ArffException, ValueError, IndexError, OverflowError) as error:
        raise TextgaugeError(
            f"{file.name}, line {decoder._current_line}: this is not valid ARFF "
            f"({type(error).__name__}). Mend it there, or save the file again from Weka."
        ) from error
    return content["relation"], content["attributes"], rows


def _label_positions(relation: str, attributes: Sequence[_Attribute]) -> Sequence[int]:
    everything = range(len(attributes))
    if meka := _MEKA.search(relation):
        count = int(meka[1])
        return everything[:count] if count > 0 else everything[count:]
    nominal = [k for k in everything if isinstance(attributes[k][1], list)]
    if 0 < 2 * len(nominal) < len(attributes):
        return nominal
    named = [k for k in nominal if names.is_named(attributes[k][0], names.LABEL_NAMES[1])]
    return [k for k in nominal if set(attributes[k][1]) != {"0", "1"}] or named or everything[-1:]


def _add_features(
    table: RawTable,
    attributes: Sequence[_Attribute],
    rows: Sequence[dict[int, Any]],
    labels: set[int],
) -> None:
    from scipy.sparse import csr_array

    features = {k for k, (_, kind) in enumerate(attributes) if kind != "STRING"} - labels
    values, positions, ends = [], [], [0]
    for row in rows:
        for position, value in row.items():
            if value != 0 and position in features:
                positions.append(position)
                values.append(float("nan" if value is None else value))
        ends.append(len(values))
    table.matrix = csr_array((values, positions, ends), shape=(len(rows), len(attributes)))
    table.feature_names = [name for name, _ in attributes]
