"""The figures on offer."""

from textgauge.dashboard.report.charts.drawing import FORMATS, render_figure
from textgauge.dashboard.report.figures.findings import FINDINGS_FIGURES
from textgauge.dashboard.report.figures.per_class import PER_CLASS_FIGURES
from textgauge.dashboard.report.figures.plans import PLAN_FIGURES
from textgauge.dashboard.report.figures.whole_task import WHOLE_TASK_FIGURES

__all__ = ["FIGURES", "FORMATS", "render_figure"]

FIGURES = WHOLE_TASK_FIGURES | PLAN_FIGURES | PER_CLASS_FIGURES | FINDINGS_FIGURES
