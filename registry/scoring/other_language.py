"""The notice that the English embedding model was of no use, since the texts are not English."""

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import Message, Option
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.representations.language import seems_english
from textgauge.bench.task.models import BOTH, WORDS
from textgauge.bench.task.results import RANDOM
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.registry.db.database import Registry
from textgauge.registry.scoring.pipeline.events import OtherLanguage

LEAST_GAIN = 0.02  # in macro F1. Less is within the noise of most corpora


def other_language(
    registry: Registry, name: str, corpus: Corpus, protocol: str
) -> OtherLanguage | None:
    """From the stored results, so that it is also given when nothing was left to compute."""
    if corpus.texts is None or seems_english(corpus.texts):
        return None
    from textgauge.registry.queries import Results, View  # slow to import

    results = Results(registry, View(protocol=protocol))
    if model_files.DEFAULT_NAME not in set(results.task(name)["embedding"]):
        return None
    curves = results.task_curves(name)
    measured = curves[(curves["selection"] == RANDOM) & ~curves["forecast"]]
    f1 = measured.pivot_table("macro_f1", "labels", "model")[[WORDS, BOTH]].dropna()
    last = f1.loc[:DIFFICULTY_LABELS].tail(1)
    if not (last[BOTH] - last[WORDS] < LEAST_GAIN).any():
        return None
    install = "" if model_files.has_library() else f"run {model_files.INSTALL_MODELS} and "
    return OtherLanguage(
        Message(
            "These texts do not look English, and the English embedding model adds little or "
            f"nothing to their words. For a model of over 50 languages, {install}score the corpus "
            "again with ",
            Option("embeddings", model_files.MULTILINGUAL),
            ".",
        )
    )
