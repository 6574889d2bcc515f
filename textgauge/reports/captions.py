"""The settings behind a table or figure, in a caption's words."""

import pandas as pd

from textgauge.bench.methods import METHODS, per_class
from textgauge.bench.protocols import Protocol
from textgauge.bench.task.folds import FOLDS
from textgauge.registry.queries import Results
from textgauge.reports.models import PINNED_EMBEDDINGS, embedding_title, in_a_sentence
from textgauge.reports.selecting import corpora_where

PRETRAINED = (
    "The embedding model may have seen a public corpus in its own training, which would make the "
    "scores with embeddings too high."
)


def protocol_of(results: Results) -> Protocol | None:
    """The protocol as it was stored with the results, if there are any."""
    protocols = results.protocols()
    settings = protocols.loc[protocols["protocol"] == results.view.protocol, "settings"]
    return Protocol.from_settings(settings.iloc[0]) if len(settings) else None


def per_class_corpora(results: Results) -> pd.DataFrame:
    return corpora_where(results, per_class)


def describe_task_setting(results: Results, *, model: bool = True) -> str:
    """Such as "Protocol standard; 10-fold cross-validation; model: words."."""
    parts = [f"Protocol {results.view.protocol}", f"{FOLDS}-fold cross-validation"]
    parts += [f"model: {in_a_sentence(results.view.model)}"] if model else []
    return "; ".join(parts + _filters(results)) + "."


def embedding_models(frame: pd.DataFrame) -> list[str]:
    """Sentences that name in full the models which the column `embedding` gives in short."""
    used = set(frame["embedding"].dropna()) if "embedding" in frame else set()
    return [
        f"The {short} embedding model is {embedding_title(name)}."
        for name, short in PINNED_EMBEDDINGS.items()
        if name in used
    ]


def count_splits(results: Results) -> str:
    """Such as "10" or "5 to 10"."""
    splits = per_class_corpora(results)["splits"]
    return " to ".join(map(str, sorted({splits.min(), splits.max()})))


def describe_setting(results: Results, *, methods: bool = True, measures: bool = True) -> str:
    """Such as "Protocol standard, 10 splits", and with `measures` what they were derived from."""
    view, protocol = results.view, protocol_of(results)
    if protocol is None or per_class_corpora(results).empty:
        return "; ".join([f"Protocol {view.protocol}", *_filters(results)]) + "."
    count = count_splits(results)
    unit = ("start" if protocol.own_split else "split") + ("" if count == "1" else "s")
    parts = [f"Protocol {view.protocol}, {count} {unit}"]
    if measures and methods:
        used = {"labels": view.instance_method, "features": view.feature_method}
        stored = results.methods()
        parts += [f"{axis}: {METHODS[m].title}" for axis, m in used.items() if m and m in stored]
    if measures:
        parts.append(f"threshold {view.threshold * 100:g}% of the ceiling")
        parts += ["corrected for chance"] if view.corrected else []
    return "; ".join(parts + _filters(results)) + "."


def _filters(results: Results) -> list[str]:
    """What narrows the corpora. A caption names a single corpus by itself."""
    view = results.view
    parts = [f"language: {view.language}"] if view.language else []
    parts += [f"domain: {view.domain}"] if view.domain else []
    count = len(results.corpora())
    return parts + [f"{count:,} chosen corpora"] * (len(view.corpora) > 0 and count > 1)
