"""The figures that can be exported."""

from textgauge.reports.across_corpora import difficulties, embeddings, fine_tuning, relations
from textgauge.reports.charts.drawing import FORMATS, render_figure
from textgauge.reports.kinds import by_name
from textgauge.reports.per_class.figures import PER_CLASS_FIGURES
from textgauge.reports.plan.figures import PLAN_CURVES
from textgauge.reports.ranking.figures import RANKING
from textgauge.reports.task.figures import TASK_CURVES

__all__ = ["FIGURES", "FORMATS", "render_figure"]

FIGURES = by_name(
    RANKING,
    TASK_CURVES,
    PLAN_CURVES,
    *PER_CLASS_FIGURES.values(),
    difficulties.FIGURE,
    embeddings.FIGURE,
    fine_tuning.FIGURE,
    relations.FIGURE,
)
