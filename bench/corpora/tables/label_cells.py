"""The items of a cell: a label, a list as some program prints it, or a JSON object."""

import ast
import csv
import json
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from textgauge.bench.corpora.tables.names import ANY_LABEL_NAME, mentions
from textgauge.bench.corpora.tables.table import RawCell, as_text, to_cell
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import quoted

_LIST = re.compile(r"""\[\s*(?:['"\d-].*)?\]|[({]\s*['"].*[)}]""", re.S)
_OBJECT = re.compile(r"""(?:```(?:json)?\s*+)?\[?(\{\s*+['"].*\})\]?\s*+(?:```)?""", re.S)
_LIST_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s,]++""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))


def cell_items(cells: Collection[RawCell], exact: bool) -> dict[RawCell, Labels]:
    if not exact and _are_bare_lists(cells):
        return {cell: _bare_items(as_text(cell)) for cell in cells}
    return {cell: _items(cell, exact) for cell in cells}


def tidy(label: str) -> str:
    if not label.isascii():
        label = unicodedata.normalize("NFC", label.translate(_INVISIBLE))
    return " ".join(label.split())


def _items(cell: RawCell, exact: bool) -> Labels:
    if isinstance(cell, str):
        written = cell.strip()
        if not exact and (fields := json_object(written)):
            return _items(_label_among(fields), exact)
        is_list = not exact and _LIST.fullmatch(written)
        if not is_list:  # a line break stays for now, since it may separate labels
            return tuple(filter(None, ["\n".join(filter(None, map(tidy, cell.splitlines())))]))
        cell = list_items(written)
    return tuple(filter(None, map(tidy, cell)))


def json_object(written: str) -> dict[str, Any] | None:
    """As a chat model or an annotation tool writes it, or as Python prints it."""
    found = _OBJECT.fullmatch(written.strip())
    for parse in (json.loads, ast.literal_eval) if found else ():
        with suppress(SyntaxError, ValueError, TypeError, RecursionError):
            if found and isinstance(value := parse(found[1]), dict):
                return {str(key): item for key, item in value.items()}
    return None


def chosen_labels(chosen: Any) -> RawCell:
    """A list within a list is a path in a taxonomy."""
    if isinstance(chosen, list):
        chosen = ["/".join(map(str, c)) if isinstance(c, list) else c for c in chosen]
    return to_cell(chosen)


def _label_among(fields: dict[str, Any]) -> RawCell:
    keys = [key for key in fields if len(fields) == 1 or mentions(key, ANY_LABEL_NAME)]
    if len(keys) != 1:
        raise TextgaugeError(
            f"The labels are objects, and any of {quoted(keys or [*fields])} could be the label. "
            "Put the one that you mean in a column of its own."
        )
    return chosen_labels(fields[keys[0]])


def list_items(written: str) -> tuple[str, ...]:
    """Of a list as Python, NumPy or JSON writes it."""
    return tuple(map(unquoted, _LIST_ITEM.findall(written[1:-1])))


def unquoted(item: str) -> str:
    if not item.startswith(("'", '"', "b'", 'b"')):
        return item
    try:
        value = ast.literal_eval(item.replace("\\/", "/"))
        if isinstance(value, str):  # JSON escapes an emoji as two halves
            value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return as_text(to_cell(value))
    except (SyntaxError, ValueError):
        return item.strip("'\"")


def _are_bare_lists(cells: Collection[RawCell]) -> bool:
    """PostgreSQL writes {a,b}, Java and Spark [a, b]. Without any comma, "[spam]" is a name."""
    written = [as_text(cell).strip() for cell in cells if cell]
    return (
        all(text[:1] + text[-1:] in ("{}", "[]") and ":" not in text for text in written)
        and any("," in text for text in written)
        and not all(map(_LIST.fullmatch, written))
    )


def _bare_items(written: str) -> Labels:
    items = next(csv.reader([tidy(written)[1:-1]], skipinitialspace=True))
    return tuple(filter(None, map(tidy, items)))
