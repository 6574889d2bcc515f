"""Where it pays to ask the labeller about words too."""

from collections.abc import Collection
from dataclasses import replace

from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure, Section, ShownTable, Strong, Text
from textgauge.reports.charts import rows
from textgauge.reports.common import not_scored
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.selecting import matching, with_verdicts

NO_FEEDBACK = not_scored("feedback results", "feedback")
THE_PAPERS_CLAIM = Text(
    "Madani et al. found that feedback helps most where few words matter (their Figure 8). "
    "The verdicts here rest on the measured gain alone.",
    look="small",
)


def feedback_tally(results: Results) -> Section:
    feedback = results.per_class().feedback()
    verdicts = feedback.loc[feedback["learnable"].astype(bool), "verdict"].dropna()
    if verdicts.empty:
        return []
    helps, hurts = (Strong(f"{word} {(verdicts == word).sum():,}") for word in ("helps", "hurts"))
    among = f"Of {len(verdicts):,} classes that can be learnt well,"
    return [Text(among, "feedback clearly", helps, "and", hurts, ".")]


def feedback_by_problem(
    results: Results,
    search: str = "",
    verdicts: Collection[str] = (),
    learnable: bool = False,
    first: int | None = None,
    top: int | None = None,
) -> Section:
    """`first` rows are shown at first. Rows after the `top` ones are left out, even of a file."""
    table = PER_CLASS_TABLES["feedback"](results).arrange(learnable=learnable)
    table = matching(table, ["corpus", "problem", "ask_about"], search)
    table = with_verdicts(table, "verdict", verdicts)
    if table.frame.empty:
        return [Text("No class matches.", look="info")]
    columns = ("problem", "feedback_gain", "verdict", "corpus", "ask_about")
    return [ShownTable(replace(table.arrange(top=top), columns=columns), first, captioned=True)]


def feedback_by_corpus(results: Results) -> Section:
    table = PER_CLASS_TABLES["feedback-by-corpus"](results)
    by_gain = table.frame.sort_values("feedback_gain", ascending=False)
    caption = (
        "The mean rise in F1 over the first 32 labels, as a share of the best F1, with its 95% "
        "interval. The table is in order of feature complexity, as in Madani et al., Table 5."
    )
    figure = Figure("feedback-by-corpus", lambda: rows.intervals(by_gain, "feedback_gain"), caption)
    return [figure, ShownTable(table)]
