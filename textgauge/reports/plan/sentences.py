"""A plan for the whole task in words, the same in the terminal and on the page."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from textgauge.bench.task.forecast.outlook import MIN_DOCUMENTS
from textgauge.bench.task.labelling.today import POOL, TEST_PART
from textgauge.bench.task.results import ACTIVE
from textgauge.bench.wording import counted
from textgauge.registry.queries.task import plan as outcomes
from textgauge.reports.columns import Row, format_cell, is_missing
from textgauge.reports.models import in_a_sentence

NO_WHOLE_TASK = (
    "There is no plan for the whole task, which has not been scored. To get one, score the corpus "
    "again with --methods task. For each class by itself, use textgauge export plan."
)
NOT_TO_BE_ADDED = (
    "Each class is learnt by itself here, from words, with labels of its own and its best decision "
    "threshold. One label serves every class, so do not add these rows up. They are measured on "
    "the documents at hand: a class that has not reached the target may do so with more."
)
ROUNDED = "two digits"  # in place of a format, for numbers of labels that are only estimated
_FOREIGN_POOL = "The pool's texts are unlike the labelled ones, as if from another source."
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
    if best["outcome"] in (outcomes.TOO_SMALL, outcomes.NEEDS_POOL):  # any F1 would mislead
        return PlanInWords(answer, details, "")
    details += [_cost(best), _the_pool(best), *map(_other_model, others), _active_choice(best)]
    return PlanInWords(answer, list(filter(None, details)), _small_print(best))


def target_in_words(target: float) -> str:
    """With two decimals like any other F1, or with more if it was given so."""
    return np.format_float_positional(target, precision=6, min_digits=2)


def range_in_words(row: Row, name: str, form: str = ROUNDED) -> str:
    """Such as "600 to 4,100", or "600 or more" where the band's lower edge never gets there."""
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    if is_missing(low) or low == high:
        return ""
    if is_missing(high):
        return f"{_number(low, form)} or more"
    ends = dict.fromkeys([_number(low, form), _number(high, form)])
    return " to ".join(ends) if len(ends) > 1 else ""


def about(labels: int) -> str:
    """A number of labels that is only estimated, to two digits."""
    return f"{float(f'{labels:.2g}'):,.0f}"


def _reached(row: Row) -> list[str]:
    answer = (
        f"Reached already: {_model(row)}, macro F1 is now {_ranged(row, 'f1_now', form='.2f')}, "
        f"so for {_target(row)} you can stop labelling."
    )
    if row["total_labels"] >= row["labels_all"] or row["chosen"]:
        return [answer, _now(row)]
    when = _ranged(row, "total_labels", _labels(row))
    return [answer, _now(row), f"It got there at about {when}, and you have {row['labelled']:,}."]


def _perhaps_reached(row: Row) -> list[str]:
    answer = (
        f"Perhaps reached: {_model(row)}, macro F1 is now {_ranged(row, 'f1_now', form='.2f')}, "
        f"which is too close to {_target(row)} to be sure. Label another round before you stop."
    )
    more = row["more_labels_high"]
    safe = "" if is_missing(more) or not more else f"To be safe, allow for {more:,} more labels."
    return [answer, _now(row), safe]


def _within_reach(row: Row) -> list[str]:
    answer = (
        f"Within reach: {_model(row)}, a macro F1 of {_target(row)} takes about "
        f"{_ranged(row, 'more_labels', f'more {_new_labels(row)}')}, or "
        f"{about(row['total_labels'])} in all."
    )
    chance = f"The chance of getting there by {row['forecast_to']:,} labels is {_chance(row)}."
    return [answer, _now(row), chance]


def _possible(row: Row) -> list[str]:
    answer = (
        f"Possible: {_model(row)}, the chance of {_target(row)} by {row['expected_at']:,} "
        f"{_new_labels(row)} is {_chance(row)}. They are forecast to give a macro F1 of "
        f"{_ranged(row, 'expected_f1', form='.2f')}."
    )
    return [answer, *_why_not_yet(row)]


