"""How hard a corpus or problem is, in plain words. The text is not escaped for any medium."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from textgauge.bench.wording import counted, listed
from textgauge.dashboard.report.columns import describe, format_cell, is_missing
from textgauge.registry.queries import Results

Row = Mapping[str, Any]

MAX_SIMILAR = 3
ALIKE_WITHIN = 1.0  # of `Results.similar`: about a doubling of labels or features
_EFFECTS = {
    "helps": "Asking about words helps",
    "hurts": "Asking about words hurts",
    "no clear effect": "Asking about words has no clear effect",
}


def describe_corpus(results: Results, name: str) -> list[str]:
    """How hard the corpus is, where it ranks, and what else a newcomer should know."""
    results = results.for_corpus(name)
    board = results.leaderboard()
    if name not in board["corpus"].array:
        results = results.with_view(corpora=(), language=None, domain=None)
        board = results.leaderboard()
    row = board[board["corpus"] == name].to_dict("records")[0]
    subject = "It" if row["all_problems"] == 1 else "A typical class"
    sentences = [
        _needs(row, subject, results),
        _place(row, board, results.view.measure),
        _learnable(row),
        *_cautions(row),
        _verdicts(results.feedback(name)),
        _resembles(results.similar(name)) if row["ranked"] else "",
    ]
    return [sentence for sentence in sentences if sentence]


def describe_problem(results: Results, row: Row) -> list[str]:
    """The same for one row of `problems()`."""
    if not row["scored"]:
        return [row["note"]]
    sentences = [_needs(row, "This class", results)]
    if not row["learnable"]:
        sentences.append(
            f"It is not learnable: its best F1 of {row['max_f1']:.2f} is too low, or too near the "
            f"{row['chance']:.2f} of guessing, for these counts to mean that it is easy."
        )
    return sentences + _cautions(row)


def describe_feedback(row: Row) -> str:
    """What asking about words does for one row of `feedback()`."""
    effect = _EFFECTS.get(row["verdict"], "There are too few splits for a verdict")
    if is_missing(row["f1_12_with"]):
        return f"{effect}."
    return (
        f"{effect}: after 12 labels, F1 is {row['f1_12_with']:.2f} with feedback and "
        f"{row['f1_12_without']:.2f} without."
    )


def roughly(row: Row, column: str) -> str:
    """A count to two significant digits: "about 410", or "at least 400" for a lower bound."""
    value, at_least = float(row[column]), row.get(f"{column}_at_least", False)
    unit = 10 ** max(len(str(int(value))) - 2, 0)
    rounded = (int(value / unit) if at_least else round(value / unit)) * unit
    return f"{'at least' if at_least else 'about'} {rounded:,}"


def _needs(row: Row, subject: str, results: Results) -> str:
    view = results.view
    if is_missing(row["max_f1"]):
        return "Nothing has been scored yet."
    best = f"With all the data, an SVM reaches an F1 of {row['max_f1']:.2f}."
    if is_missing(row["labels_needed"]):
        return best
    chosen = "random" if str(view.instance_method).endswith("random") else "well-chosen"
    needs = f"{roughly(row, 'labels_needed')} {chosen} labels"
    f1 = "gain over chance" if view.corrected else f"F1 of {row['ceiling']:.2f}"
    goal = f"{view.threshold * 100:g}% of the {f1} that all labels give"
    sentence = f"{subject} needs {needs} to reach {goal}"
    if is_missing(row["features_needed"]):
        return f"{sentence}."
    words = roughly(row, "features_needed")
    return f"{sentence}. With every document labelled, it needs {words} words."


def _place(row: Row, board: pd.DataFrame, measure: str) -> str:
    if not row["ranked"]:
        return f"It is not ranked. {row['note']}"
    ranked = board[board["ranked"]]
    if len(ranked) == 1:
        return "It is the only corpus ranked under this protocol."
    low, high = (ranked[f"{measure}_{end}"].fillna(ranked[measure]) for end in ("low", "high"))
    rank = int(row["rank"])
    harder = int((low > high[ranked["corpus"] == row["corpus"]].iloc[0]).sum())
    counts = {
        "clearly easier": rank - 1,
        "too close to tell": len(ranked) - rank - harder,
        "clearly harder": harder,
    }
    others = [f"{n} {'is' if n == 1 else 'are'} {words}" for words, n in counts.items() if n]
    by = describe(measure).title.lower()
    return f"By {by} it ranks {rank} of {len(ranked)} corpora: {listed(others)}."


def _learnable(row: Row) -> str:
    if not row["ranked"] or row["learnable_problems"] == row["all_problems"]:
        return ""
    learnable, everything = (format_cell(row, f"{n}_problems") for n in ("learnable", "all"))
    small = row["all_problems"] - row["scored_problems"]
    rest = f" ({counted(small, 'is', 'are')} too small to score)" if small else ""
    basis = f"the {learnable} of its {everything} problems that are learnable"
    return f"These figures rest on {basis}{rest}."


def _verdicts(feedback: pd.DataFrame) -> str:
    verdicts = list(feedback.loc[feedback["learnable"].astype(bool), "verdict"].dropna())
    if len(verdicts) < 2:
        return f"{_EFFECTS[verdicts[0]]}." if verdicts else ""
    helps, hurts = (
        f"{verdicts.count(verdict):,}" if verdict in verdicts else "none"
        for verdict in ("helps", "hurts")
    )
    return (
        f"Asking about words clearly helps on {helps} of {len(verdicts):,} learnable problems, "
        f"and hurts on {hurts}."
    )


def _cautions(row: Row) -> list[str]:
    cautions = {
        "labels_needed_at_least": "Some learning was still going on as the documents ran out, so "
        "more labels may be needed.",
        "provisional": "Where a class has few examples, its scores are provisional.",
        "approximate": "At this size, the choice of labels is approximate.",
    }
    return [caution for flag, caution in cautions.items() if row[flag]]


def _resembles(similar: pd.DataFrame) -> str:
    alike = list(similar.loc[similar["distance"] <= ALIKE_WITHIN, "corpus"][:MAX_SIMILAR])
    if alike:
        return f"In difficulty it most resembles {listed(alike)}."
    return (
        f"No other corpus is much like it; the nearest is {similar['corpus'].iloc[0]}."
        if len(similar)
        else ""
    )
