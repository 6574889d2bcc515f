"""The label check of a whole corpus, in the terms of the user's own file."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.protocols import Protocol
from textgauge.bench.task.building import Embedded, texts_of
from textgauge.bench.task.check.annotators import find_dissenter, krippendorff_alpha, tally
from textgauge.bench.task.check.further import FurtherScores
from textgauge.bench.task.check.overlap import MOST_PAIRS, find_overlaps, macro_f1
from textgauge.bench.task.check.predictions import Predictions
from textgauge.bench.task.check.verdicts import Verdicts, judge_labels
from textgauge.bench.task.features import Floats, Indices
from textgauge.bench.task.held_out import HeldOutScores
from textgauge.bench.task.task import Task

Row = dict[str, Any]

TYPO, TIE = "typo", "tie"
TELLING_FROM = 0.5  # of the labels' bits, under which the texts expose only some wrong labels
_LISTED_SHARE, _FEWEST_LISTED, _MOST_LISTED = 0.1, 50, 1000


class CheckChoices(NamedTuple):
    every: bool = False  # list every document
    further: Sequence[FurtherScores] = ()


def check_labels(
    reading: Reading,
    protocol: Protocol,
    tasks: Mapping[str, Task],
    held_out: Mapping[str, HeldOutScores],
    embedded: Embedded | None,
    choices: CheckChoices,
    *,
    comparable: bool = False,
    jobs: int | None = None,
) -> Row:
    """The check as one record, which is what the registry stores and what a report is made of.

    It has the corpus's numbers, the lists "documents", "overlaps" and "examples", and the
    "predictions" if it is to be `comparable`. `tasks` hold every document, and `held_out` may come
    from any model. Both are by group.
    """
    verdicts = {}
    for group, task in tasks.items():
        rows, vectors = task.documents.rows, None
        texts = texts_of(reading.corpus, rows, protocol) or None
        if embedded:
            chosen = np.flatnonzero(np.isin(rows, embedded.rows))
            vectors = chosen, embedded.vectors[np.searchsorted(embedded.rows, rows[chosen])]
        with threadpool_limits(jobs, "blas"):
            verdicts[group] = judge_labels(task, held_out[group], texts, vectors, choices.further)
    check = _numbers(reading, list(verdicts.values())) | _annotators(reading)
    check["embedding"] = embedded.name if embedded else ""
    count = None if choices.every else _list_length(check)
    check["documents"] = _documents(reading, list(verdicts.values()), count)
    check["overlaps"], check["examples"] = _overlaps(reading, verdicts)
    if comparable:
        check["predictions"] = Predictions.of(reading.corpus, protocol, verdicts, jobs).to_bytes()
    return check


def is_hard(check: Mapping[str, Any]) -> bool:
    """Whether the texts tell so little of the labels that most wrong ones go unnoticed."""
    return bool(check["bits"] < TELLING_FROM * check["label_bits"])


def _numbers(reading: Reading, groups: Sequence[Verdicts]) -> Row:
    sizes = [len(each.task) for each in groups]
    return {
        "checked": sum(sizes),
        "unchecked": len(reading.corpus) - sum(sizes),
        "suspects": sum(int(each.suspect.sum()) for each in groups),
        "estimated_wrong": round(sum(each.wrong for each in groups)),
        "disputed": sum(int(each.disputed.sum()) for each in groups),
        "mistyped": sum(int(each.mistyped.sum()) for each in groups),
        "bits": float(np.average([each.bits.mean() for each in groups], weights=sizes)),
        "label_bits": float(np.average([each.label_bits for each in groups], weights=sizes)),
    }


def _annotators(reading: Reading) -> Row:
    votes = [*(reading.votes or ()), *(reading.tied.votes or ())]
    dissenter = find_dissenter(votes) or (None, None, None)
    return {
        "agreement": krippendorff_alpha(votes),
        "ties": len(reading.tied),
        **dict(
            zip(("dissenter", "dissenter_disagrees", "others_disagree"), dissenter, strict=True)
        ),
    }


def _list_length(check: Row) -> int:
    """The suspects, and the next most doubtful where those alone would be a dead end."""
    if check["suspects"] and not is_hard(check):
        return int(check["suspects"])
    usual = min(max(round(_LISTED_SHARE * check["checked"]), _FEWEST_LISTED), _MOST_LISTED)
    return int(max(check["suspects"], usual))


def _documents(reading: Reading, groups: Sequence[Verdicts], count: int | None) -> list[Row]:
    """Typos, ties, and then the most doubtful first. With no `count`, the unchecked come last."""
    places = [(each, position) for each in groups for position in range(len(each.task))]
    log_odds = np.concatenate([each.log_odds for each in groups])
    order = np.argsort(-log_odds, kind="stable")
    if count is not None:
        is_suspect = np.concatenate([each.suspect for each in groups])[order]
        order = order[is_suspect | (np.cumsum(~is_suspect) <= count - is_suspect.sum())]
    rows = [_judged(reading, *places[index]) for index in order.tolist()]
    typos = sum(row["reason"] == TYPO for row in rows)
    rows[typos:typos] = [_tied(reading, document) for document in range(len(reading.tied))]
    if count is None:
        checked = np.concatenate([each.task.documents.rows for each in groups])
        unchecked = np.setdiff1d(range(len(reading.corpus)), checked).tolist()
        rows += [_found(reading, document) for document in unchecked]
    return rows


def _overlaps(reading: Reading, groups: Mapping[str, Verdicts]) -> tuple[list[Row], list[Row]]:
    """The most confused pairs first, and a typical mistake from either side of each."""
    found = [
        (overlap, group, verdicts)
        for group, verdicts in groups.items()
        for overlap in find_overlaps(verdicts.task.labels, verdicts.decisions)
    ]
    found.sort(key=lambda entry: -entry[0].share)
    overlaps, examples = [], []
    for pair, (overlap, group, verdicts) in enumerate(found[:MOST_PAIRS]):
        names = [verdicts.task.classes[number] for number in overlap.pair]
        confused, swapped = sum(map(len, overlap.mistaken)), verdicts.swapped.get(overlap.pair, 0)
        overlaps.append(
            {
                "group": group or None,
                "label": names[0],
                "other_label": names[1],
                "confused": confused,
                "confused_share": overlap.share,
                "swapped": round(swapped),
                "f1_unmerged": macro_f1(verdicts.task.labels, verdicts.decisions),
                # Merging would hide wrong labels, and lose a real distinction.
                "f1_merged": None if swapped >= confused / 2 else overlap.f1_merged,
                "f1_any_merge": overlap.f1_any_merge,
            }
        )
        examples += [
            _judged(reading, verdicts, _median(side, verdicts.log_odds))
            | {"pair": pair, "suggested": [other]}
            for side, other in zip(overlap.mistaken, reversed(names), strict=True)
            if len(side)
        ]
    return overlaps, examples


def _median(documents: Indices, odds: Floats) -> int:
    """The most suspect would show a wrong label, and not how the classes overlap."""
    return int(documents[np.argsort(odds[documents], kind="stable")[len(documents) // 2]])


def _tied(reading: Reading, document: int) -> Row:
    tied = reading.tied
    return vars(tied.origin(document)) | {
        "group": tied.groups[document] if tied.groups else None,
        "text": tied.texts[document] if tied.texts else None,
        "votes": tally(tied.votes[document]) if tied.votes else None,
        "reason": TIE,
        "suspect": False,
    }


def _found(reading: Reading, document: int) -> Row:
    corpus, votes = reading.corpus, reading.votes[document] if reading.votes else ()
    return vars(reading.origin(document)) | {
        "group": corpus.groups[document] if corpus.groups else None,
        "label": sorted(corpus.labels[document]),
        "text": corpus.texts[document] if corpus.texts else None,
        "votes": tally(votes) if len(votes) > 1 else None,
        "suspect": False,
    }


def _judged(reading: Reading, verdicts: Verdicts, position: int) -> Row:
    task, is_typo = verdicts.task, verdicts.mistyped[position]
    # A typo's suggestion is what it means, unless the text speaks against that too.
    labels = task.labels if is_typo and not verdicts.opposed[position] else verdicts.suggested
    first, end = labels.indptr[position : position + 2]
    suggested = [task.classes[number] for number in labels.indices[first:end]]
    too_rare = [label for label in task.documents.labels[position] if label in task.left_out]
    return _found(reading, int(task.documents.rows[position])) | {
        "suggested": sorted(suggested + too_rare * task.multi_label),
        "score": float(verdicts.chances[position]),
        "bits": float(verdicts.bits[position]),
        "suspect": bool(verdicts.suspect[position]),
        "reason": TYPO if is_typo else None,
    }
