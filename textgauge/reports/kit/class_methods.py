"""The methods text for each class against the rest, in LaTeX."""

import pandas as pd

from textgauge.bench.methods import FULL, METHODS
from textgauge.bench.per_class.problems import MIN_DISTINCT, PROVISIONAL_BELOW
from textgauge.bench.per_class.scores.learnable import MIN_F1, MIN_MARGIN
from textgauge.bench.protocols import Protocol
from textgauge.bench.statistics.intervals import MIN_SPLITS
from textgauge.registry.queries import Results, View
from textgauge.reports.captions import count_splits
from textgauge.reports.formats.tex_text import escape

_GOAL = (
    f"The crossing also had to beat chance by {MIN_MARGIN:.2f}, or by half of the ceiling's lead "
    "over chance if that was less."
)
_METHOD_COLUMNS = ("method", "x_method", "y_method")


def class_sentences(results: Results, protocol: Protocol, frames: list[pd.DataFrame]) -> list[str]:
    """Nothing, if the frames hold no per-class results."""
    used = _used_methods(results.view, frames) & set(results.methods())
    if not used:
        return []
    sentences = [
        *_problems(protocol, count_splits(results)),
        *_measures(results.view, used),
        *_other_methods(results.view, used),
    ]
    if results.measures()["approximate"].any():
        sentences.append(
            f"Above {protocol.exact_up_to:,} documents, the committee asked one document at a time "
            "up to a budget of updates, and then in small batches."
        )
    unit = "starts" if protocol.own_split else "splits"
    sentences.append(
        rf"Per-class intervals are 95\% $t$ intervals over {unit}, by jackknife for derived "
        f"scores, and need at least {MIN_SPLITS} {unit}."
    )
    return sentences


def _used_methods(view: View, frames: list[pd.DataFrame]) -> set[str | None]:
    used: set[str | None] = set()
    for frame in frames:
        used.update(*(frame[column] for column in _METHOD_COLUMNS if column in frame))
        if "max_f1" in frame:
            used |= {FULL, view.instance_method, view.feature_method}
        if "random_labels" in frame:
            used |= {
                f"{learner}-{how}" for learner in frame["learner"] for how in ("active", "random")
            }
        if "speed_up" in frame:
            used.add("feedback")
    return used


def _problems(protocol: Protocol, splits: str) -> list[str]:
    if protocol.own_split:
        design = (
            r"Following Bedn\'ar~\cite{bednaractive}, each class with a positive on both sides "
            "of the corpus's own split was learned against the rest, and curves were averaged "
            f"over random starts ({splits} per problem)."
        )
    else:
        design = (
            f"For the per-class measures, each class with at least {MIN_DISTINCT} distinct "
            "positives and negatives was learned against the rest, and curves were averaged "
            f"over stratified random 90/10 splits ({splits} per problem) that kept duplicates and "
            "near-duplicates on one side."
        )
    return [
        design,
        f"Scores from under {PROVISIONAL_BELOW} distinct positives or negatives are provisional.",
        "Performance per class is MaxF1, the best F1 over thresholds on the held-out part.",
        r"A problem is learnable if a linear SVM~\cite{vapnik1995nature} "
        f"($C = {protocol.svm_c:g}$) on all the "
        f"training data has a MaxF1 above {MIN_F1:.2f} and beats chance by {MIN_MARGIN:.2f} and by "
        "4 standard errors of chance (3 if its MaxF1 is 1), counting at most ten splits; a "
        "corpus's scores are means over its learnable problems.",
    ]


def _curve(name: str) -> str:
    method = METHODS[name]
    cites = rf"~\cite{{{','.join(method.cites)}}}" if method.cites else ""
    return escape(method.description) + cites


def _measures(view: View, used: set[str | None]) -> list[str]:
    axes = [
        ("labels", view.instance_method, "$I_{pc}$", "$n_i$", "$C_i$"),
        ("features", view.feature_method, "$F_{pc}$", "$n_f$", "$C_f$"),
    ]
    sentences: list[str] = []
    for axis, method, profile, doublings, product in axes:
        if method is None or method not in used:
            continue
        if sentences:
            sentences.append(
                f"{profile}, {doublings}, {product} and {axis} needed are the same for the curve "
                f"over {axis} of {_curve(method)}."
            )
            continue
        sentences += [
            r"After Madani, Raghavan and Jones~\cite{madani2009empirical}, let $r_t$ be the MaxF1 "
            f"at $2^t$ {axis} of {_curve(method)}, over that learner's MaxF1 on all the data, and "
            f"cut at 1{'; chance was first subtracted from both' if view.corrected else ''}.",
            f"{profile} is one minus the mean of $r_t$, {doublings} the first $t$ with "
            rf"$r_t \geq {view.threshold:g}$, {product} their product, and {axis} needed the same "
            "crossing as a count; where the curve was still rising, these are lower bounds.",
            *[_GOAL] * (not view.corrected),
        ]
    return sentences


def _other_methods(view: View, used: set[str | None]) -> list[str]:
    described = {view.instance_method, view.feature_method, FULL, "feedback"}
    others = [_curve(method) for method in METHODS if method in used - described]
    sentences = [f"Where stated, curves come from {'; '.join(others)}."] if others else []
    if "feedback" in used:
        sentences.append(
            r"Feature feedback~\cite{raghavan2005interactive} was simulated: with each label an "
            "SVM asked about 10 features, an oracle accepted the 32 of highest information gain, "
            "and these were scaled by 10; the gain is the rise in mean F1 at 2 to 32 labels, over "
            "the full SVM's MaxF1."
        )
    return sentences
