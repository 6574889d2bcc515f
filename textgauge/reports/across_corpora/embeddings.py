"""Where do sentence embeddings help most?"""

from __future__ import annotations

from functools import partial

import pandas as pd

from textgauge.bench.wording import counted
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Figure, Heading, Section, ShownTable, Text
from textgauge.reports.captions import PRETRAINED, embedding_models
from textgauge.reports.charts import rows
from textgauge.reports.charts.style import Chart
from textgauge.reports.kinds import FigureKind, TableKind, by_name, intervals
from textgauge.reports.models import PINNED_EMBEDDINGS, embedding_in_short

_NAMED = 3
_WHAT = "What sentence embeddings add to words"
_SERIES = {f"gain_{labels}": f"At {labels:,} labels" for labels in (1000, 100)}

# fmt: off
TABLES = by_name(
    TableKind(
        "embedding-gains", "Where embeddings help most", f"{_WHAT}{{order}}. {PRETRAINED}",
        Results.embedding_gains,
        ("corpus", "task_kind", "embedding", "words_f1_100", "gain_100", "words_f1_1000",
         "gain_1000"),
        intervals("gain_1000"),
        order=", largest gain first", whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "embedding-gains-by-kind", "What embeddings add, by kind of task",
        f"{_WHAT}, as means over corpora. {PRETRAINED}",
        Results.embedding_gains_by_kind,
        ("embedding", "task_kind", "corpus_count", "gain_100", "gain_1000"),
        dict.fromkeys(_SERIES, "sd"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
)
FIGURE = FigureKind.of_table(
    TABLES["embedding-gains"],
    f"The rise in macro F1 when sentence embeddings join the words. {PRETRAINED}",
    lambda gains, _: _chart(gains),
)
# fmt: on


def embedding_gains(results: Results) -> Section:
    from textgauge.bench.representations.embeddings.onnx import MAX_TOKENS  # slow to import

    question = Heading("Where do sentence embeddings help most?")
    if (gains := results.embedding_gains()).empty:
        return [question, Text("No corpus here has been scored with embeddings.", look="info")]
    limits = f"The English model reads the first {MAX_TOKENS} tokens of a text."
    parts, by_kind = _by_model(gains), TABLES["embedding-gains-by-kind"](results)
    apart = "Each model was used on other corpora, so their gains do not show which is better."
    section: Section = [
        question,
        *(Text(*_describe(model, part)) for model, part in parts.items()),
        Text(apart * (len(parts) > 1), *embedding_models(gains), limits, PRETRAINED, look="small"),
        *([ShownTable(by_kind)] if len(by_kind.frame) > 1 else []),
    ]
    for number, (model, part) in enumerate(parts.items(), 1):
        name = FIGURE.name + f"-{number}" * (number > 1)
        section += [Heading(f"In each corpus, with {model}"), Figure(name, partial(_chart, part))]
    return section


def _by_model(gains: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The rows of each embedding model, under its name in a sentence. The most used comes first."""
    pinned = {name: f"the {short} model" for name, short in PINNED_EMBEDDINGS.items()}
    names = gains["embedding"].map(lambda name: pinned.get(name, embedding_in_short(name)))
    return {str(name): gains[names == name] for name in names.value_counts().index}


def _chart(gains: pd.DataFrame) -> Chart | None:
    """One model after the other. Rows after those of the first name their model."""
    first, *others = _by_model(gains).values()
    named = [
        part.assign(name=part["title"] + " (" + part["embedding"].map(embedding_in_short) + ")")
        for part in others
    ]
    frame = pd.concat([first.assign(name=first["title"]), *named])
    return rows.side_by_side(frame, _SERIES, "Rise in macro F1 from adding embeddings", "gain_1000")


def _describe(model: str, gains: pd.DataFrame) -> list[str]:
    """From the gains that are measured, and not forecast."""
    measured = gains[~gains["forecast"]].dropna(subset="gain_1000")
    if measured.empty:
        return []
    early, late = (measured[f"gain_{labels}"].mean() for labels in (100, 1000))
    largest = measured[measured["gain_1000_low"] > 0].head(_NAMED).to_dict("records")
    named = "; ".join(f"{row['title']} ({row['gain_1000']:+.2f})" for row in largest)
    return [
        f"Adding {model} to words changes macro F1 by {early:+.2f} at 100 labels and by "
        f"{late:+.2f} at 1,000. These are means over the "
        f"{counted(len(measured), 'corpus', 'corpora')} with those embeddings and at least 1,000 "
        "labels.",
        f"The largest clear gains that were measured at 1,000 labels: {named}."
        if named
        else "At 1,000 labels, no corpus has a clear gain.",
    ]
