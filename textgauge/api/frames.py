"""Stored results as pandas frames. None of these functions trains anything."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from textgauge.api.keywords import VIEW, ViewChoices, takes
from textgauge.registry.queries.task.question import Question

if TYPE_CHECKING:
    import pandas as pd

    from textgauge.registry.queries import Results


@takes(VIEW)
def results(**view: Unpack[ViewChoices]) -> Results:
    """The stored results as they are now, for when you want several frames.

    Returns:
        An object whose methods give every frame, reading the registry only once.

    Example:
        >>> lenient = textgauge.results(threshold=0.9)
        >>> ranking, classes = lenient.leaderboard(), lenient.problems("reviews")
    """
    from textgauge.registry.db.database import Registry
    from textgauge.registry.queries import Results, View

    choices: dict[str, Any] = {key: value for key, value in view.items() if value is not None}
    return Results(Registry(choices.pop("home", None)), View(**choices))


@takes(VIEW)
def leaderboard(**view: Unpack[ViewChoices]) -> pd.DataFrame:
    """Rank your corpora among the shipped ones.

    Returns:
        One row for each corpus, easiest first. Where one has no `rank`, its `note` says why.

    Example:
        >>> ranking = textgauge.leaderboard(measure="labels_needed")
        >>> mine = ranking[ranking["corpus"] == "reviews"]
    """
    return results(**view).leaderboard()


@takes(VIEW)
def task(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """How hard the whole task is: one classifier for all classes, judged by macro F1.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each corpus and `model` (ours, and your learners), with its `difficulty`
        from 0 to 1, `chance`, and F1 at 100, 1,000 and all labels. `forecast` marks a corpus that
        is too small for 1,000 labels.

    Example:
        >>> scores = textgauge.task("reviews")[["model", "difficulty", "f1_100", "f1_all"]]
    """
    return results(**view).task(corpus)


@takes(VIEW)
def task_curves(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The learning curves of the whole task.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each `model`, `selection` (random or active) and number of `labels`, with
        `macro_f1` and its interval. `forecast` marks the points past the corpus's own size.

    Example:
        >>> points = textgauge.task_curves("reviews")
        >>> f1 = points.pivot_table("macro_f1", "labels", ["model", "selection"])
    """
    return results(**view).task_curves(corpus)


@takes(VIEW)
def learners(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """Your own learners beside our models, with the same labels and on the same folds.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each learner (`model`), number of `labels` and model that it is
        `compared_with`, with both F1 and the learner's `gain`. From five `folds` on, that has an
        interval.

    Example:
        >>> gains = textgauge.learners("reviews")[["model", "labels", "compared_with", "gain"]]
    """
    return results(**view).learner_gains(corpus)


@takes(VIEW)
def predictions(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """How good the predictions are that were given to `score`, and what they are worth in labels.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each column of `predictions` and each of our models, with the column's
        `macro_f1` and the random `labels_to_match` it. That is missing if the model is not expected
        to get there within `labels_considered`.

    Example:
        >>> worth = textgauge.predictions("reviews")[["macro_f1", "model", "labels_to_match"]]
    """
    return results(**view).predictions(corpus)


@takes(VIEW)
def task_classes(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """Each class's F1 under the one classifier for all classes, trained on all labels.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each `model` and `label`, lowest `f1` first, with the class that it is most
        often `taken_for`.

    Example:
        >>> hardest = textgauge.task_classes("reviews")[["label", "f1", "taken_for"]].head(3)
    """
    return results(**view).task_classes(corpus)


@takes(VIEW)
def task_confusions(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The commonest mistakes of the one classifier for all classes.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each `model`, `label` and class that it is `taken_for`, commonest first, with
        the `documents` and their `share` of the class.

    Example:
        >>> mistakes = textgauge.task_confusions("reviews")[["label", "taken_for", "share"]]
    """
    return results(**view).task_confusions(corpus)


@takes(VIEW)
def problems(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The papers' measures for each class, learnt by itself against the rest.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each class, with its `labels_needed`, `features_needed` and `max_f1`.

    Example:
        >>> classes = textgauge.problems("reviews", threshold=0.9)
        >>> needs = classes[["problem", "labels_needed", "max_f1"]]
    """
    return results(**view).problems(corpus)


@takes(VIEW)
def curves(
    corpus: str | None = None, problem: str | None = None, **view: Unpack[ViewChoices]
) -> pd.DataFrame:
    """The learning curves of each class against the rest, as they are stored.

    Args:
        corpus: A corpus's name. Default: all corpora.
        problem: A class of that corpus. Default: all.

    Returns:
        One row for each point of each split's curve, with its `size` and `max_f1`.

    Example:
        >>> points = textgauge.curves("reviews")
        >>> means = points.groupby(["curve", "size"])["max_f1"].mean()
    """
    return results(**view).curves(corpus, problem)


@takes(VIEW)
def feedback(corpus: str | None = None, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """What is gained by asking which words matter, as well as for labels.

    Args:
        corpus: A corpus's name. Default: all corpora.

    Returns:
        One row for each class, largest `feedback_gain` first, with the words to `ask_about`.

    Example:
        >>> gains = textgauge.feedback("reviews")[["problem", "feedback_gain", "ask_about"]]
    """
    return results(**view).feedback(corpus)


@takes(VIEW)
def correlations(**view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The papers' correlations between per-class measures.

    Returns:
        One row for each pair of measures and `scope`: pooled, within corpora, or one corpus.

    Example:
        >>> pooled = textgauge.correlations().query("scope == 'pooled'")
    """
    return results(**view).correlations()


@takes(VIEW)
def plan(corpus: str, target: float = 0.85, **view: Unpack[ViewChoices]) -> pd.DataFrame:
    """The labels that it takes to reach an F1.

    Args:
        corpus: A corpus's name.
        target: The F1 to reach.

    Returns:
        One row for each class and way of choosing labels. `labels` is NA if out of reach.

    Example:
        >>> budget = textgauge.plan("reviews", target=0.8)[["problem", "selection", "labels"]]
    """
    return results(**view).plan(target, corpus)


@takes(VIEW)
def forecast(
    corpus: str,
    target: float | None = None,
    budget: int | None = None,
    price: float | None = None,
    selection: str | None = None,
    **view: Unpack[ViewChoices],
) -> pd.DataFrame:
    """How many more labels one classifier for all classes needs, or what a budget buys.

    Args:
        corpus: A corpus's name.
        target: The macro F1 to reach. Default: 0.85.
        budget: The labels in all, counting those that you have, to get the F1 that they buy.
        price: The price of one label, to get the `cost`.
        selection: How the new labels are picked: "random", or "active" as by `textgauge next`.
            Default: as the labels so far were.

    Returns:
        One row for each model, the best first. `f1_now` is today's macro F1. For a target, see
        `outcome`, which is "reached" when labelling can stop, `chance_of_target`, and
        `more_labels` where there is a number to give. For a budget, see `expected_f1`.
        docs/forecast.md has every outcome, and docs/scores.md every column.

    Example:
        >>> best = textgauge.forecast("reviews", target=0.8).iloc[0]
        >>> to_buy = best[["outcome", "more_labels", "more_labels_low", "more_labels_high"]]
    """
    return results(**view).asking(Question(target, budget, price, selection)).forecast(corpus)
