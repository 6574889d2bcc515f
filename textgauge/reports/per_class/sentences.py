"""What each class needs when it is learnt by itself, in plain words."""

from collections.abc import Callable

import pandas as pd

from textgauge.bench.methods import METHODS, per_class
from textgauge.bench.per_class.scores.complexity import is_vague
from textgauge.bench.wording import counted, listed
from textgauge.registry.queries import Results
from textgauge.registry.queries.frames import estimate_of
from textgauge.registry.queries.per_class.problems import STAYS_NEAR
from textgauge.reports.columns import Row, describe, is_missing
from textgauge.reports.ranking.sentences import describe_place
from textgauge.reports.selecting import alone, among_others, row_of

Units = tuple[str, str]  # "class" and "classes"

MAX_SIMILAR = 3
ALIKE_WITHIN = 1.0  # of `Results.similar`: about a doubling of labels or features
_EFFECTS = {
    "helps": "Asking about words helps",
    "hurts": "Asking about words hurts",
    "no clear effect": "Asking about words has no clear effect",
}


def describe_classes(results: Results, name: str) -> list[str]:
    """What its classes need when each is learnt by itself, and which classes that rests on."""
    results = among_others(results.per_class().for_corpus(name), name)
    facts = results.corpora().set_index("corpus").loc[name]
    if not per_class(facts["methods"]):
        return []
    board = results.class_ranking()
    row, measure = row_of(board, name), results.view.measure
    units = ("class", "classes") if is_missing(facts["group_column"]) else ("problem", "problems")
    sentences = [
        _needs(row, _subject(row, units), results)
        if row["learnable_problems"]
        else _none_learnable(row, units),
        _best_f1(row, units),
        describe_place(board, name, measure, f"{describe(measure).in_a_sentence} per class"),
        *_cautions(row, has_count=bool(row["learnable_problems"])),
        _verdicts(results.feedback(name), units),
        _resembles(results.similar(name)) if row["ranked"] else "",
    ]
    return [sentence for sentence in sentences if sentence]


def describe_profiles(results: Results, name: str) -> str:
    """The papers' two main measures. They count no labels, so cannot be taken for a budget."""
    row = row_of(alone(results.for_corpus(name), name).class_ranking(), name)
    if not row["learnable_problems"]:
        return "No class is learnt well by itself, so none has the papers' measures."
    profiles = [f"{each} {row[each]:.2f}" for each in ("I_pc", "F_pc") if not is_missing(row[each])]
    return f"The papers' measures, from 0 (easy) to 1: {listed(profiles)}." if profiles else ""


def describe_problem(results: Results, row: Row) -> list[str]:
    """The same for one row of `problems()`."""
    if not row["scored"]:
        return [row["note"]]
    sentences = [
        _needs(row, "This class", results)
        if row["learnable"]
        else f"This class is not learnable: with all labels an SVM's best F1 is "
        f"{row['max_f1']:.2f}, where guessing gives {row['chance']:.2f}."
    ]
    if is_missing(row["ceiling"]) and results.view.instance_method:
        sentences.append(f"It was not scored with {METHODS[results.view.instance_method].title}.")
    return [sentence for sentence in sentences if sentence] + _cautions(row, row["learnable"])


def describe_feedback(row: Row) -> str:
    """What asking about words does for one row of `feedback()`."""
    effect = _EFFECTS.get(row["verdict"], "There are too few splits for a verdict")
    if is_missing(row["f1_12_with"]):
        return f"{effect}."
    return (
        f"{effect} over the first 32 labels. At 12 labels, F1 is {row['f1_12_with']:.2f} with "
        f"feedback and {row['f1_12_without']:.2f} without."
    )


def roughly(row: Row, column: str) -> str:
    """A count to two significant digits: "about 410", or "at least 400" for a lower bound."""
    if row.get(f"{column}_at_least", False):
        return f"at least {_two_digits(row[column], int)}"
    return f"about {_two_digits(row[column])}"


def _two_digits(count: float, rounding: Callable[[float], int] = round) -> str:
    unit = 10 ** max(len(str(int(count))) - 2, 0)
    return f"{rounding(float(count) / unit) * unit:,}"


