"""The figures of what the corpora show together."""

from textgauge.reports.captions import PRETRAINED
from textgauge.reports.charts import findings
from textgauge.reports.figures.kind import FigureKind

FINDINGS_FIGURES = {
    "two-difficulties": FigureKind(
        "The whole task against each class alone",
        "Each corpus's difficulty as a whole, against the labels that a typical learnable class "
        "needs by itself.",
        lambda results: results.two_difficulties(),
        lambda frame, results: findings.two_difficulties(frame, results.difficulty_agreement()),
        whole_task=True,
        in_kit=False,
    ),
    "embedding-gains": FigureKind(
        "Where embeddings help most",
        f"The rise in macro F1 when sentence embeddings join the words. {PRETRAINED}",
        lambda results: results.embedding_gains(),
        lambda frame, _: findings.embedding_gains(frame),
        whole_task=True,
        in_kit=False,
    ),
    "relations": FigureKind(
        "Instances against features, by kind of task",
        "The correlation of I_pc and F_pc for each kind of task, with the number of its learnable "
        "problems in parentheses.",
        lambda results: results.relations().query("x == 'I_pc'"),
        lambda frame, _: findings.relation(frame),
        in_kit=False,
    ),
}
