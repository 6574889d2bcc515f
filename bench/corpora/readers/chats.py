"""Conversations with a chat model, as saved for fine-tuning. The last reply is the label."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.label_cells import json_object
from textgauge.bench.corpora.tables.table import RawCell, as_text, to_cell

Record = dict[str, Any]
_MODEL_ROLES = ("assistant", "gpt", "model")


class Turns(list[str]):
    """What the user said in a conversation. One of them is the text."""


def from_chat(turns: list[Record], record: Record) -> Record:
    """A label of the record's own goes before the reply."""
    if "text" in record:
        return {}
    spoken = [(turn.get("role", turn.get("from")), _content(turn)) for turn in turns]
    spoken = [turn for turn in spoken if turn[0] not in ("system", "developer", "tool")]
    has_label = any(names.is_named(key, names.ANY_LABEL_NAME) for key in record)
    if has_label or len(spoken) < 2 or spoken[-1][0] not in _MODEL_ROLES:
        return {"text": "\n".join(text for _, text in spoken)}
    asked = Turns(text for role, text in spoken if role not in _MODEL_ROLES)
    fields = json_object(spoken[-1][1]) or {}
    return {**(fields if len(fields) > 1 else {"label": spoken[-1][1]}), "text": asked}


def _content(turn: Record) -> str:
    content = turn.get("content", turn.get("value"))
    if isinstance(content, list):
        content = [part.get("text") if isinstance(part, dict) else part for part in content]
    calls = turn.get("tool_calls")
    if not content and isinstance(calls, list) and calls and isinstance(calls[0], dict):
        function = calls[0].get("function")
        content = function.get("arguments") if isinstance(function, dict) else None
    return as_text(to_cell(content or turn.get("text")))


def choose_turns(columns: dict[str, list[RawCell]], asked: Mapping[int, Turns]) -> None:
    """The text is the rarest turn, since instructions, examples and corrections recur.

    If that often leaves several, there is no column "text", but one for each possible choice.
    """
    uses = Counter(text for turns in asked.values() for text in set(turns))
    unclear = 0
    texts = columns["text"]
    for row, turns in asked.items():
        rarest = min(map(uses.__getitem__, turns), default=0)
        own = [text for text in dict.fromkeys(turns) if uses[text] == rarest]
        unclear += len(own) > 1
        texts[row] = "\n".join(own)
    if 10 * unclear > len(asked):
        rows = [asked.get(row) or [as_text(text)] for row, text in enumerate(columns.pop("text"))]
        first, last, every = names.TURN_COLUMNS
        columns[first] = [turns[0] for turns in rows]
        columns[last] = [turns[-1] for turns in rows]
        columns[every] = ["\n".join(turns) for turns in rows]
