"""Across corpora: what the results show together, beyond the two papers."""

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.sections import draw
from textgauge.registry.queries import Results
from textgauge.reports.across_corpora import difficulties, embeddings, fine_tuning, relations
from textgauge.reports.blocks import Heading, ShownTable
from textgauge.reports.models import models_on_offer
from textgauge.reports.plan import backtest
from textgauge.reports.questions import QUESTIONS


def show() -> None:
    question = QUESTIONS["Across corpora"]
    if (results := widgets.open_page("Across corpora", question, filters=False)) is None:
        return
    key, tab = controls.tabs("finding", {key: title for key, (title, _) in _PARTS.items()})
    with tab:
        _PARTS[key][1](results)


def _difficulties(results: Results) -> None:
    results = settings.choose_model(results, results.task())
    draw(state.remembered(difficulties.two_difficulties, results))


def _fine_tuning(results: Results) -> None:
    draw(state.remembered(fine_tuning.fine_tuning, results))


def _embeddings(results: Results) -> None:
    draw(state.remembered(embeddings.embedding_gains, results))
    table = embeddings.TABLES["embedding-gains"](results)
    if len(table.frame) and widgets.wants_table():
        draw([ShownTable(table)])


def _relations(results: Results) -> None:
    draw(relations.relations(results))
    if offered := relations.measured_relations(results):
        pair = controls.select("Relation", "relation", offered, width=600)
        draw(relations.one_relation(results, pair))


def _backtest(results: Results) -> None:
    draw([*backtest.overall_errors(), Heading("Forecast against truth")])
    models = models_on_offer(backtest.backtest_table("points").frame)
    model = controls.select("Model", "backtest-model", models, width=260)
    draw(backtest.forecast_against_truth(results, model))
    if widgets.wants_table():
        draw([ShownTable(backtest.points_of(results, model), linked=False)])
    draw([*backtest.errors_in_labels_and_by_kind(), Heading("By size of pilot")])
    multiples = map(str, backtest.backtest_table("by_pilot").frame["multiple"].unique())
    multiple = controls.segments("Times the pilot", "multiple", multiples, "8")
    draw(backtest.errors_by_pilot(int(multiple)) + backtest.with_shuffled_labels())


_PARTS = {
    "difficulties": ("Two kinds of difficulty", _difficulties),
    "embeddings": ("Embeddings", _embeddings),
    "fine-tuning": ("A fine-tuned model", _fine_tuning),
    "relations": ("Beyond topics", _relations),
    "backtest": ("The forecast, tested", _backtest),
}
