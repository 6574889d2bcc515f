"""Columns of predictions, such as a language model's answers: read as classes, and judged."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.tables.label_cells import cell_items
from textgauge.bench.corpora.tables.table import RawCell, as_text
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.methods import TASK_VERSION
from textgauge.bench.protocols import Protocol
from textgauge.bench.task.curves import Fold, JudgedFold, run_of
from textgauge.bench.task.features import Indices
from textgauge.bench.task.judging import judge, mistakes
from textgauge.bench.task.mistyped import mistyped_labels
from textgauge.bench.task.models import MODELS, WITH_PREDICTIONS
from textgauge.bench.task.results import RANDOM, TaskKey, TaskRun
from textgauge.bench.task.task import Task, label_matrix
from textgauge.bench.wording import excerpt, quoted

# With a greater share of empty cells, the model was not asked about those documents. It is then
# judged on the others. Below it, an empty cell is an answer that failed.
MOST_FAILED = 0.2
_AROUND = " \t\n\"'`*.!“”‘’。"  # what a chat model puts around its answer
_SEPARATORS = re.compile(r"[,;|\n]")


@dataclass(frozen=True, eq=False)
class Answers:
    """One column. It has an entry for each labelled document, and then for each of the pool's."""

    column: str
    classes: Sequence[frozenset[str]]  # that the answer names
    unknown: Sequence[str]  # the answer as written, if it is no class; else ""

    def take(self, rows: Indices) -> "Answers":
        parts = ([part[row] for row in rows.tolist()] for part in (self.classes, self.unknown))
        return Answers(self.column, *parts)

    def matrix(self, classes: Sequence[str]) -> sparse.csr_array:
        """Documents by these classes. An answer that names another chooses none of them."""
        known = set(classes)
        return label_matrix([named & known for named in self.classes], classes)


class JudgedAnswers(NamedTuple):
    run: TaskRun  # of one point, whose size is the number of documents that were judged
    unusable: int  # of those documents, the ones whose answer is empty or no class


def read_answers(reading: Reading, protocol: Protocol) -> list[Answers]:
    """Case, quotes and a full stop do not count. An answer may write a class as the labels do."""
    if not reading.predictions:
        return []
    mistyped = mistyped_labels(reading.corpus, protocol.terms) if len(reading.corpus) else {}
    written = {name: name for name in reading.corpus.classes} | dict(reading.spelling)
    matcher = _Matcher({word: mistyped.get(name, name) for word, name in written.items()})
    found = []
    for column, own in reading.predictions.items():
        cells = [*own, *reading.pool.predictions[column]]
        read = {cell: matcher.read(cell) for cell in set(cells)}
        found.append(Answers(column, *zip(*map(read.__getitem__, cells), strict=True)))
        _require_some_class(found[-1], reading)
    return found


def answer_features(answers: Sequence[Answers], rows: Indices, task: Task) -> sparse.csr_array:
    """These rows by the task's classes, once for each column."""
    blocks = [column.take(rows).matrix(task.classes) for column in answers]
    return sparse.hstack(blocks, "csr", np.float32)


def with_answers(task: Task, answers: Sequence[Answers]) -> Task:
    """The same documents and inputs, under the model that also sees the answers, if any."""
    if not answers:
        return task
    features = replace(task.features, answers=answer_features(answers, task.documents.rows, task))
    return replace(task, features=features, model=MODELS[WITH_PREDICTIONS])


def fingerprint_of(
    answers: Sequence[Answers], tasks: Collection[Task], of_the_pool: Iterable[int] = ()
) -> str:
    """Answers are no part of a corpus's content hash. The order of rows does not count."""
    rows = [*(row for task in tasks for row in task.documents.rows.tolist()), *of_the_pool]
    parts = [
        (column.column, sorted(column.classes[row]), bool(column.unknown[row]))
        for column in answers
        for row in rows
    ]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16] if answers else ""


def judge_answers(task: Task, group: str, answers: Answers) -> JudgedAnswers:
    """Counted by fold like a model's decisions, which gives them an interval."""
    own = answers.take(task.documents.rows)
    is_unknown = np.array([bool(answer) for answer in own.unknown])
    is_empty = ~is_unknown & np.array([not named for named in own.classes])
    if task.multi_label:  # where an empty answer says that no class applies
        is_empty[:] = False
    rows = np.flatnonzero(~is_empty | (is_empty.mean() <= MOST_FAILED) | is_empty.all())
    chosen = own.matrix(task.classes)[rows].toarray()
    judgement = judge(task, rows, np.where(chosen, np.float32(1), np.float32(-1)), chosen)
    judged = {Fold(RANDOM, 0): JudgedFold([judgement], mistakes(task, rows, chosen), [])}
    key = TaskKey(group, answers.column, "", RANDOM, TASK_VERSION)
    run = run_of(task, key, [len(rows)], judged, task.fold_numbers)
    return JudgedAnswers(run, int((is_unknown | is_empty)[rows].sum()))


def commonest_unknown(answers: Answers) -> list[str]:
    return [answer for answer, _ in Counter(filter(None, answers.unknown)).most_common()]


class _Matcher:
    def __init__(self, class_of: Mapping[str, str]) -> None:
        self._exact = class_of
        self._loose: dict[str, str] = {}
        for word, name in class_of.items():  # "C" and "c" may be two classes
            known = self._loose.setdefault(_loosely(word), name)
            self._loose[_loosely(word)] = name if known == name else ""

    def read(self, cell: RawCell) -> tuple[frozenset[str], str]:
        """The classes that a cell names, and the cell itself if any of it is no class."""
        if whole := self._class_of(as_text(cell)):
            return frozenset([whole]), ""
        try:
            items = cell_items([cell], exact=False)[cell]
        except TextgaugeError:  # an object with no field that is clearly the answer
            return frozenset(), excerpt(as_text(cell))
        named = [name for item in items for name in self._classes_in(item)]
        return frozenset(filter(None, named)), "" if all(named) else excerpt(as_text(cell))

    def _classes_in(self, item: str) -> list[str]:
        if name := self._class_of(item):
            return [name]
        return [self._class_of(part) for part in _SEPARATORS.split(item) if part.strip()] or [""]

    def _class_of(self, word: str) -> str:
        return self._exact.get(word) or self._loose.get(_loosely(word), "")


def _loosely(word: str) -> str:
    bare = re.sub(r"^(-?\d+)\.0+$", r"\1", word.strip()).strip(_AROUND) or word
    return " ".join(re.sub(r"(?<=\w)[-_](?=\w)", " ", bare.casefold()).split())


def _require_some_class(answers: Answers, reading: Reading) -> None:
    if any(answers.classes) or not len(reading.corpus):
        return
    held = quoted(commonest_unknown(answers), 4) or "nothing"
    raise TextgaugeError(
        f"No answer in the column {answers.column!r} is a class: it holds {held}, and the classes "
        f"are {quoted([*reading.corpus.classes], 6)}. Write the answers as the labels are "
        "written, or give another column to ",
        Option("predictions"),
        ".",
    )