def _subject(row: Row, units: Units) -> str:
    """Whom the mean speaks for. It is over the learnable problems alone."""
    many = units[1]
    learnable, everything = row["learnable_problems"], row["all_problems"]
    if everything == 1:
        return "Telling one class from the other"
    if learnable == everything:
        return "Learnt by itself, a typical class"
    share = f"{learnable:,} of its {everything:,} {many} can be learnt well"
    return (
        f"Only {share}. That one"
        if learnable == 1
        else f"{share}. Learnt by itself, a typical one of those"
    )


def _none_learnable(row: Row, units: Units) -> str:
    """With no count of labels, which would say how soon a poor F1 is reached."""
    if not row["scored_problems"]:
        return ""
    if row["all_problems"] == 1:
        return "One class cannot be told from the other well, on words alone."
    return f"None of its {row['all_problems']:,} {units[1]} can be learnt well by itself."


def _needs(row: Row, subject: str, results: Results) -> str:
    if is_missing(row["labels_needed"]):
        return ""
    view = results.view
    chosen = "random" if METHODS[str(view.instance_method)].kind == "random" else "well-chosen"
    f1 = "gain over guessing" if view.corrected else "F1"
    goal = f"{view.threshold * 100:g}% of the {f1} that all labels give"
    goal += ", and to beat guessing clearly" if row["goal_raised"] else ""
    needed = estimate_of(row, "labels_needed")
    count, caution = roughly(row, "labels_needed"), ""
    if is_vague(needed):
        low, high = (_two_digits(float(end)) for end in (needed.low, needed.high))
        count, caution = f"between {low} and {high}", f" {STAYS_NEAR}"
    sentence = f"{subject} needs {count} {chosen} labels to reach {goal}.{caution}"
    if is_missing(row["features_needed"]):
        return sentence
    words = roughly(row, "features_needed")
    return f"{sentence} With every document labelled, it needs a vocabulary of {words} words."


def _best_f1(row: Row, units: Units) -> str:
    scored, everything = row["scored_problems"], row["all_problems"]
    if not scored:
        return ""
    best = f"With all labels, an SVM's best F1 is {row['max_f1_all']:.2f}"
    if everything == 1:
        return f"{best}."
    if scored == everything:
        return f"{best}, as a mean over all {counted(scored, *units)}."
    others = counted(everything - scored, "is", "are")
    why = "too small to score" if row["complete"] else "not scored"
    return f"{best}, as a mean over {counted(scored, *units)} ({others} {why})."


def _verdicts(feedback: pd.DataFrame, units: Units) -> str:
    verdicts = list(feedback.loc[feedback["learnable"].astype(bool), "verdict"].dropna())
    if len(verdicts) < 2:
        return f"{_EFFECTS[verdicts[0]]}." if verdicts else ""
    helps, hurts = (
        f"{verdicts.count(verdict):,}" if verdict in verdicts else "none"
        for verdict in ("helps", "hurts")
    )
    return (
        f"Asking the labeller which words matter clearly helps on {helps} of {len(verdicts):,} "
        f"learnable {units[1]}, and hurts on {hurts}."
    )


def _cautions(row: Row, has_count: bool) -> list[str]:
    cautions = {
        "labels_needed_at_least": "Some learning was still going on as the documents ran out, so "
        "more labels may be needed.",
        "provisional": "Where a class has few examples, its scores are provisional.",
        "approximate": "At this size, the choice of labels is approximate.",
    }
    if not has_count:
        del cautions["labels_needed_at_least"]
    return [caution for flag, caution in cautions.items() if row[flag]]


def _resembles(similar: pd.DataFrame) -> str:
    """Among the known corpora, if any is ranked: a user's other versions are no news."""
    if (is_known := similar["origin"] == "reference").any():
        similar = similar[is_known]
    alike = list(similar.loc[similar["distance"] <= ALIKE_WITHIN, "title"][:MAX_SIMILAR])
    if alike:
        return f"Per class it most resembles {'; '.join(alike)}."
    if similar.empty:
        return ""
    return f"No other corpus is much like it; the nearest is {similar['title'].iloc[0]}."
