"""The corpora ranked by the whole task, and the leaderboard that adds their per-class scores."""

from collections.abc import Collection

import pandas as pd

from textgauge.bench.methods import TASK
from textgauge.bench.representations.embeddings.model_files import DEFAULT_NAME, MULTILINGUAL_NAME
from textgauge.bench.task.folds import FOLDS
from textgauge.bench.task.models import BOTH, EMBEDDINGS, MODELS, WORDS
from textgauge.registry.queries.frames import RANK_COLUMNS, TEXT, notes, with_ends, with_ranks
from textgauge.registry.queries.view import TASK_MEASURES, View

_FACTS = ["corpus", "title", "origin", "language", "domain", "task_kind", "documents", "classes"]
_SCORES = [
    *("model", "embedding", "chance", *with_ends(*TASK_MEASURES)),
    *("f1_official", "labels_all", "forecast"),
]
_STANDING = [*RANK_COLUMNS, "ranked"]
COLUMNS = [*_STANDING, *_FACTS, *_SCORES, "note"]

_HOW_TO_GET_ONE = (
    "It has no difficulty yet. To get one, score its documents again with the method task, which "
    "the protocol standard runs by default."
)
_CHOSEN = (
    "Its labels look chosen for being hard, so they would overstate its difficulty. To get one, "
    "score only the labels that were drawn at random."
)


def task_ranking(
    task: pd.DataFrame, studies: pd.DataFrame, view: View, chosen: Collection[str] = ()
) -> pd.DataFrame:
    """A row for every study, under the view's model. `task` is the frame of `Results.task`.

    `chosen` names the corpora in which some labels were not drawn at random.
    """
    measure = view.measure if view.measure in TASK_MEASURES else TASK_MEASURES[0]
    # Dense vectors have one model only, and are listed with it under any other.
    scores = task.loc[task["model"].isin([view.model, EMBEDDINGS]), ["corpus", "folds", *_SCORES]]
    frame = studies.merge(scores, on="corpus", how="left")
    frame = frame.assign(
        forecast=frame["forecast"].eq(True), labels_all=frame["labels_all"].astype("Int64")
    )
    reasons = _reasons(frame, frame["corpus"].isin(task["corpus"]), chosen, measure, view.model)
    note = pd.Series(notes(*reasons))
    frame = with_ranks(frame, measure, note == "", highest_first=_is_f1(measure))
    outdated = frame["outdated"].map(lambda methods: TASK in methods).astype(bool)
    is_limited = (frame["folds"] < FOLDS) & ~frame["model"].isin(MODELS)
    frame["note"] = notes(
        *reasons,
        (outdated, "Scored with another version of the whole task: score it again."),
        (is_limited, frame["folds"].map(lambda n: f"It rests on {n:.0f} of the {FOLDS} folds.")),
    )
    return frame.sort_values(["rank", "difficulty", "corpus"], ignore_index=True)[COLUMNS]


def leaderboard(per_class: pd.DataFrame, whole: pd.DataFrame, view: View) -> pd.DataFrame:
    """Both kinds of score, with the ranks, order and notes of the kind that the view ranks by."""
    per_class = per_class.assign(class_rank=per_class["rank"], class_note=per_class["note"])
    first, second = (whole, per_class) if view.measure in TASK_MEASURES else (per_class, whole)
    frame = first.merge(second[["corpus", *second.columns.difference(first.columns)]], on="corpus")
    if whole["model"].isna().all():  # so this ranking stands in for that by difficulty
        how = frame["corpus"].map(whole.set_index("corpus")["note"])
        frame["note"] = frame["class_note"].str.cat(how.astype(TEXT), sep=" ").str.strip()
    return frame[[*COLUMNS[:-1], *per_class.columns.drop(COLUMNS, errors="ignore"), "note"]]


def among_known(board: pd.DataFrame, corpus: str, measure: str) -> pd.DataFrame:
    """A ranking of the known corpora and this one, so that a user's other versions do not count.

    Where no known corpus is ranked, as under a protocol of one's own, it is the whole ranking.
    """
    is_known, is_it = board["origin"] == "reference", board["corpus"] == corpus
    if not (is_known & board["ranked"] & ~is_it).any():
        return board
    kept = board[is_known | is_it].reset_index(drop=True)
    return with_ranks(kept, measure, kept["ranked"], highest_first=_is_f1(measure))


def _is_f1(measure: str) -> bool:
    return measure in TASK_MEASURES and measure != "difficulty"


def _reasons(
    frame: pd.DataFrame, has_task: pd.Series, chosen: Collection[str], measure: str, model: str
) -> list[tuple[pd.Series, str | pd.Series]]:
    """Why a corpus is listed without a rank."""
    started = frame["methods"].map(lambda methods: TASK in methods).astype(bool)
    shipped, has_model = frame["origin"] == "reference", frame["model"].notna()
    lacking, is_chosen = ~has_task & ~started, frame["corpus"].isin(chosen)
    unexplained = ~has_task & started & ~is_chosen
    embedding = frame["embedding"].where(frame["model"] == model)
    other_embedding = embedding.notna() & ~_has_ranked_embedding(frame, embedding)
    lacks_measure, has_curve = has_model & frame[measure].isna(), frame["labels_all"].notna()
    lacks_model = "It was not scored with this model."
    too_few = "It has too few documents for this measure."
    if model not in MODELS:
        too_few = "The learner was not trained with the labels that this measure takes."
    return [
        (lacking & ~shipped, _HOW_TO_GET_ONE),
        (lacking & shipped, "Its difficulty is under the protocol standard."),
        (~has_task & is_chosen, _CHOSEN),
        (unexplained & ~frame["complete"], "Only partly scored."),
        (unexplained & frame["complete"], "It has too few documents for a difficulty."),
        (
            has_task & ~has_model,
            f"It was scored with {WORDS} alone." if model == BOTH else lacks_model,
        ),
        (frame["label_leak"], "The text gives the label away."),
        (
            has_model & (frame["model"] != model),
            "It came as dense vectors, so it is not ranked among texts.",
        ),
        (other_embedding, "Its embeddings come from another model than the others'."),
        (lacks_measure & has_curve, too_few),
        (lacks_measure & ~has_curve, "Only partly scored."),
    ]


def _has_ranked_embedding(frame: pd.DataFrame, embedding: pd.Series) -> pd.Series:
    """The default model or, in another language than English, the multilingual one.

    Where no corpus has either, it is the commonest model.
    """
    likely = frame["details"].map(lambda details: details.get("likely_language"))
    language = frame["language"].astype(TEXT).fillna(likely.astype(TEXT))
    is_english = language.str.casefold() == "english"
    is_usual = (embedding == DEFAULT_NAME) | ((embedding == MULTILINGUAL_NAME) & ~is_english)
    return is_usual if is_usual.any() else embedding.isin(embedding.mode()[:1])