def _unlikely(row: Row) -> list[str]:
    answer = (
        f"Unlikely by more labels alone: {_model(row)}, even {row['expected_at']:,} "
        f"{_new_labels(row)} are forecast to give a macro F1 of "
        f"{_ranged(row, 'expected_f1', form='.2f')}. The chance of {_target(row)} is under 10%."
    )
    return [answer, *_why_not_yet(row)]


def _why_not_yet(row: Row) -> list[str]:
    details = [_now(row)]
    if _is_guessing(row):
        details.append("Check the labels. If they are sound, a larger pilot may yet show a rise.")
    if not is_missing(fewest := row["total_labels_low"]):
        details.append(f"At the top of the band, {about(fewest)} labels in all would do.")
    if row["last_rise"] >= _STILL_RISING and not _is_guessing(row):
        details.append(
            "The forecast stops there while it is still rising. A larger pilot would see further."
        )
    return [" ".join(details), _held_down(row)]


def _too_small(row: Row) -> list[str]:
    answer = (
        f"The pilot is too small for a plan, which needs {MIN_DOCUMENTS} labelled documents"
        f"{' in each subset' * (row['groups'] > 1)}. Label more, and score it again."
    )
    return [answer]


def _needs_pool(row: Row) -> list[str]:
    answer = (
        "No budget: these labels look chosen for being hard, and not drawn at random, so "
        "cross-validation on them would put the F1 far too low."
    )
    if row["foreign_pool"]:
        return [answer, f"{_FOREIGN_POOL} Score the corpus with the pool that they came from."]
    return [
        answer,
        "Score the corpus again with the unlabelled documents that they were chosen from, as rows "
        "without a label or with --pool. A test part of random documents would do too.",
    ]


def _for_budget(row: Row) -> list[str]:
    f1, more = _ranged(row, "expected_f1", form=".2f"), row["more_labels"]
    budget = f"{row['budget']:,} {_labels(row)} in all"
    budget += f", {more:,} more{' chosen ones' * (row['selection'] == ACTIVE)}," if more else ""
    if row["expected_at"] == row["budget"]:
        verb = "are forecast to give" if row["forecast"] else "give"
        answer = f"{budget} {verb} a macro F1 of {f1} {_model(row)}."
    else:
        end = (
            "past the forecast, which ends" if row["forecast"] else "before the curve, which starts"
        )
        answer = (
            f"{budget} are {end} at {row['expected_at']:,} with a macro F1 of {f1} {_model(row)}."
        )
    if not is_missing(row["chance_of_target"]):
        answer += f" The chance of {_target(row)} there is {_chance(row)}."
    return [answer, _now(row)]


_ANSWERS = {
    outcomes.REACHED: _reached,
    outcomes.PERHAPS_REACHED: _perhaps_reached,
    outcomes.WITHIN_REACH: _within_reach,
    outcomes.POSSIBLE: _possible,
    outcomes.UNLIKELY: _unlikely,
    outcomes.TOO_SMALL: _too_small,
    outcomes.NEEDS_POOL: _needs_pool,
    **dict.fromkeys((outcomes.MEASURED, outcomes.FORECAST, outcomes.TOO_FAR), _for_budget),
}


def _now(row: Row) -> str:
    how = {
        POOL: f"estimated with the pool of {row['unlabelled']:,} documents",
        TEST_PART: "measured on the corpus's own test part",
    }.get(row["f1_now_from"], "by cross-validation")
    start = f"Today's macro F1 is {_ranged(row, 'f1_now', form='.2f')},"
    if row["outcome"] in (outcomes.REACHED, outcomes.PERHAPS_REACHED):  # which have given it
        start = "That is"
    now = f"{start} from {row['labels_all']:,} {_labels(row)}, {how}."
    if _is_guessing(row):
        return f"{now} It is little or no better than guessing ({row['chance']:.2f})."
    return now


