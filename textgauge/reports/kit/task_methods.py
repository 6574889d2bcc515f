"""The methods text for the whole task, in LaTeX."""

import pandas as pd

from textgauge.bench.task.folds import FOLDS
from textgauge.bench.task.models import EMBEDDINGS, MODELS, WITH_PREDICTIONS
from textgauge.bench.task.results import ACTIVE
from textgauge.bench.task.scores import DIFFICULTY_LABELS, repeats
from textgauge.bench.task.task import MIN_DISTINCT, MOST_DECISIONS, REPEATS
from textgauge.bench.wording import listed
from textgauge.registry.queries import Results
from textgauge.reports.captions import PRETRAINED
from textgauge.reports.formats.tex_text import escape_breakable
from textgauge.reports.models import uses_embeddings

_ALWAYS = (
    "For the whole task, we trained one classifier for all classes on one set of labelled "
    r"documents: a linear SVM~\cite{vapnik1995nature} for each class against the rest (squared "
    "hinge loss, $C = 1$), with a higher cost for the documents of rarer classes, and with a part "
    "of each class's mean training score subtracted before deciding.",
    f"Classes of fewer than {MIN_DISTINCT} distinct documents were left out.",
    f"We report macro F1 at the classifier's own decisions, under {FOLDS}-fold cross-validation "
    "that kept duplicates and near duplicates together, with training documents added in "
    "random order.",
    r"Difficulty is $(1 - F) / (1 - F_0)$, cut to $[0, 1]$, where $F$ is macro F1 at "
    f"{DIFFICULTY_LABELS:,} labels and $F_0$ is chance: $1/k$ for $k$ exclusive classes, and "
    "otherwise the mean of $2p / (1 + p)$ over the classes' shares $p$ of the documents.",
    r"Intervals are 95\%, by the jackknife over folds, widened for the training documents that "
    "the folds share.",
)
_REPEATED = (
    f"In a corpus of up to {MOST_DECISIONS // REPEATS[0]:,} documents, the cross-validation was "
    f"repeated {REPEATS[0]} to {REPEATS[-1]} times, the more often the smaller the corpus."
)
_SUBSETS = "A corpus with subsets has the mean of their scores."
_ACTIVE = (
    "Active curves began with a random sample, then labelled in growing batches the documents "
    r"nearest to a change of label~\cite{lewis1994heterogeneous}."
)
_WITH_EMBEDDINGS = (
    "The model with embeddings added a sentence embedding ({}) to the words, at a weight chosen "
    "on the training labels alone."
)
_LEARNERS = (
    "Results under the name {} are not that SVM's. They come from a separate learner, which was "
    "trained on the same documents as text, in the first repetition and on {} of the folds."
)
_PREDICTIONS = (
    "Given predictions were judged on the same labels, with an answer that names no class counted "
    "as wrong. The model with predictions added them to the SVM's scores, at a weight chosen by "
    "cross-validation within the training documents."
)
_VECTORS = "A corpus that came as dense vectors was learned from those."
_OFFICIAL = (
    "Where a corpus has its own test part, we also trained on its training part and tested on that."
)
_FORECAST = (
    "Figures marked as forecast lie past the labels that a corpus has. They come from a "
    r"regression fitted on the whole curves of public corpora, and have 80\% bands."
)


def task_sentences(results: Results, frames: list[pd.DataFrame]) -> list[str]:
    """Nothing, if the frames hold no results of the whole task."""
    of_task = [frame for frame in frames if "model" in frame and frame["model"].notna().any()]
    if not of_task:
        return []

    def values(column: str) -> set[object]:
        return {value for frame in of_task if column in frame for value in frame[column].dropna()}

    corpora = results.corpora()
    embeddings = listed(sorted(escape_breakable(str(name)) for name in values("embedding")))
    runs = (run for task in results.scored_tasks() for run in task.random)
    is_embedded = any(uses_embeddings(str(model)) for model in values("model"))
    learners = results.task().query(
        "model in @shown", local_dict={"shown": values("model") - {*MODELS}}
    )
    names = listed(sorted(escape_breakable(name) for name in set(learners["model"])))
    folds = " to ".join(map(str, sorted({learners["folds"].min(), learners["folds"].max()})))
    applies = {
        _REPEATED: any(repeats(run)[-1] > 1 for run in runs),
        _SUBSETS: corpora["group_column"].notna().any(),
        _ACTIVE: ACTIVE in values("selection"),
        _WITH_EMBEDDINGS.format(embeddings): is_embedded,
        PRETRAINED: is_embedded and (corpora["origin"] == "reference").any(),
        _LEARNERS.format(names, folds): len(learners) > 0,
        _PREDICTIONS: WITH_PREDICTIONS in values("model"),
        _VECTORS: EMBEDDINGS in values("model"),
        _OFFICIAL: bool(values("f1_official")),
        _FORECAST: True in values("forecast"),
    }
    return [*_ALWAYS, *(sentence for sentence, used in applies.items() if used)]
