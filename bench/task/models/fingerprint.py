"""A hash of a user's learner, which changes when its code or its settings do.

It follows everything that the learner refers to. The user's own functions and classes count by
their compiled code, so a notebook's cells are covered, and a changed comment costs no training. An
installed library counts by its version. Files that the learner reads as it runs are not seen.
"""

import dis
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

PLAIN = (type(None), bool, int, float, complex, str, bytes)
# What Python itself notes on a class, some of it only when the class is first used.
_BOOKKEEPING = {"__module__", "__doc__", "__firstlineno__", "__slotnames__", "_abc_impl"}


def fingerprint(*values: Any) -> str:
    digest, waiting = hashlib.sha256(), list(values)
    seen: dict[int, tuple[int, Any]] = {}  # holds each object, so that no other takes its id
    while waiting:
        value = waiting.pop()
        if type(value) in PLAIN:
            digest.update(ascii(value).encode() + b"\0")
        elif id(value) in seen:
            digest.update(b"again %d\0" % seen[id(value)][0])
        else:
            seen[id(value)] = len(seen), value
            parts = _parts(value)
            waiting += [*parts, len(parts), type(value).__name__]
    return digest.hexdigest()[:16]


def is_users_own(module: str, file: str | None) -> bool:
    """Whether a module is neither Python's, nor textgauge's, nor an installed library's."""
    if file is None:
        return module == "__main__" or module not in sys.modules
    is_installed = {"site-packages", "dist-packages"} & set(Path(file).parts)
    in_python = Path(file).is_relative_to(Path(dis.__file__).parent)
    return not (is_installed or in_python or module.partition(".")[0] == "textgauge")


def _parts(value: Any) -> list[Any]:
    if type(value) in (list, tuple):
        return list(value)
    if type(value) is dict:
        return [part for item in value.items() for part in item]
    if isinstance(value, set | frozenset):
        return sorted(value, key=ascii)
    if isinstance(value, ModuleType):
        named = {name: each for name, each in vars(value).items() if not name.startswith("__")}
        return [named] if _is_own(value.__name__) else _library(value.__name__)
    if isinstance(value, type):
        named = {name: each for name, each in vars(value).items() if name not in _BOOKKEEPING}
        is_own = _is_own(value.__module__)
        return [value.__bases__, named] if is_own else [value.__name__, *_library(value.__module__)]
    if isinstance(value, FunctionType):
        return _of_function(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts, *_imported_files(value)]
    return _of_object(value)


def _of_function(function: FunctionType) -> list[Any]:
    """A library's decorator holds the user's function in its closure."""
    closure = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the cell is empty
            closure.append(cell.cell_contents)
    scope = function.__globals__
    if not _is_own(module := scope.get("__name__", "__main__")):
        return [function.__qualname__, *_library(module), closure]
    used = {name: scope[name] for name in _names(function.__code__) if name in scope}
    used.pop("__file__", None)  # a copy of the code in another folder is the same learner
    return [function.__code__, function.__defaults__, function.__kwdefaults__, closure, used]


def _of_object(value: Any) -> list[Any]:
    if isinstance(value, property):
        return [value.fget]
    if hasattr(type(value), "detach") and hasattr(type(value), "numpy"):  # a torch tensor
        value = value.detach().float().cpu().numpy()
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return [str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()]
    parts: list[Any] = [type(value)]
    with suppress(Exception):  # a cached function, or a static method
        parts.append(value.__wrapped__)
    with suppress(Exception):  # what cannot be pickled, such as a lock, counts by its type
        parts += [list(p) if isinstance(p, Iterator) else p for p in value.__reduce_ex__(4)]
    return parts


def _is_own(module: str) -> bool:
    return is_users_own(module, getattr(sys.modules.get(module), "__file__", None))


def _library(module: str) -> list[Any]:
    """Its file counts too, for a package that was installed again under the same version."""
    version = getattr(sys.modules.get(module.partition(".")[0]), "__version__", None)
    return [module, str(version), _digest(getattr(sys.modules.get(module), "__file__", None))]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _imported_files(code: CodeType) -> Iterator[bytes | None]:
    """The user's modules that a function imports only when it runs."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            with suppress(ImportError, ValueError):
                if (spec := find_spec(instruction.argval)) and spec.has_location:
                    yield _digest(spec.origin) if is_users_own(spec.name, spec.origin) else None


def _digest(file: str | None) -> bytes | None:
    with suppress(OSError):
        return hashlib.sha256(Path(file).read_bytes()).digest() if file else None
    return None
