"""The table of methods. Each is a module with `run(trial: Trial) -> Outcome`.

Raise a method's version whenever its numbers change: stored runs of other versions are not reused.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.study.protocols import Protocol


@dataclass(frozen=True)
class Method:
    name: str
    version: int
    kind: Literal["full", "active", "random", "features", "feedback"]
    learner: Literal["svm", "committee", "tree"]
    title: str
    starts: int = 1  # per random split

    @property
    def curves(self) -> tuple[str, ...]:
        return ("feedback-off", "feedback-on") if self.kind == "feedback" else (self.name,)

    @property
    def module(self) -> str:
        return f"{__name__}.{self.name.replace('-', '_')}"


METHODS = {
    method.name: method
    for method in (
        Method("svm-full", 1, "full", "svm", "SVM on everything"),
        Method("committee-active", 1, "active", "committee", "Committee, active"),
        Method("committee-random", 1, "random", "committee", "Committee, random"),
        Method("committee-ig", 1, "features", "committee", "Committee, information gain"),
        Method("feedback", 1, "feedback", "svm", "Feature feedback", starts=3),
        Method("svm-active", 1, "active", "svm", "SVM, active"),
        Method("svm-random", 1, "random", "svm", "SVM, random"),
        Method("svm-lars", 1, "features", "svm", "SVM, LARS"),
        Method("tree-active", 1, "active", "tree", "Tree, active"),
        Method("tree-random", 1, "random", "tree", "Tree, random"),
    )
}
_DEFAULTS = ("committee-active", "committee-random", "committee-ig", "feedback")
_OWN_SPLIT_DEFAULTS = ("svm-active", "svm-random", "tree-active", "tree-random")


def choose_methods(protocol: Protocol, names: str | Iterable[str] | None = None) -> tuple[str, ...]:
    """The methods to run, from names, "a,b", "all" or "default". `svm-full` is always one."""
    defaults = _OWN_SPLIT_DEFAULTS if protocol.own_split else _DEFAULTS
    shorthands = {"default": defaults, "all": tuple(METHODS)}
    asked = names.split(",") if isinstance(names, str) else names or ["default"]
    chosen = {"svm-full"}
    for name in (name.strip().lower() for name in asked):
        if name not in METHODS and name not in shorthands:
            known = ", ".join([*METHODS, *shorthands])
            raise TextgaugeError(f"There is no method {name!r}. Use any of: {known}.")
        chosen.update(shorthands.get(name, [name]))
    return tuple(name for name in METHODS if name in chosen)
