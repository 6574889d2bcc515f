"""A user's own learner: anything with scikit-learn's `fit` and `predict`, on texts."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, reduce
from importlib import import_module, invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.task.models import MODELS
from textgauge.bench.task.models.fingerprint import PLAIN, fingerprint, is_users_own


@dataclass(frozen=True, eq=False)
class UserLearner:
    name: str  # of its model in the results
    make: Callable[[], Any]  # gives a new estimator that has learnt nothing
    fingerprint: str

    def __reduce__(self) -> tuple[Any, ...]:
        """The user's own code travels with it, so a cluster's workers need only its libraries."""
        import cloudpickle

        registered = cloudpickle.list_registry_pickle_by_value()
        own = [
            module
            for name, module in list(sys.modules.items())
            if isinstance(module, ModuleType)
            and is_users_own(name, vars(module).get("__file__"))
            and module.__name__ == name
            and name not in registered
        ]
        try:
            for module in own:
                cloudpickle.register_pickle_by_value(module)
            with _explaining(f"The learner {self.name} cannot be sent to the cluster"):
                return _unpickled, (self.name, cloudpickle.dumps(self.make), self.fingerprint)
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)


def load_learners(given: Sequence[Any]) -> list[UserLearner]:
    """Each is "MODULE:FUNCTION", a function, an estimator, or a dictionary of such by name."""
    learners = [
        _load(source, name)
        for each in given
        for name, source in (each.items() if isinstance(each, Mapping) else [(None, each)])
    ]
    names = [learner.name for learner in learners]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise TextgaugeError(
            f"Two learners are called {repeated[0]!r}. Rename one of the functions or, in Python, "
            "give a dictionary of learners by name."
        )
    return learners


def describe_error(error: BaseException) -> str:
    """Its type and message, and the last line of the user's own code that led to it."""
    own = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users_own(frame.f_globals.get("__name__", ""), frame.f_globals.get("__file__"))
    ]
    place = f" ({Path(own[-1][0]).name}, line {own[-1][1]})" if own else ""
    return f"{type(error).__name__}: {str(error).strip().rstrip('.')}{place}"


def _load(source: Any, name: str | None) -> UserLearner:
    from sklearn.base import clone

    if isinstance(source, str):
        name, source = name or source.rpartition(":")[2], _named_by(source)
    is_maker = isinstance(source, type) or (callable(source) and not hasattr(source, "fit"))
    name = str(name or getattr(source, "__name__", type(source).__name__))
    make = source if is_maker else partial(clone, source, safe=False)
    with _explaining(f"The learner {name} cannot be made"):
        estimator = make()
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise TextgaugeError(
            f"The learner {name} gives a {type(estimator).__name__}, which lacks fit or predict. "
            "Give a function that returns an object with fit(texts, labels) and predict(texts) to ",
            Option("learner"),
            ".",
        )
    identity = fingerprint(source, _settings(estimator)) if is_maker else fingerprint(estimator)
    ours = {word.casefold() for model in MODELS.values() for word in (model.name, model.title)}
    return UserLearner(f"{name} (learner)" if name.casefold() in ours else name, make, identity)


def _settings(estimator: Any) -> dict[str, Any]:
    """A function may take these from a file or the environment. Its weights may start at random."""
    has_params = hasattr(estimator, "get_params")
    settings = estimator.get_params() if has_params else getattr(estimator, "__dict__", {})
    return {name: value for name, value in settings.items() if _is_plain(value)}


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.items())
    return all(map(_is_plain, value)) if isinstance(value, list | tuple) else type(value) in PLAIN


def _named_by(address: str) -> Any:
    place, _, attribute = address.rpartition(":")
    if not (place and all(part.isidentifier() for part in attribute.split("."))):
        raise TextgaugeError(
            f"{address!r} does not name a function. Give a module or a file, a colon and the "
            "function's name, as in ",
            Option("learner", "models.py:make"),
            ".",
        )
    with _explaining(f"The learner {address} cannot be loaded"):
        return reduce(getattr, attribute.split("."), _import(place))


def _import(place: str) -> ModuleType:
    """A file, or a module from the current folder or from Python's path."""
    file = Path(place).expanduser().absolute() if place.endswith(".py") else None
    with _importing_from(str(file.parent) if file else os.getcwd()):  # noqa: PTH109
        if not file:
            return import_module(place)
        spec = spec_from_file_location(f"learner_{file.stem.replace('.', '_')}", file)
        assert spec and spec.loader
        sys.modules[spec.name] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


@contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """Afterwards the folder comes last, where it hides none of the modules that textgauge needs.

    No bytecode is written, since Python would trust it after an edit within the same second.
    """
    sys.path.insert(0, folder)
    invalidate_caches()
    as_before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = as_before
        sys.path.remove(folder)
        if folder not in sys.path:
            sys.path.append(folder)


@contextmanager
def _explaining(what_failed: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise TextgaugeError(f"{what_failed}: {describe_error(error)}.") from error


def _unpickled(name: str, make: bytes, identity: str) -> UserLearner:
    with _explaining(f"A worker cannot load the learner {name}"):
        return UserLearner(name, pickle.loads(make), identity)
