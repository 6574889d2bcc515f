"""The tables on offer, each a function from results to a `Table`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from textgauge.dashboard.report.tables.check import CHECK_TABLES
from textgauge.dashboard.report.tables.findings import FINDINGS_TABLES
from textgauge.dashboard.report.tables.per_class import PER_CLASS_TABLES
from textgauge.dashboard.report.tables.plans import PLAN_TABLES
from textgauge.dashboard.report.tables.whole_task import WHOLE_TASK_TABLES

if TYPE_CHECKING:
    from textgauge.registry.queries import Results

# A name in both lists is one table, which follows the kind of measure that the view ranks by.
_PER_CLASS = {kind.name: kind for kind in PER_CLASS_TABLES}
TABLES = {k.name: replace(k, per_class=_PER_CLASS.pop(k.name, None)) for k in WHOLE_TASK_TABLES}
TABLES |= _PER_CLASS | {kind.name: kind for kind in (*PLAN_TABLES, *CHECK_TABLES, *FINDINGS_TABLES)}


def why_empty(results: "Results", name: str) -> str:
    """The cause and the cure, for a table or figure with nothing in it."""
    if not results.corpora().empty:
        return (
            f"The stored results give nothing for {name}. It may need other corpora, or methods "
            "that have not been run: textgauge score --methods all adds them."
        )
    stored = ", ".join(results.protocols()["protocol"])
    cure = f"Protocols with results: {stored}." if stored else "Score one with textgauge score."
    return f"No corpus matches under the protocol {results.view.protocol}. {cure}"
