"""The audit's findings on screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from textgauge.dashboard.components.sections import draw
from textgauge.dashboard.server import access
from textgauge.reports.corpus.reading import audit_findings


def show_findings(findings: Sequence[Mapping[str, Any]]) -> None:
    draw(audit_findings(findings, with_text=access.shows_text()))
