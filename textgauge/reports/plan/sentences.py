"""A plan for the whole task in words, the same in the terminal and on the page."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from textgauge.bench.task.forecast.outlook import MIN_DOCUMENTS
from textgauge.bench.wording import counted
from textgauge.registry.queries.task import plan as outcomes
from textgauge.reports.columns import Row, format_cell, is_missing
from textgauge.reports.models import in_a_sentence

NO_WHOLE_TASK = (
    "There is no plan for the whole task, which has not been scored. To get one, score the corpus "
    "again with --methods task."
)
NOT_TO_BE_ADDED = (
    "Each class is learnt by itself here, from words, with labels of its own and its best decision "
    "threshold. One label serves every class, so do not add these rows up. They are measured on "
    "the documents at hand: a class that has not reached the target may do so with more."
)
_NEAR_GUESSING = 0.05  # macro F1 over chance
_STILL_RISING = 0.02  # macro F1 that the last doubling of labels adds
_WORTHWHILE = 1.25  # random labels for one that is chosen actively


class PlanInWords(NamedTuple):
    answer: str
    details: list[str]
    small_print: str


def describe_plan(plan: pd.DataFrame) -> PlanInWords:
    """From one corpus's rows of `Results.forecast`."""
    best, *others = plan.to_dict("records")
    if best["outcome"] == outcomes.REACHED and best["total_labels"] == 0:
        answer = (
            f"Guessing gets a macro F1 of {best['chance']:.2f} here, so {_target(best)} "
            "takes no labels and shows nothing. Choose a higher target."
        )
        return PlanInWords(answer, [], "")
    answer, *details = _ANSWERS[best["outcome"]](best)
    details += [_cost(best), *map(_other_model, others), _active_choice(best)]
    return PlanInWords(answer, list(filter(None, details)), _small_print(best))


def target_in_words(target: float) -> str:
    """With two decimals like any other F1, or with more if it was given so."""
    return np.format_float_positional(target, precision=6, min_digits=2)


def range_in_words(row: Row, name: str, form: str = ",") -> str:
    """Such as "600 to 4,100", or "600 or more" where the band's lower edge never gets there."""
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    if is_missing(low) or low == high:
        return ""
    return f"{low:{form}} or more" if is_missing(high) else f"{low:{form}} to {high:{form}}"


def _reached(row: Row) -> list[str]:
    answer = (
        f"Reached already: {_model(row)}, macro F1 gets to {_target(row)} at about "
        f"{_ranged(row, 'total_labels', _labels(row))}, and you have {row['labelled']:,}."
    )
    last = f"With {row['labels_all']:,} of them it is {row['f1_all']:.2f}."
    if row["more_labels_high"] == 0:
        return [answer, last]
    more = row["more_labels_high"]
    cure = "" if is_missing(more) else f" To be safe, allow for {more:,} more labels."
    return [answer, f"{last} That is so close to the target that it may be luck.{cure}"]


def _within_reach(row: Row) -> list[str]:
    total = _ranged(row, "total_labels", f"{_labels(row)} in all")
    if row["more_labels"] == 0:
        return [
            f"Within reach of the {row['labelled']:,} labels that you have: {_model(row)}, "
            f"a macro F1 of {_target(row)} is forecast at about {total}.",
            _now(row),
        ]
    return [
        f"Within reach: {_model(row)}, a macro F1 of {_target(row)} takes about "
        f"{_ranged(row, 'more_labels', 'more labels')}, or {total}.",
        _now(row),
    ]


def _unlikely(row: Row) -> list[str]:
    answer = (
        f"Unlikely by more labels alone: {_model(row)}, even {row['expected_at']:,} {_labels(row)} "
        f"are forecast to give a macro F1 of {_ranged(row, 'expected_f1', form='.2f')}, "
        f"short of {_target(row)}."
    )
    details = [_now(row)]
    if _is_guessing(row):
        details.append("Check the labels. If they are sound, a larger pilot may yet show a rise.")
    if not is_missing(row["total_labels_low"]):
        details.append(f"At the top of the band, {row['total_labels_low']:,} in all would do.")
    if row["last_rise"] >= _STILL_RISING and not _is_guessing(row):
        details.append(
            "The forecast stops there while it is still rising. A larger pilot would see further."
        )
    return [answer, " ".join(details), _held_down(row)]


def _too_small(row: Row) -> list[str]:
    return [
        f"The pilot is too small for a forecast, which needs {MIN_DOCUMENTS} labelled documents"
        f"{' in each subset' * (row['groups'] > 1)}. Label more, and score it again.",
        _now(row),
    ]


