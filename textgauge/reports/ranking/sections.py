"""The rankings of corpora and of their classes, and one corpus's place among its neighbours."""

from dataclasses import replace

import pandas as pd

from textgauge.bench.methods import TASK
from textgauge.bench.wording import first_few
from textgauge.registry.queries import TASK_MEASURES, Results, View
from textgauge.registry.queries.task.ranking import among_known
from textgauge.reports.blocks import Command, Figure, Section, ShownTable, Strong, Text
from textgauge.reports.captions import PRETRAINED, embedding_models
from textgauge.reports.charts import rows
from textgauge.reports.common import definition_of, metrics_of
from textgauge.reports.models import in_a_sentence, uses_embeddings
from textgauge.reports.per_class.figures import PER_CLASS_FIGURES
from textgauge.reports.per_class.sentences import describe_classes
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.ranking.figures import RANKING
from textgauge.reports.ranking.tables import RANKING_TABLES
from textgauge.reports.selecting import TRAITS, alone, corpora_where, matching, row_of
from textgauge.reports.task.figures import curves_figure
from textgauge.reports.task.sentences import describe_task, task_in_words

WHAT_DIFFICULTY_IS = Text(
    Strong("Difficulty"),
    "says how much is still wrong after 1,000 labelled documents: 0 is no mistakes, and 1 is no "
    "better than guessing.",
    Strong("F1"),
    "is the classifier's score, as a mean over the classes: 1 is perfect, and",
    Strong("Chance"),
    "is what guessing gets.",
)
WHAT_PER_CLASS_IS = Text(
    "How soon does a typical class, learnt by itself, get near its own best F1? These are the "
    "measures of Madani, Raghavan and Jones. They leave out the classes that cannot be learnt "
    "well, and they make a small corpus look easier than a large one."
)
WHAT_A_PROFILE_IS = Text(
    "A profile says how far a class's learning curve stays below its final F1, on average. It is "
    "0 if the learner is at its best from the start. One profile is over labels and one over "
    "words. Two classes of equal size look easy here, because guessing does well on them: "
    "“Correct for chance”, under Settings, removes that."
)
_PER_CLASS_TAB = "Overview"  # of a corpus's page
_NEIGHBOURS = 3  # on each side in the ranking


def ranking(results: Results, search: str = "", *, as_chart: bool = False) -> Section:
    """By the view's measure. A search hides rows, and leaves the others their ranks."""
    view = results.view
    if view.measure in TASK_MEASURES:
        section, tab = _about_the_model(results) + lacking_a_difficulty(results), None
    else:
        section, tab = [definition_of(view.measure)], _PER_CLASS_TAB
    table = matching(RANKING_TABLES["leaderboard"](results), ["corpus", *TRAITS], search)
    if (found := table.frame).empty:
        return [*section, Text("No corpus matches this search.", look="info")]
    if as_chart:
        caption = "Lines are 95% intervals."
        return [*section, Figure("ranking", lambda: RANKING.draw(found, results), caption, tab)]
    return [*section, ShownTable(table, bar=view.measure, tab=tab)]


def lacking_a_difficulty(results: Results) -> Section:
    """How to get one, for the corpora that have only per-class results."""
    lacking = corpora_where(results, lambda methods: TASK not in methods)
    if titles := list(lacking.loc[lacking["origin"] != "reference", "title"]):
        return [
            Text(
                f"Only per-class results are stored for {first_few(titles, 5)}. To get a "
                "difficulty, score the documents again under the protocol standard: with",
                Command("textgauge score FILE"),
                ", or on the page “Add a corpus”. What is stored is kept.",
                look="info",
            )
        ]
    if 0 < len(lacking) == len(results.corpora()):
        where = "These corpora have their difficulty under the protocol standard, in Settings."
        return [Text(where, look="info")]
    return []


def ranking_of_problems(
    results: Results, search: str = "", *, hardest_first: bool = False
) -> Section:
    measure, table = results.view.measure, PER_CLASS_TABLES["problems"](results)
    table = matching(table, ["corpus", "problem", "top_words"], search)
    if (found := table.frame).empty:
        return [definition_of(measure), Text("No class matches this search.", look="info")]
    found = found.assign(unranked=found["rank"].isna())
    found = found.sort_values(["unranked", measure], ascending=[True, not hardest_first])
    others = ("labels_needed", "features_needed", "max_f1", "positives")
    columns = tuple(dict.fromkeys(("rank", "problem", measure, "corpus", *others)))
    frame, spreads = found.drop(columns="unranked"), {measure: "interval"}
    table = replace(table, frame=frame, columns=columns, spreads=spreads)
    return [definition_of(measure), ShownTable(table)]


def profiles(results: Results) -> Section:
    return [
        PER_CLASS_FIGURES["profiles"](results, "After Madani et al., Figure 6.", _PER_CLASS_TAB),
        ShownTable(PER_CLASS_TABLES["difficulty"](results), tab=_PER_CLASS_TAB),
    ]


def place_of(results: Results, corpus: str) -> Section:
    """A corpus among its neighbours: by the whole task if that was scored, and else per class."""
    whole = describe_task(results, corpus)
    board = results.task_ranking()
    if not task_in_words(alone(results, corpus), corpus).rank:
        per_class = results.for_corpus(corpus).per_class()
        board = per_class.leaderboard()
        return [
            Text(*describe_classes(results, corpus), *whole),
            metrics_of(row_of(board, corpus), ("labels_needed", "features_needed", "max_f1_all")),
            *neighbours(board, corpus, per_class.view.measure),
        ]
    curves = results.task_curves(corpus)  # none yet, just after the rank is stored
    return [
        Text(*whole),
        metrics_of(row_of(board, corpus), TASK_MEASURES),
        *neighbours(board, corpus, "difficulty"),
        *([curves_figure(curves, results)] if len(curves) else []),
    ]


def _about_the_model(results: Results) -> Section:
    model = results.view.model
    if model == View.model:
        return []
    lacking = f"Corpora that were not scored with {in_a_sentence(model)} have no rank here."
    caution = PRETRAINED if uses_embeddings(model) else ""
    return [Text(*embedding_models(results.task_ranking()), caution, lacking, look="small")]


def neighbours(board: pd.DataFrame, corpus: str, measure: str) -> Section:
    """A chart of the corpus among the known ones that rank nearest to it."""
    board = among_known(board, corpus, measure)
    ranked = rows.with_ranks_in_names(board)[board["ranked"]]
    names, count = list(ranked["corpus"]), 2 * _NEIGHBOURS + 1
    if corpus not in names or len(names) == 1:
        return []
    first = max(0, min(names.index(corpus) - _NEIGHBOURS, len(names) - count))
    shown, caption = ranked[first : first + count], "Its neighbours in the ranking, easiest first."
    return [Figure("rank", lambda: rows.intervals(shown, measure), caption)]
