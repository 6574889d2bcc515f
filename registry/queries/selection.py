"""The corpora that a view selects from one reading of the registry. Every frame starts here."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import wraps
from typing import Any, Self, TypeVar, cast

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.task.models import MODELS, in_table_order
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import studies
from textgauge.registry.queries.arrays import Stored, only, remembered
from textgauge.registry.queries.task.question import Question
from textgauge.registry.queries.view import View

_DEFAULT_VIEW = View()
_Query = TypeVar("_Query", bound=Callable[..., pd.DataFrame])


def computed_once(method: _Query) -> _Query:
    """For a frame that is slow to make. All views of one reading of the registry share it."""

    @wraps(method)
    def copy_of_frame(results: "Selection", *arguments: Any, **keywords: Any) -> pd.DataFrame:
        call = type(results), method, arguments, tuple(keywords.items())
        return _frame(results._everything, results._asked, *call).copy()

    return cast(_Query, copy_of_frame)


@remembered
def _frame(
    everything: Stored,
    view: View,
    kind: type["Selection"],
    method: _Query,
    arguments: tuple,
    keywords: tuple,
) -> pd.DataFrame:
    results = kind(everything.registry, view, everything)
    return method(results, *arguments, **dict(keywords)).reset_index(drop=True)


@remembered
def _protocols(everything: Stored) -> pd.DataFrame:
    return studies.protocols(everything.studies)


@remembered
def _check_stored_model(everything: Stored, model: str) -> None:
    """Results may come from a model that the table lacks, such as a user's own learner."""
    query = "SELECT model FROM task_runs WHERE {studies}"
    query += " UNION SELECT model FROM learner_runs WHERE {studies}"
    stored = everything.fetch(query)[0].to_pylist()
    if model not in stored:
        known = ", ".join(in_table_order([*MODELS, *stored]))
        raise TextgaugeError(f"There is no model {model!r}. Use one of: {known}.")


class Selection:
    def __init__(
        self, registry: Registry, view: View = _DEFAULT_VIEW, _everything: Stored | None = None
    ) -> None:
        self.registry = registry
        self._asked = view
        self.question = Question()  # what `forecast` answers
        self._everything = _everything or Stored(registry, studies.visible_studies(registry))
        if view.model not in MODELS:
            _check_stored_model(self._everything, view.model)
        self._studies = studies.kept_studies(self._everything.studies, view)
        self._stored = self._protocol = only(self._everything, "protocol", view.protocol)
        if len(self._studies) == 1 < len(self._stored.studies) and not self._everything.at_once:
            self._stored = only(self._stored, "corpus", self._studies["corpus"].iloc[0])
        self.view = studies.with_methods(view, self.methods())

    def __eq__(self, other: object) -> bool:
        """The same view of the same reading of the registry, so that results can key a cache."""
        return isinstance(other, Selection) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[int, View, Question]:
        return id(self._everything), self._asked, self.question

    def with_view(self, **changes: Any) -> Self:
        """The same results, without reading them again, under a changed view."""
        changed = type(self)(self.registry, replace(self._asked, **changes), self._everything)
        return changed.asking(self.question)

    def at_once(self) -> Self:
        """The same results, for a caller that goes through every corpus.

        One corpus's frames are then cut from those of all, which are derived only once.
        """
        everything = Stored(self.registry, self._everything.studies, at_once=True)
        return type(self)(self.registry, self._asked, everything).asking(self.question)

    def asking(self, question: Question) -> Self:
        """The same results, with plans for another target, budget or price."""
        other = copy(self)
        other.question = question
        return other

    def per_class(self) -> Self:
        """The same results, ranked by a measure per class: the view's, else labels needed."""
        return self.with_view(measure=self.view.per_class.measure)

    def for_corpus(self, corpus: str) -> Self:
        """The same corpora. Where the view leaves a method open, it is one that this corpus has."""
        methods = self._alone(corpus).methods()
        own = studies.with_methods(self._asked, methods)
        changes = {
            field: getattr(own, field)
            for field in ("instance_method", "feature_method")
            if getattr(self.view, field) not in methods and getattr(own, field)
        }
        return self.with_view(**changes) if changes else self

    def titles(self) -> dict[str, str]:
        """What people call each corpus of the protocol, by its name."""
        every = self._protocol.studies
        return dict(zip(every["corpus"], every["title"], strict=True))

    def titled(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Any frame that names corpora, with their `title` and `origin`."""
        every = self._protocol.studies.set_index("corpus")
        missing = [name for name in ("title", "origin") if "corpus" in frame and name not in frame]
        return frame.assign(**{name: frame["corpus"].map(every[name]) for name in missing})

    def methods(self) -> list[str]:
        return studies.stored_methods(self._studies["methods"])

    def protocols(self) -> pd.DataFrame:
        return _protocols(self._everything).copy()

    def corpora(self) -> pd.DataFrame:
        return self._studies[studies.CORPUS_COLUMNS].reset_index(drop=True)

    def _alone(self, corpus: str | None) -> Self:
        """One corpus, whatever the filters, under the same methods."""
        if corpus is None:
            return self
        view = replace(self.view, corpora=(corpus,), language=None, domain=None)
        return type(self)(self.registry, view, self._everything)

    def _stored_of(self, corpus: str) -> Stored:
        """For a query that takes one study, and so cannot be cut from that of all."""
        return only(self._alone(corpus)._protocol, "corpus", corpus)

    def _kept(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[frame["corpus"].isin(self._studies["corpus"])]

    def _of(self, query: Callable[..., pd.DataFrame], *arguments: Any) -> pd.DataFrame:
        return self._kept(query(self._stored, *arguments)).reset_index(drop=True)
