"""The records that annotation tools export, as plain records of text and label."""

from collections import Counter, defaultdict
from typing import Any

from textgauge.bench.corpora.tables.names import ANY_LABEL_NAME, is_named

Record = dict[str, Any]


def plain_record(record: Record) -> Record:
    if isinstance(record.get("data"), dict) and {"annotations", "completions"} & record.keys():
        return _from_label_studio(record)
    if record.get("answer") in ("accept", "reject", "ignore"):
        return _from_prodigy(record)
    plain = {key: _labels_in(value) for key, value in record.items()}
    if "annotations" in plain and not {"label", "labels"} & plain.keys():  # early doccano
        plain["label"] = plain.pop("annotations")
    return plain


def _labels_in(value: Any) -> Any:
    if isinstance(value, dict):
        return value.get("choices", value)  # Label Studio's JSON-MIN
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [item.get("label", item.get("name")) for item in _objects(value)]
    return value


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _from_label_studio(task: Record) -> Record:
    """One column for each question, with the ground truth or else the annotators' majority."""
    given = _objects(task.get("annotations", task.get("completions")))
    given = [annotation for annotation in given if not annotation.get("was_cancelled")]
    votes: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for annotation in [a for a in given if a.get("ground_truth")] or given:
        for result in _objects(annotation.get("result")):
            if choices := _choices(result.get("value")):
                votes[str(result.get("from_name"))][choices] += 1
    answers = {}
    for question, counts in votes.items():
        (winner, most), *others = counts.most_common(2)
        answers[f"label:{question}"] = None if others and others[0][1] == most else winner
    # What was imported with a task may hold old labels, which must not pass for the new ones.
    data = {k: v for k, v in task["data"].items() if not is_named(k, ANY_LABEL_NAME)}
    return {**data, "id": task.get("id"), **answers}


def _choices(value: Any) -> tuple[str, ...]:
    chosen = value.get("choices", value.get("taxonomy")) if isinstance(value, dict) else None
    if not isinstance(chosen, list):
        return ()
    return tuple(sorted("/".join(map(str, c)) if isinstance(c, list) else str(c) for c in chosen))


def _from_prodigy(task: Record) -> Record:
    """A rejected label says that the text is not of that class."""
    label = task.get("accept", task.get("label"))
    if task["answer"] == "reject" and isinstance(label, str):
        label = f"not {label}"
    elif task["answer"] != "accept":
        label = None
    return {**task, "label": label}
