"""What is shown of one corpus's classes, each learnt by itself."""

from dataclasses import replace

import pandas as pd

from textgauge.registry.queries import MEASURES, Results
from textgauge.reports.blocks import Figure, Heading, Section, ShownTable, SideBySide, Text
from textgauge.reports.charts import curves, rows
from textgauge.reports.columns import format_value, is_missing
from textgauge.reports.common import headed, metrics_of, not_there
from textgauge.reports.per_class.sentences import describe_classes
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.selecting import alone, among_others, row_of
from textgauge.reports.table import Table

WHAT_A_PROBLEM_IS = Text(
    "Each class is told apart from the rest of its corpus, with labels of its own.",
    "The papers call this a “problem”.",
)
_WHY_F1_DIFFERS = Text(
    "Best F1 is that of a classifier for this class alone, at the threshold that suits it best. "
    "So it is often above the class's F1 under one classifier for all classes.",
    look="small",
)
_CHARTED_PROBLEMS = 30
_EARLY_ROWS = 8
_NEEDS = ("labels_needed", "features_needed")
_NARROW_HEADINGS = {  # they fit 80 columns
    "problem": "Each class by itself,\nmost labels first",
    "labels_needed": "Labels\nneeded",
    "features_needed": "Features\nneeded",
    "max_f1": "Best\nF1",
    "I_pc": "I_pc",
    "F_pc": "F_pc",
    "verdict": "Feature\nfeedback",
}


def no_classes(results: Results, corpus: str) -> Section:
    return [not_there(results, corpus, "results for single classes", "default")]


def per_class_scores(results: Results, corpus: str) -> Section:
    board = among_others(results.per_class(), corpus).class_ranking()
    board = board[board["corpus"] == corpus].to_dict("records")
    columns = (*_NEEDS, "max_f1_all", "I_pc", "F_pc")
    scores = [metrics_of(row, columns) for row in board if row["learnable_problems"]]
    return [Text(*describe_classes(results, corpus)), *scores]


def per_class_in_brief(results: Results, corpus: str, count: int) -> Section:
    """For a narrow screen: the sentences, and the `count` classes that need most labels."""
    section = headed(f"{corpus}, per class", describe_classes(results, corpus))
    problems = results.for_corpus(corpus).problems(corpus)
    scored = problems[problems["scored"]].sort_values(
        ["learnable", "labels_needed"], ascending=False
    )
    if scored.empty:
        return section
    columns = tuple(name for name in _NARROW_HEADINGS if scored[name].notna().any())
    table = Table("problems", "", scored, columns)
    return [*section, ShownTable(table, count, headings=_NARROW_HEADINGS), _WHY_F1_DIFFERS]


def subsets(results: Results, corpus: str) -> Section:
    """Empty unless the corpus is scored in subsets."""
    if is_missing(row_of(results.corpora(), corpus)["group_column"]):
        return []
    table = PER_CLASS_TABLES["subsets"](alone(results, corpus))
    return [Heading("By subset"), ShownTable(table.without("corpus"))]


def problems_of(results: Results, corpus: str, *, all_measures: bool = False) -> Section:
    table = PER_CLASS_TABLES["problems"](alone(results, corpus))
    frame = table.frame.sort_values(["learnable", "labels_needed"], ascending=[False, True])
    plain = ("positives", *_NEEDS, "max_f1", "verdict", "top_words")
    columns = ("problem", *(("max_f1", *MEASURES) if all_measures else plain))
    section: Section = [ShownTable(replace(table, frame=frame, columns=columns))]
    if 1 < len(learnt := frame[frame["learnable"]]) <= _CHARTED_PROBLEMS:
        caption = "Lines are 95% intervals."
        section.append(Figure("problems", lambda: rows.intervals(learnt, "labels_needed"), caption))
    return section


def early_classes(results: Results, corpus: str) -> Section:
    """The largest classes so far, while the corpus is being scored."""
    problems = alone(results, corpus).problems()
    begun = problems[problems["max_f1"].notna()]
    if begun.empty:
        return []
    shown = begun.nlargest(_EARLY_ROWS, "positives")
    caption = (
        f"Early results for {len(shown):,} of {len(problems):,} classes, each learnt by itself. "
        "They may still move."
    )
    columns = ("problem", "positives", "labels_needed", "max_f1", "splits")
    table = Table("early", caption, shown.assign(note=""), columns)
    return [ShownTable(table, captioned=True, linked=False, tools=False)]


def active_against_random(results: Results, corpus: str) -> Section:
    """Micro and macro F1, as in Bednár's paper."""
    points = results.micro_macro(corpus)
    if points.empty:
        return [not_there(results, corpus, "curves over labels", "svm-active,svm-random")]
    learners = points.groupby("learner", sort=False)
    table = PER_CLASS_TABLES["active-random"](alone(results, corpus))
    return [
        Text(
            "Bednár's comparison of actively chosen labels with random ones. Each class has labels "
            "of its own, and every class counts, however hard. Micro F1 weighs every decision "
            "alike, and macro F1 every class."
        ),
        SideBySide([_learner(str(learner), frame) for learner, frame in learners]),
        *([ShownTable(table.without("corpus"))] if len(table.frame) else []),
    ]


def _learner(learner: str, points: pd.DataFrame) -> Section:
    figure = Figure(f"micro-macro-{learner}", lambda: curves.micro_macro(points), curves.SD_BANDS)
    return [Heading(format_value("learner", learner)), figure]
