"""The tables of the whole task: one classifier for all classes."""

from textgauge.reports.kinds import TableKind, by_name, intervals
from textgauge.reports.models import of_the_model
from textgauge.reports.task.figures import describe_curves

_F1 = ("f1_100", "f1_1000", "f1_all")
_SHARE = "The share of the class's documents that were taken for the other."


# fmt: off
TASK_TABLES = by_name(
    TableKind(
        "task", "The whole task, under each model",
        "One classifier for all classes of each corpus, under each model.",
        lambda results: results.task(),
        ("corpus", "model", "difficulty", *_F1, "labels_all", "chance", "f1_official",
         "embedding"),
        intervals("difficulty"),
        whole_task=True, uses_model=False,
    ),
    TableKind(
        "classes", "Each class's F1",
        "Each class under one classifier for all classes, trained on all labels.{order}",
        lambda results: of_the_model(results.task_classes(), results),
        ("corpus", "group", "label", "documents", "f1", "taken_for", "share"),
        meanings={
            "f1": "The class's own F1, on held-out documents.",
            "taken_for": "The class in which its documents were most often put by mistake.",
            "share": _SHARE,
        },
        order=" In a corpus, the lowest F1 comes first.", whole_task=True, main=True,
    ),
    TableKind(
        "confusions", "Classes that are confused",
        "The commonest mistakes of one classifier for all classes, trained on all labels.",
        lambda results: of_the_model(results.task_confusions(), results),
        ("corpus", "group", "label", "taken_for", "documents", "share"),
        meanings={"share": _SHARE},
        whole_task=True, main=True, in_kit=False,
    ),
    TableKind(
        "task-curves", "Learning curves of the whole task",
        describe_curves,
        lambda results: results.task_curves(),
        ("corpus", "model", "selection", "labels", "macro_f1"),
        intervals("macro_f1"),
        meanings={"labels": "The number of labelled documents."},
        whole_task=True, uses_model=False, in_kit=False,
    ),
)
# fmt: on
