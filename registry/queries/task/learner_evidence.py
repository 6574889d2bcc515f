"""Does the rank hold for other models? Each learner's difficulty against ours, over corpora."""

from pathlib import Path

import numpy as np
import pandas as pd

from textgauge.bench.statistics.correlation import correlate
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.task.models import BOTH, WORDS
from textgauge.bench.task.scores import DIFFICULTY_LABELS
from textgauge.registry.queries.frames import Row, cells_of, typed_frame, with_ends

FINE_TUNED = "distilbert"  # the learner whose results are shipped: see examples/finetune.py
EDM = "edm"
EDM_FIGURES = Path(__file__).with_name("edm.csv")
FEWEST_CORPORA = 5
# Each measure's column of `learner_difficulties`, and that of the learner's gain over its model.
MEASURES = {
    WORDS: ("words_difficulty", "gain_over_words"),
    BOTH: ("embeddings_difficulty", "gain_over_embeddings"),
    EDM: (EDM, None),
}
_AGREEMENT_COLUMNS = {
    **dict.fromkeys(["model", "predictor"], "str"),
    "n": "int64",
    **dict.fromkeys([*with_ends("spearman"), "spearman_f1", "gain", "gain_sd"], "float64"),
}


def learner_difficulties(
    task: pd.DataFrame, gains: pd.DataFrame, corpora: pd.DataFrame
) -> pd.DataFrame:
    """A row for each learner and corpus with 1,000 labels. The frames are those of `Results`."""
    gains = gains[gains["labels"] == DIFFICULTY_LABELS].set_index(["corpus", "model"])
    frame = task[["corpus", "model", "difficulty", "f1_1000", "folds"]].dropna()
    frame = frame.merge(gains.index.unique().to_frame(index=False))
    frame = frame.merge(corpora.loc[~corpora["label_leak"], ["corpus", "title", "origin"]])
    for model in (WORDS, BOTH):
        difficulty, gain = MEASURES[model]
        ours = task[task["model"] == model].set_index("corpus")["difficulty"]
        over_ours = gains.loc[gains["compared_with"] == model, "gain"].rename(gain)
        frame = frame.join(ours.rename(difficulty), "corpus").join(over_ours, ["corpus", "model"])
    peer = pd.read_csv(EDM_FIGURES, comment="#", index_col="content_hash")
    content = frame["corpus"].map(corpora.set_index("corpus")["content_hash"]).astype(str)
    frame[EDM] = peer[EDM].reindex(content.str[:16]).to_numpy(float)
    return frame.sort_values(["model", "difficulty"], ignore_index=True)


def learner_agreement(difficulties: pd.DataFrame) -> pd.DataFrame:
    """How well each measure predicts each learner's difficulty, where there are corpora enough."""
    rows = [
        {"model": model, "predictor": predictor} | _agreement(known, measure, gain)
        for model, own in difficulties.groupby("model")
        for predictor, (measure, gain) in MEASURES.items()
        if len(known := own.dropna(subset=measure)) >= FEWEST_CORPORA
    ]
    return typed_frame(rows, _AGREEMENT_COLUMNS)


def _agreement(frame: pd.DataFrame, measure: str, gain: str | None) -> Row:
    everything = Groups(np.zeros(len(frame)))
    with_difficulty, with_errors = (
        correlate(frame[measure].to_numpy(), y.to_numpy(), everything, everything).spearman
        for y in (frame["difficulty"], 1 - frame["f1_1000"])
    )
    row = {"n": len(frame), "spearman_f1": with_errors.value[0]}
    row |= {"gain": frame[gain].mean(), "gain_sd": frame[gain].std()} if gain else {}
    return row | cells_of("spearman", with_difficulty.map(np.squeeze))
