"""Where do sentence embeddings help most?"""

import pandas as pd

from textgauge.bench.wording import counted
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Heading, Section, ShownTable, Text
from textgauge.reports.captions import PRETRAINED
from textgauge.reports.charts import rows
from textgauge.reports.kinds import FigureKind, TableKind, by_name, intervals

_NAMED = 3
_WHAT = "What sentence embeddings add to words"
_SERIES = {f"gain_{labels}": f"At {labels:,} labels" for labels in (1000, 100)}

# fmt: off
TABLES = by_name(
    TableKind(
        "embedding-gains", "Where embeddings help most", f"{_WHAT}{{order}}. {PRETRAINED}",
        Results.embedding_gains,
        ("corpus", "task_kind", "words_f1_100", "gain_100", "words_f1_1000", "gain_1000"),
        intervals("gain_1000"),
        order=", largest gain first", whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "embedding-gains-by-kind", "What embeddings add, by kind of task",
        f"{_WHAT}, as means over corpora. {PRETRAINED}",
        Results.embedding_gains_by_kind,
        ("task_kind", "corpus_count", "gain_100", "gain_1000"),
        dict.fromkeys(_SERIES, "sd"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
)
FIGURE = FigureKind.of_table(
    TABLES["embedding-gains"],
    f"The rise in macro F1 when sentence embeddings join the words. {PRETRAINED}",
    lambda gains, _: rows.side_by_side(
        gains, _SERIES, "Rise in macro F1 from adding embeddings", "gain_1000"
    ),
)
# fmt: on


def embedding_gains(results: Results) -> Section:
    from textgauge.bench.representations.embeddings.onnx import MAX_TOKENS  # slow to import

    question = Heading("Where do sentence embeddings help most?")
    if (gains := results.embedding_gains()).empty:
        return [question, Text("No corpus here has been scored with embeddings.", look="info")]
    limits = f"The default model knows English, and reads the first {MAX_TOKENS} tokens of a text."
    by_kind = TABLES["embedding-gains-by-kind"](results)
    return [
        question,
        Text(*_describe(gains)),
        Text(limits, PRETRAINED, look="small"),
        *([ShownTable(by_kind)] if len(by_kind.frame) > 1 else []),
        Heading("In each corpus"),
        FIGURE(results, caption=""),
    ]


def _describe(gains: pd.DataFrame) -> list[str]:
    """From the gains that are measured, and not forecast."""
    measured = gains[~gains["forecast"]].dropna(subset="gain_1000")
    if measured.empty:
        return []
    early, late = (measured[f"gain_{labels}"].mean() for labels in (100, 1000))
    largest = measured[measured["gain_1000_low"] > 0].head(_NAMED).to_dict("records")
    named = "; ".join(f"{row['title']} ({row['gain_1000']:+.2f})" for row in largest)
    return [
        f"Adding embeddings to words changes macro F1 by {early:+.2f} at 100 labels and by "
        f"{late:+.2f} at 1,000. These are means over the "
        f"{counted(len(measured), 'corpus', 'corpora')} with embeddings and at least 1,000 labels.",
        f"The largest clear gains that were measured at 1,000 labels: {named}."
        if named
        else "At 1,000 labels, no corpus has a clear gain.",
    ]