def _for_budget(row: Row) -> list[str]:
    f1, more = _ranged(row, "expected_f1", form=".2f"), row["more_labels"]
    budget = f"{row['budget']:,} {_labels(row)} in all" + (f", {more:,} more," if more else "")
    if row["expected_at"] == row["budget"]:
        verb = "are forecast to give" if row["forecast"] else "give"
        return [f"{budget} {verb} a macro F1 of {f1} {_model(row)}.", _now(row)]
    where = "past the forecast, which ends" if row["forecast"] else "before the curve, which starts"
    return [
        f"{budget} are {where} at {row['expected_at']:,} with a macro F1 of {f1} {_model(row)}.",
        _now(row),
    ]


_ANSWERS = {
    outcomes.REACHED: _reached,
    outcomes.WITHIN_REACH: _within_reach,
    outcomes.UNLIKELY: _unlikely,
    outcomes.TOO_SMALL: _too_small,
    **dict.fromkeys((outcomes.MEASURED, outcomes.FORECAST, outcomes.TOO_FAR), _for_budget),
}


def _now(row: Row) -> str:
    now = f"Measured so far: {row['f1_all']:.2f}, trained on {row['labels_all']:,} {_labels(row)}."
    if _is_guessing(row):
        return f"{now} That is little or no better than guessing ({row['chance']:.2f})."
    return now


def _is_guessing(row: Row) -> bool:
    return bool(row["f1_all"] < row["chance"] + _NEAR_GUESSING)


def _held_down(row: Row) -> str:
    if is_missing(row["weakest_classes"]):
        return ""
    return f"The classes that hold it down, with their F1 so far: {row['weakest_classes']}."


def _cost(row: Row) -> str:
    if is_missing(row["cost"]) or not row["more_labels"] or row["outcome"] == outcomes.TOO_SMALL:
        return ""
    return f"At your price, the new labels cost {_ranged(row, 'cost', form=',.2f')}."


def _other_model(row: Row) -> str:
    start, f1 = f"With {in_a_sentence(row['model'])}", _ranged(row, "expected_f1", form=".2f")
    if row["outcome"] in (outcomes.REACHED, outcomes.WITHIN_REACH):
        verb = "is forecast to take" if row["forecast"] else "takes"
        return f"{start} it {verb} about {_ranged(row, 'total_labels', 'labels in all')}."
    verb = "are forecast to give" if row["forecast"] else "give"
    return f"{start}, {row['expected_at']:,} labels {verb} {f1}."


def _active_choice(row: Row) -> str:
    if is_missing(row["active_worth_low"]):
        return ""
    start = "Choosing labels actively, in one queue,"
    stretch = " to ".join(dict.fromkeys(f"{row[end]:,}" for end in ("active_from", "active_to")))
    worth = (
        f"at {stretch} labels, one was worth {_ranged(row, 'active_worth', 'random ones', '.1f')}"
    )
    if row["active_worth_low"] <= 1:
        if row["active_worth_high"] < _WORTHWHILE:
            return f"{start} saved nothing: {worth}."
        return f"{start} saved nothing that stands out from the noise so far: {worth}."
    saved = f"{start} saved {1 - 1 / row['active_worth']:.0%}: {worth}."
    if row["outcome"] != outcomes.WITHIN_REACH or not row["more_labels"]:
        return saved
    fewer = int(float(f"{row['more_labels'] / row['active_worth']:.2g}"))
    return f"{saved} If that holds, about {fewer:,} more would do, picked from many more texts."


def _small_print(row: Row) -> str:
    sentences = [
        "Labels are drawn at random. Measuring holds a tenth of the documents out at a time.",
        "Ranges are 80% bands where forecast, and 95% intervals where measured.",
    ]
    if row["groups"] > 1:
        sentences.append(f"F1 is the mean of {row['groups']:,} subsets.")
    if left_out := row["classes_left_out"]:
        sentences.append(
            f"The measured F1 lacks {counted(left_out, 'class', 'classes')} with too few documents."
        )
    return " ".join(sentences)


def _target(row: Row) -> str:
    return target_in_words(row["target_f1"])


def _model(row: Row) -> str:
    return f"with {in_a_sentence(row['model'])}"


def _labels(row: Row) -> str:
    return "labels a subset" if row["groups"] > 1 else "labels"


def _ranged(row: Row, name: str, unit: str = "", form: str = ",") -> str:
    """Such as "1,500 more labels (600 to 4,100)"."""
    ends = range_in_words(row, name, form)
    return " ".join(filter(None, [f"{row[name]:{form}}", unit, ends and f"({ends})"]))


def class_answer(row: Row) -> tuple[str, str]:
    """A row of `Results.plan`: the labels that the class needs, and their 95% interval."""
    if is_missing(row["labels"]):
        return "not reached", f"best {format_cell(row, 'best_f1')}"
    ends = range_in_words(row, "labels", ",.0f") if row["reached"] else ""
    return format_cell(row, "labels"), ends
