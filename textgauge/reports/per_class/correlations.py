"""One per-class measure against another: their correlation, overall and in each corpus."""

from collections.abc import Sequence

import pandas as pd

from textgauge.registry.queries import Results
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.reports.blocks import Figure, Heading, Section, ShownTable, Text
from textgauge.reports.captions import describe_setting
from textgauge.reports.charts import rows
from textgauge.reports.charts.scatter import plotted, scatter
from textgauge.reports.columns import describe, format_cell, format_interval, is_missing
from textgauge.reports.common import not_scored
from textgauge.reports.per_class.figures import PER_CLASS_FIGURES, SCATTER_KEY
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.table import Table

UNLIKE_THE_REPLICATION = Text(
    "All corpora count here. Madani et al. pool only 20 Newsgroups and Reuters, and so does the "
    "Replication page, which therefore gives another r.",
    look="small",
)
WHY_IN_EACH_CORPUS: Section = [
    Heading("In each corpus"),
    Text(
        "Two measures may rise together merely because the corpora differ in both. So here is the "
        "correlation within each corpus that has four or more learnable problems.",
        look="small",
    ),
]
_STRENGTHS = {0.7: "strongly", 0.4: "moderately", 0.0: "weakly"}  # by the least |r|


def correlated_problems(results: Results, x: str, y: str) -> pd.DataFrame:
    problems = results.problems() if y == "feedback_gain" else results.measures()
    return plotted(results.titled(problems), x, y)


def correlated_corpora(results: Results, x: str, y: str) -> pd.DataFrame:
    """Three points give no interval, and a bare point would look the surest of all."""
    fits = results.correlation(x, y)
    return results.titled(fits[(fits["scope"] == "corpus") & (fits["n"] > 3)])


def correlation_in_words(results: Results, x: str, y: str) -> Section:
    if correlated_problems(results, x, y).empty:
        cure = "Choose other methods or another protocol under Settings."
        return [Text("No learnable problem here has both measures.", cure, look="info")]
    return [Text(*_describe(results.correlation(x, y)))]


def scatter_of_problems(
    results: Results,
    x: str,
    y: str,
    name: str,
    highlights: Sequence[str] = (),
    fit_each: bool = False,
) -> Section:
    """`name` is that of the figure."""
    problems, fits = correlated_problems(results, x, y), results.correlation(x, y)
    return [
        Figure(
            name,
            lambda: scatter(problems, fits, x, y, highlights or None, fit_each=fit_each),
            SCATTER_KEY,
        )
    ]


def chart_by_corpus(results: Results, x: str, y: str) -> Section:
    fits, each = results.correlation(x, y), correlated_corpora(results, x, y)
    overall = fits[fits["scope"] != "corpus"].assign(name=["All problems", "Within corpora"])
    each = each.assign(name=each["title"]).sort_values("pearson", ascending=False)
    frame = pd.concat([overall, each], ignore_index=True)
    return [Figure("correlation-by-corpus", lambda: rows.intervals(frame, "pearson"))]


def table_by_corpus(results: Results, x: str, y: str) -> Section:
    measures = [
        describe(name.removeprefix(LOG)).label + " on a log scale" * name.startswith(LOG)
        for name in (y, x)
    ]
    caption = f"{' against '.join(measures)}. {describe_setting(results)}"
    columns = ("scope", "corpus", "n", "pearson", "pearson_p", "spearman", "lower_bounds")
    fits = results.titled(results.correlation(x, y))
    return [ShownTable(Table("correlation", caption, fits, columns, {"pearson": "interval"}))]


def across_methods(results: Results) -> Section:
    """Whether the relation of instances and features depends on the learner."""
    question = Text(
        "Does the relation depend on the learner? Each row is one pair of methods, and rows "
        "compare only if they rest on the same problems.",
        "Choose a pair under Settings to see its points on the other tabs.",
        look="small",
    )
    if (table := PER_CLASS_TABLES["method-correlations"](results)).frame.empty:
        methods = "committee-active,committee-ig"
        return [question, not_scored("curves over both labels and features", methods)]
    section: Section = [question, ShownTable(table), Heading("Two ways to order features")]
    by_corpus = PER_CLASS_FIGURES["feature-methods"](results, "After Madani et al., Figure 5.")
    if by_corpus.chart is None:
        return [*section, not_scored("corpora with both feature orders", "committee-ig,svm-lars")]
    by_problem = PER_CLASS_FIGURES["feature-methods-by-problem"]
    return [*section, by_corpus, by_problem(results, "After Madani et al., Figure 7.")]


def _strength(r: float) -> str:
    return next(word for least, word in _STRENGTHS.items() if r >= least)


def _describe(fits: pd.DataFrame) -> list[str]:
    pooled, within = fits[fits["scope"] != "corpus"].to_dict("records")
    if is_missing(pooled["pearson"]):
        return [pooled["note"]]
    r, interval = pooled["pearson"], format_interval(pooled, "pearson")
    ends = sorted(abs(pooled[f"pearson_{end}"]) for end in ("low", "high")) if interval else []
    strength = " to ".join(dict.fromkeys(map(_strength, ends)))
    relation = f"rise together, {strength}" if r > 0 else f"move in opposite ways, {strength}"
    if not interval or pooled["pearson_low"] <= 0 <= pooled["pearson_high"]:
        relation = "show no clear relation"
    figures = f"r = {format_cell(pooled, 'pearson')}" + (interval and f", 95% interval {interval}")
    sentences = [
        f"Over {format_cell(pooled, 'n')} learnable problems the two {relation} ({figures})."
    ]
    if len(fits) > 3 and not is_missing(within["pearson"]):
        sentences.append(f"Within corpora, r is {format_cell(within, 'pearson')}.")
    return sentences + [pooled["note"]] * (not is_missing(pooled["carried_by"]))