def _is_guessing(row: Row) -> bool:
    return bool(row["f1_now"] < row["chance"] + _NEAR_GUESSING)


def _chance(row: Row) -> str:
    """To the nearest tenth, which is as well as it is calibrated."""
    tenths = round(10 * row["chance_of_target"])
    return {0: "under 10%", 5: "about even", 10: "over 90%"}.get(tenths, f"about {tenths}0%")


def _held_down(row: Row) -> str:
    if is_missing(row["weakest_classes"]):
        return ""
    return f"The classes that hold it down, with their F1 so far: {row['weakest_classes']}."


def _cost(row: Row) -> str:
    if is_missing(row["cost"]) or not row["more_labels"]:
        return ""
    return f"At your price, the new labels cost {_ranged(row, 'cost', form=',.2f')}."


def _the_pool(row: Row) -> str:
    if row["foreign_pool"]:
        return (
            f"{_FOREIGN_POOL} So it was not used, and the classifier may do worse on it. To find "
            "out, label a random sample of it."
        )
    more = 0 if is_missing(row["more_labels"]) else row["more_labels"] * row["groups"]
    return (
        f"The pool holds only {row['unlabelled']:,} documents."
        if 0 < row["unlabelled"] < more
        else ""
    )


def _other_model(row: Row) -> str:
    if is_missing(row["f1_now"]):
        return ""
    start, outcome = _model(row).capitalize(), row["outcome"]
    if outcome in (outcomes.REACHED, outcomes.PERHAPS_REACHED, outcomes.TOO_SMALL):
        return f"{start}, macro F1 is now {_ranged(row, 'f1_now', form='.2f')}."
    if outcome == outcomes.WITHIN_REACH:
        return f"{start} it takes about {_ranged(row, 'more_labels', 'more labels')}."
    verb = "are forecast to give" if row["forecast"] else "give"
    return (
        f"{start}, {row['expected_at']:,} labels {verb} {_ranged(row, 'expected_f1', form='.2f')}."
    )


def _active_choice(row: Row) -> str:
    """Where there is more to label, and the plan is for random labels."""
    still_open = outcomes.WITHIN_REACH, outcomes.POSSIBLE, outcomes.UNLIKELY, outcomes.FORECAST
    if row["selection"] == ACTIVE or row["outcome"] not in still_open or _is_guessing(row):
        return ""
    if row["active_worth"] < _WORTHWHILE:
        return "On a task like this one, choosing the labels with textgauge next saves little."
    worth = (
        "A label that textgauge next chooses should be worth "
        f"{_ranged(row, 'active_worth', 'random ones', '.1f')}"
    )
    if is_missing(fewer := row["more_labels_if_active"]) or not fewer:
        return f"{worth}."
    return f"{worth}, so about {fewer:,} more of those would do."


def _small_print(row: Row) -> str:
    sentences = [
        "New labels are chosen as by textgauge next."
        if row["selection"] == ACTIVE
        else "New labels are drawn at random.",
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


def _new_labels(row: Row) -> str:
    return f"chosen {_labels(row)}" if row["selection"] == ACTIVE else _labels(row)


def _number(value: float, form: str) -> str:
    return about(round(value)) if form == ROUNDED else f"{value:{form}}"


def _ranged(row: Row, name: str, unit: str = "", form: str = ROUNDED) -> str:
    """Such as "1,500 more labels (600 to 4,100)"."""
    ends = range_in_words(row, name, form)
    return " ".join(filter(None, [_number(row[name], form), unit, ends and f"({ends})"]))


def class_answer(row: Row) -> tuple[str, str]:
    """A row of `Results.plan`: the labels that the class needs, and their 95% interval."""
    if is_missing(row["labels"]):
        return "not reached", f"best {format_cell(row, 'best_f1')}"
    ends = range_in_words(row, "labels", ",.0f") if row["reached"] else ""
    return format_cell(row, "labels"), ends
