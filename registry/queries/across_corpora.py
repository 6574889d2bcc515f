"""What the corpora show together, beyond the two papers."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from textgauge.bench.statistics.correlation import correlate
from textgauge.bench.statistics.groups import Groups
from textgauge.bench.statistics.intervals import difference
from textgauge.bench.task.models import BOTH, WORDS
from textgauge.registry.queries.arrays import Stored
from textgauge.registry.queries.frames import (
    TEXT,
    columns_of,
    estimate_of,
    notes,
    stacked,
    with_ends,
)
from textgauge.registry.queries.per_class.correlations import correlation, usable_problems, variable
from textgauge.registry.queries.per_class.replication.evidence import Measurement
from textgauge.registry.queries.per_class.replication.rules import CORRELATED
from textgauge.registry.queries.view import View

_FACTS = ["corpus", "title", "origin", "task_kind", "language"]
_PER_CLASS = ("labels_needed", "features_needed", "I_pc", "F_pc", "max_f1_all")
_AT = (100, 1000)

# The paper's r for each pair, with the committee and information gain.
_RELATIONS = {
    ("I_pc", "F_pc"): 0.81,
    ("n_i", "n_f"): 0.613,
    ("C_i", "C_f"): 0.682,
    ("support_vectors", "C_i"): 0.754,
    ("C_f", "feedback_gain"): -0.65,
}
_KINDS = ("topic", "intent")
_FEELINGS = ("sentiment", "emotion")
MIN_PROBLEMS = 10  # for a verdict on a relation
RELATION_COLUMNS = [
    *("x", "y", "tasks", "corpus_count", "n", "published", *with_ends("pearson", "pearson_within")),
    *("holds", "carried_by", "note"),
]


def two_difficulties(board: pd.DataFrame) -> pd.DataFrame:
    """The corpora that have both kinds. `board` is the leaderboard by difficulty."""
    columns = [
        *(*_FACTS, "classes", "rank", *with_ends("difficulty"), "forecast", "class_rank"),
        *(*with_ends("labels_needed"), "labels_needed_at_least", *_PER_CLASS[1:]),
        *("learnable_problems", "all_problems"),
    ]
    return board.loc[board["ranked"] & (board["scored_problems"] > 0), columns]


def difficulty_agreement(both: pd.DataFrame) -> pd.DataFrame:
    """Each per-class score against difficulty, over the corpora that have both ranks."""
    ranked, rows = both[both["class_rank"].notna()], []
    for name in _PER_CLASS:
        x, y = ranked[["difficulty", name]].dropna().to_numpy(float).T
        everything = Groups(np.zeros(len(x)))
        spearman = columns_of("spearman", correlate(x, y, everything, everything).spearman)
        rows.append(pd.DataFrame(spearman).assign(x="difficulty", y=name, n=len(x)))
    return stacked(rows, ["x", "y", "n", *with_ends("spearman")])


def embedding_gains(task: pd.DataFrame, corpora: pd.DataFrame) -> pd.DataFrame:
    """The rise in macro F1 when embeddings join the words, largest at 1,000 labels first."""
    both = task[task["model"] == BOTH].set_index("corpus")
    words = task[task["model"] == WORDS].set_index("corpus").reindex(both.index)
    frame = corpora.set_index("corpus", drop=False).loc[both.index, _FACTS]
    for labels in _AT:
        f1 = f"f1_{labels}"
        gain = difference(estimate_of(both, f1), estimate_of(words, f1))
        frame = frame.assign(
            **{f"words_{f1}": words[f1], f"both_{f1}": both[f1]},
            **columns_of(f"gain_{labels}", gain),
        )
    frame = frame.assign(
        embedding=both["embedding"], forecast=both["forecast"] | words["forecast"].eq(True)
    )
    return frame.sort_values(["gain_1000", "gain_100"], ascending=False, ignore_index=True)


def embedding_gains_by_kind(gains: pd.DataFrame) -> pd.DataFrame:
    """Means over the corpora of each embedding model and kind of task, without forecasts."""
    kinds = gains[~gains["forecast"]].groupby(["embedding", "task_kind"], as_index=False)
    means = kinds.agg(
        corpus_count=("corpus", "size"),
        **{f"gain_{labels}": (f"gain_{labels}", "mean") for labels in _AT},
        **{f"gain_{labels}_sd": (f"gain_{labels}", "std") for labels in _AT},
    )
    return means.sort_values(["embedding", "gain_1000"], ascending=[True, False])


def relations(stored: Stored, view: View, corpora: pd.DataFrame) -> pd.DataFrame:
    """The papers' correlations for each kind of task, each with its verdict."""
    rows, sets = [], dict(_sets_of_corpora(corpora))
    for (x, y), published in _RELATIONS.items():
        pair = variable(x, view), variable(y, view)
        for tasks, names in sets.items():
            problems = usable_problems(stored, view, names, *pair)
            if problems.any():
                scopes = correlation(stored, view, problems, *pair)
                rows.append(_relation(scopes, published) | {"tasks": tasks})
    frame = pd.DataFrame(rows, columns=RELATION_COLUMNS).astype({"carried_by": TEXT, "note": TEXT})
    few = frame["n"] < MIN_PROBLEMS
    return frame.assign(
        holds=frame["holds"].mask(few, "not measured"),
        note=notes(
            (few, f"Under {MIN_PROBLEMS} learnable problems are too few for a verdict."),
            (~few & (frame["note"] != ""), frame["note"]),
        ),
    )


def _sets_of_corpora(corpora: pd.DataFrame) -> Iterator[tuple[str, pd.Series]]:
    names, kind = corpora["corpus"], corpora["task_kind"]
    english = corpora["language"].str.casefold() == "english"
    yield "all", names
    for each in _KINDS:
        yield f"{each}, in English", names[english & (kind == each)]
    # English sentiment alone has too few learnable problems for a verdict.
    yield "sentiment or emotion, in any language", names[kind.isin(_FEELINGS)]
    others = kind.notna() & ~kind.isin(_KINDS + _FEELINGS)
    yield "other kinds, in English", names[english & others]
    yield "other languages", names[~english & corpora["language"].notna()]


def _relation(scopes: pd.DataFrame, published: float) -> dict[str, object]:
    pooled, within = (scopes.iloc[row].to_dict() for row in (0, 1))
    r, carried_by = with_ends("pearson"), pooled["carried_by"]
    value, low, high = (pooled[column] for column in r)
    ours = Measurement(value, low, high, carried_by=None if pd.isna(carried_by) else carried_by)
    return pooled | {
        **dict(zip(with_ends("pearson_within"), map(within.get, r), strict=True)),
        "corpus_count": len(scopes) - 2,
        "published": published,
        "holds": judge_relation(published, ours),
    }


def judge_relation(published: float, ours: Measurement) -> str:
    """Few classes, or one corpus that has most of them, can neither show a relation nor deny it."""
    verdict = CORRELATED.judge(published, ours)
    strongest = ours.high if published > 0 else ours.low
    could_hold = CORRELATED.holds(published, Measurement(strongest, strongest, strongest))
    return "unclear" if verdict == "no" and could_hold else verdict
