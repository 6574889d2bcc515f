"""The whole task's models, as reports speak of them."""

import pandas as pd

from textgauge.bench.representations.embeddings.model_files import DEFAULT_NAME, MULTILINGUAL_NAME
from textgauge.bench.task.models import EMBEDDINGS, MODELS, in_table_order
from textgauge.registry.queries import Results

PINNED_EMBEDDINGS = {DEFAULT_NAME: "English", MULTILINGUAL_NAME: "multilingual"}


def title_of(model: str) -> str:
    """Stored results may name a model that the table lacks, which then goes by its name."""
    return MODELS[model].title if model in MODELS else model


def in_a_sentence(model: str) -> str:
    """Such as "words and embeddings". A name, or a title such as "SVM", keeps its capitals."""
    title = title_of(model)
    return title[0].lower() + title[1:] if model in MODELS and title[1:2].islower() else title


def what_it_reads(model: str) -> str:
    return MODELS[model].reads if model in MODELS else model


def uses_embeddings(model: str) -> bool:
    return model in MODELS and "embeddings" in MODELS[model].inputs


def of_the_model(frame: pd.DataFrame, results: Results) -> pd.DataFrame:
    """The rows of the view's model. Dense vectors have only their own."""
    return frame[frame["model"].isin([results.view.model, EMBEDDINGS])]


def models_on_offer(scores: pd.DataFrame) -> dict[str, str]:
    """The titles of the models that a view can choose among these rows of `Results.task`."""
    return {name: title_of(name) for name in in_table_order(scores["model"]) if name != EMBEDDINGS}


def embedding_title(embedding: str) -> str:
    """A stored name such as `all-MiniLM-L6-v2@751bff3`, without its revision."""
    model = embedding.rpartition("@")[0] or embedding
    return "the given vectors" if model == "vectors" else model


def embedding_in_short(embedding: str) -> str:
    """For a table's cell."""
    return PINNED_EMBEDDINGS.get(embedding) or embedding_title(embedding)
