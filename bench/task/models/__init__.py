"""The table of the whole task's models.

A model is a learner (see `protocol.py`) and what it sees of the documents. Every model whose inputs
a corpus has is scored, stored and shown. So a new one is a file in this folder and a line here.
"""

# One model a line reads better than wrapped ones.
# ruff: noqa: E501

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # `--help` needs the table, and must not wait for NumPy
    from textgauge.bench.task.models.protocol import Learner

# "vectors" are the rows of a corpus that came as a dense matrix, and so has no words.
Input = Literal["words", "embeddings", "vectors", "texts", "answers"]

WORDS, BOTH, EMBEDDINGS = "words", "words+embeddings", "embeddings"
WITH_PREDICTIONS = "text+predictions"  # has the inputs of the corpus's fullest model too


@dataclass(frozen=True)
class Model:
    name: str
    title: str  # for a legend or a table's cell
    reads: str  # completes "a classifier that reads ..."
    inputs: tuple[Input, ...]
    # From the names of the classes, and whether a document may have several.
    learner: Callable[[Sequence[str], bool], Learner]
    # The same learner without compiled code, for the trainings that a corpus's rank waits for.
    uncompiled: Callable[[Sequence[str], bool], Learner] | None = None


def _svm(classes: Sequence[str], multi_label: bool, compiled: bool = True) -> Learner:
    from textgauge.bench.task.models.svm import Svm

    return Svm(multi_label, compiled)


_uncompiled_svm = partial(_svm, compiled=False)


def _svm_with_answers(classes: Sequence[str], multi_label: bool) -> Learner:
    from textgauge.bench.task.models.svm import Svm
    from textgauge.bench.task.models.with_answers import SvmWithAnswers

    return SvmWithAnswers(Svm(multi_label))


# fmt: off
_TABLE = (
    Model(WORDS, "Words", "words", ("words",), _svm, _uncompiled_svm),
    Model(BOTH, "Words and embeddings", "words and sentence embeddings", ("words", "embeddings"), _svm),
    Model(EMBEDDINGS, "Embeddings", "the given vectors", ("vectors",), _svm, _uncompiled_svm),
    Model(WITH_PREDICTIONS, "Text and predictions", "the text and the given predictions", ("answers",), _svm_with_answers),
)
# fmt: on
MODELS = {model.name: model for model in _TABLE}


def models_for(inputs: Collection[Input]) -> list[Model]:
    """Those that need no more than these inputs. The first gives the corpus its rank."""
    return [model for model in MODELS.values() if set(model.inputs) <= set(inputs)]


def in_table_order(names: Iterable[str]) -> list[str]:
    """Stored results may also name models that the table lacks. Those come last."""
    found = set(names)
    return [*(name for name in MODELS if name in found), *sorted(found - MODELS.keys())]
