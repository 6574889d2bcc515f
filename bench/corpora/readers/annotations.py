"""The nested records of annotation tools and chat models, as plain records of text and label."""

from collections import defaultdict
from typing import Any

from textgauge.bench.corpora.readers.chats import Record, from_chat
from textgauge.bench.corpora.tables import names
from textgauge.bench.corpora.tables.label_cells import chosen_labels
from textgauge.bench.corpora.tables.table import as_text, to_cell
from textgauge.bench.corpora.tables.votes import Vote, plain_answer

RESPONSES = ".responses"  # ends the name of a column in which Argilla lists the annotators' answers
_ANNOTATOR_KEYS = ("user_id", "user", "annotator_id", "annotator", "worker_id")
_NOT_SUBMITTED = ("discarded", "draft", "pending")


class Ballots(list[Vote]):
    """What each annotator of a document chose."""


def plain_record(record: Record) -> Record:
    if isinstance(record.get("data"), dict) and {"annotations", "completions"} & record.keys():
        return _from_label_studio(record)
    if "accept" in record and "answer" in record:  # Prodigy, where one chooses among options
        chosen = record["accept"] if plain_answer(record["answer"]) == "accept" else None
        return {**record, "label": chosen, "options": None}
    if "Comments" in record and not record.get("label", True):  # doccano's for "not labelled"
        return {**record, "label": None}
    plain: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, list) and key in ("messages", "conversations") and _objects(value):
            plain |= from_chat(_objects(value), record)
        elif key.endswith(RESPONSES) and isinstance(value, list):
            states = record.get(f"{key}.status") or ["submitted"] * len(value)
            users = record.get(f"{key}.users") or [None] * len(value)
            given = zip(value, states, users, strict=False)
            plain[key] = _ballots([{"value": v, "status": s, "user": u} for v, s, u in given])
        elif f"{RESPONSES}." not in key:
            plain[key] = _labels_in(value) if isinstance(value, list | dict) else value
    if "annotations" in plain and not {"label", "labels"} & plain.keys():  # early doccano
        plain["label"] = plain.pop("annotations")
    return plain


def _labels_in(value: Any) -> Any:
    if isinstance(value, dict):  # "choices" is Label Studio's JSON-MIN
        return value.get(
            "choices", {k: _labels_in(v) if _objects(v) else v for k, v in value.items()}
        )
    if not (items := _objects(value)):
        return value
    if items[0].keys() & _ANNOTATOR_KEYS:
        return _ballots(items)
    if "taxonomy" in items[0]:  # Label Studio's JSON-MIN
        return [label for item in items for label in _choices(item)]
    return [item.get("label", item.get("name")) for item in items]


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _ballots(responses: list[Record]) -> Ballots:
    """An annotator may give several labels in one response, or in several."""
    chosen: dict[str | int, set[str]] = defaultdict(set)
    for position, response in enumerate(responses):
        cell = to_cell(response.get("value", response.get("label")))
        if cell and response.get("status") not in _NOT_SUBMITTED:
            who = next(filter(None, (_person(response.get(k)) for k in _ANNOTATOR_KEYS)), position)
            chosen[who].update([cell] if isinstance(cell, str) else cell)
    return Ballots(
        Vote(who if isinstance(who, str) else None, tuple(sorted(labels)))
        for who, labels in chosen.items()
    )


def _person(value: Any) -> str | None:
    if isinstance(value, dict):
        value = value.get("email") or value.get("id")
    return as_text(to_cell(value)) or None


def _from_label_studio(task: Record) -> Record:
    """One column for each question, with the ground truth or else every annotator's answer."""
    given = _objects(task.get("annotations", task.get("completions")))
    given = [annotation for annotation in given if not annotation.get("was_cancelled")]
    answers: dict[str, Ballots] = defaultdict(Ballots)
    for annotation in [a for a in given if a.get("ground_truth")] or given:
        who = _person(annotation.get("completed_by"))
        for result in _objects(annotation.get("result")):
            if choices := _choices(result.get("value")):
                answers[f"label:{result.get('from_name')}"].append(Vote(who, choices))
    # What was imported may hold old labels, which must not pass for answers while there are none.
    data = {
        f"{key} (suggested)" if names.is_named(key, names.ANY_LABEL_NAME) else key: value
        for key, value in task["data"].items()
    }
    return {**data, "id": task.get("id"), **answers}


def _choices(value: Any) -> tuple[str, ...]:
    chosen = value.get("choices", value.get("taxonomy")) if isinstance(value, dict) else None
    return tuple(sorted(chosen_labels(chosen))) if isinstance(chosen, list) else ()
