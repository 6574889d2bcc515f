"""The tables that can be exported, each a function from results to a `Table`."""

from textgauge.registry.queries import Results
from textgauge.reports.across_corpora import difficulties, embeddings, fine_tuning, relations
from textgauge.reports.check.tables import CHECK_TABLES
from textgauge.reports.per_class.tables import PER_CLASS_TABLES
from textgauge.reports.plan.tables import PLAN_TABLES
from textgauge.reports.ranking.tables import RANKING_TABLES
from textgauge.reports.task import other_models
from textgauge.reports.task.tables import TASK_TABLES

TABLES = (
    RANKING_TABLES
    | TASK_TABLES
    | other_models.TABLES
    | PER_CLASS_TABLES
    | PLAN_TABLES
    | CHECK_TABLES
    | difficulties.TABLES
    | embeddings.TABLES
    | fine_tuning.TABLES
    | relations.TABLES
)
_MADE_BY = {"predictions": "--predictions COLUMN", "learners": "--learner MODULE:FUNCTION"}


def why_empty(results: Results, name: str) -> str:
    """The cause and the cure, for a table or figure with nothing in it."""
    if name in _MADE_BY and not results.corpora().empty:
        return f"The stored results give nothing for {name}. Score with {_MADE_BY[name]} first."
    if not results.corpora().empty:
        return (
            f"The stored results give nothing for {name}. It may need other corpora, or methods "
            "that have not been run: textgauge score --methods all adds them."
        )
    stored = ", ".join(results.protocols()["protocol"])
    cure = f"Protocols with results: {stored}." if stored else "Score one with textgauge score."
    return f"No corpus matches under the protocol {results.view.protocol}. {cure}"
