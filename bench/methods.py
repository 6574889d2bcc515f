"""The table of methods. A method is a learner and a way of giving it labels or features.

Any learner goes with any way of choosing labels, and the SVM and the committee with any order of
features, so such a method is one more line here. `per_class/methods/` runs it.

Raise a method's version whenever its numbers change: stored runs of other versions are not reused.
"""

# One method a line reads better than wrapped ones.
# ruff: noqa: E501

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.protocols import PROTOCOLS, Protocol

TASK, TASK_VERSION = "task", 3
CHECK, CHECK_VERSION = "check", 4
FULL = "svm-full"


class Cost(NamedTuple):
    """Rough CPU seconds for one problem and split, or for one group if it is not per class."""

    fixed: float
    per_million: float  # entries of the matrix


class _Phrase(NamedTuple):
    text: str
    cites: tuple[str, ...] = ()  # keys of the bibliography in the paper kit


_LEARNERS = {
    "committee": _Phrase("a committee of 16 perceptrons"),
    "svm": _Phrase("a linear SVM"),
    "tree": _Phrase("a decision tree", ("bednaractive",)),
}
_CHOICES = {
    "task": _Phrase("over all classes at once"),
    "check": _Phrase("whose held-out scores point to wrong labels"),
    "full": _Phrase("on all the training data", ("vapnik1995nature",)),
    "active": _Phrase("with uncertainty sampling", ("lewis1994heterogeneous",)),
    "random": _Phrase("with labels chosen at random"),
    "feedback": _Phrase("with feature feedback", ("raghavan2005interactive",)),
    "ig": _Phrase("on features ranked by information gain", ("yang1997feature",)),
    "lars": _Phrase(
        "on features ranked by their entry on the L1 path", ("keerthi2005generalized",)
    ),
}


@dataclass(frozen=True)
class Method:
    name: str
    version: int
    learner: Literal["svm", "committee", "tree"]
    choice: Literal["task", "check", "full", "active", "random", "feedback", "ig", "lars"]
    title: str
    cost: Cost
    default_under: tuple[str, ...] = ()  # named protocols, with those derived from them
    starts: int = 1  # per random split

    @property
    def kind(self) -> str:
        """The choice, or "features" if that is an order of features."""
        return "features" if self.choice in ("ig", "lars") else self.choice

    @property
    def per_class(self) -> bool:
        return self.kind not in ("task", "check")

    @property
    def needs_words(self) -> bool:
        """Whether it asks which features a document has, which says nothing of a dense vector."""
        return self.kind in ("features", "feedback")

    @property
    def curves(self) -> tuple[str, ...]:
        """The names of the curves that it stores for each class."""
        if self.kind == "feedback":
            return "feedback-off", "feedback-on"
        return (self.name,) if self.per_class else ()

    @property
    def description(self) -> str:
        """A noun phrase for a paper."""
        return f"{_LEARNERS[self.learner].text} {_CHOICES[self.choice].text}"

    @property
    def cites(self) -> tuple[str, ...]:
        return _LEARNERS[self.learner].cites + _CHOICES[self.choice].cites


_MADANI, _BEDNAR = ("standard", "madani"), ("bednar",)
# fmt: off
_TABLE = (
    Method(TASK, TASK_VERSION, "svm", "task", "Whole task", Cost(0.5, 3), ("standard",)),
    Method(CHECK, CHECK_VERSION, "svm", "check", "Label check", Cost(0.5, 2), ("standard",)),
    Method(FULL, 3, "svm", "full", "SVM on everything", Cost(0.002, 0.008), (*PROTOCOLS,)),
    Method("committee-active", 3, "committee", "active", "Committee, active", Cost(0.001, 0.02), _MADANI),
    Method("committee-random", 2, "committee", "random", "Committee, random", Cost(0.001, 0.008), _MADANI),
    Method("committee-ig", 2, "committee", "ig", "Committee, information gain", Cost(0.002, 0.03), _MADANI),
    Method("feedback", 3, "svm", "feedback", "Feature feedback", Cost(0.01, 0.02), _MADANI, starts=3),
    Method("svm-active", 3, "svm", "active", "SVM, active", Cost(0.03, 0.04), _BEDNAR),
    Method("svm-random", 2, "svm", "random", "SVM, random", Cost(0.005, 0.003), _BEDNAR),
    Method("svm-lars", 2, "svm", "lars", "SVM, LARS", Cost(0.3, 0.5)),
    Method("tree-active", 2, "tree", "active", "Tree, active", Cost(0.3, 0.3), _BEDNAR),
    Method("tree-random", 2, "tree", "random", "Tree, random", Cost(0.04, 0.05), _BEDNAR),
)
# fmt: on
METHODS = {method.name: method for method in _TABLE}


def choose_methods(protocol: Protocol, names: str | Iterable[str] | None = None) -> tuple[str, ...]:
    """The methods to run, from names, "a,b", "all" or "default".

    `svm-full` comes with every per-class method, since it decides which classes are learnable.
    `task` comes with `check`, which reuses its classifiers.
    """
    defaults = [name for name, method in METHODS.items() if protocol.base in method.default_under]
    shorthands = {"default": defaults, "all": list(METHODS)}
    asked = names.split(",") if isinstance(names, str) else names or ["default"]
    chosen = set()
    for name in (name.strip().lower() for name in asked):
        if name not in METHODS and name not in shorthands:
            known = ", ".join([*METHODS, *shorthands])
            raise TextgaugeError(f"There is no method {name!r}. Use any of: {known}.")
        chosen.update(shorthands.get(name, [name]))
    if per_class(chosen):
        chosen.add(FULL)
    if CHECK in chosen:
        chosen.add(TASK)
    return tuple(name for name in METHODS if name in chosen)


def per_class(names: Iterable[str]) -> tuple[str, ...]:
    """Those of the methods that learn each class against the rest."""
    return tuple(name for name in names if METHODS[name].per_class)


def suited_methods(names: Iterable[str], corpus: Corpus) -> tuple[str, ...]:
    """The chosen methods, less those that need words if the corpus has none."""
    chosen = tuple(names)
    unsuited = [name for name in chosen if METHODS[name].needs_words and corpus.holds_embeddings]
    suited = tuple(name for name in chosen if name not in unsuited)
    if unsuited and suited == (FULL,):
        raise TextgaugeError(
            "The corpus is a dense matrix, so its columns are not words, and words are needed by "
            f"{' and '.join(unsuited)}. Score its texts, or use the default methods."
        )
    return suited
