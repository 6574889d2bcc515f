"""The figures on offer."""

from textgauge.reports.charts.drawing import FORMATS, render_figure
from textgauge.reports.figures.findings import FINDINGS_FIGURES
from textgauge.reports.figures.per_class import PER_CLASS_FIGURES
from textgauge.reports.figures.plans import PLAN_FIGURES
from textgauge.reports.figures.whole_task import WHOLE_TASK_FIGURES

__all__ = ["FIGURES", "FORMATS", "render_figure"]

FIGURES = WHOLE_TASK_FIGURES | PLAN_FIGURES | PER_CLASS_FIGURES | FINDINGS_FIGURES
