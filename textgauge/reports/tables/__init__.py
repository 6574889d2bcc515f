"""The tables on offer, each a function from results to a `Table`."""

from textgauge.registry.queries import Results
from textgauge.reports.tables.check import CHECK_TABLES
from textgauge.reports.tables.findings import FINDINGS_TABLES
from textgauge.reports.tables.per_class import PER_CLASS_TABLES
from textgauge.reports.tables.plans import PLAN_TABLES
from textgauge.reports.tables.whole_task import WHOLE_TASK_TABLES

_KINDS = (*WHOLE_TASK_TABLES, *PER_CLASS_TABLES, *PLAN_TABLES, *CHECK_TABLES, *FINDINGS_TABLES)
TABLES = {kind.name: kind for kind in _KINDS}


def why_empty(results: Results, name: str) -> str:
    """The cause and the cure, for a table or figure with nothing in it."""
    if not results.corpora().empty:
        return (
            f"The stored results give nothing for {name}. It may need other corpora, or methods "
            "that have not been run: textgauge score --methods all adds them."
        )
    stored = ", ".join(results.protocols()["protocol"])
    cure = f"Protocols with results: {stored}." if stored else "Score one with textgauge score."
    return f"No corpus matches under the protocol {results.view.protocol}. {cure}"
