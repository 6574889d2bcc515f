"""Copies the shipped backtest into docs/evidence.md: python -m tests.backtest_tables"""

import re
from dataclasses import replace
from pathlib import Path

from textgauge.reports.formats import render
from textgauge.reports.plan.backtest import backtest_table

PAGE = Path(__file__).parents[1] / "docs/evidence.md"
_ROWS = re.compile(r"(?m)(?:^\|.*\n)+")


def updated_page():
    """The tables under the heading Backtest are replaced, in their order."""
    before, heading, after = PAGE.read_text(encoding="utf-8").partition("\n### Backtest\n")
    pilots = backtest_table("by_pilot")
    pilots = replace(pilots, frame=pilots.frame.query("multiple == 8").reset_index(drop=True))
    tables = [backtest_table("headline"), pilots]
    tables += map(backtest_table, ("with_pool", "by_kind", "targets", "chances", "shuffled"))
    rows = (_ROWS.search(render(table, "markdown").decode())[0] for table in tables)
    return before + heading + _ROWS.sub(lambda _: next(rows), after, count=len(tables))


if __name__ == "__main__":
    PAGE.write_text(updated_page(), encoding="utf-8")
