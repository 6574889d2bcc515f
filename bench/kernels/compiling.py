"""How kernels are compiled, and where the machine code is kept.

Kernels are serial and release the GIL, so threads run them side by side. They use no fast-math:
every sum has a fixed order, and so results do not depend on the processor's vector width.
"""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])
_HERE = Path(__file__).parent
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_INNER = {**_OPTIONS, "no_cpython_wrapper": True}
_INLINED = {**_INNER, "forceinline": True, "_nrt": False}


@cache
def _cache_folder() -> Path | None:
    """A folder for this state of all the kernels: numba misses edits to a callee's file."""
    files = sorted([*_HERE.glob("*.py"), *_HERE.parent.glob("*/kernels/*.py")])
    sources = [(path.name, path.stat().st_mtime_ns) for path in files]
    # Several installations may share a parent folder, and each tidies only its own.
    prefix = f"kernels-{_digest(str(_HERE), sys.prefix)}-"
    name = prefix + _digest(sources, version("numba"), sys.version)
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for parent in (
        [Path(chosen)] if chosen else [_HERE / "__pycache__", user_cache_path("textgauge")]
    ):
        folder = parent / name
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            for old in set(parent.glob(f"{prefix}*")) - {folder}:
                shutil.rmtree(old, ignore_errors=True)
            return folder
    return None


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def is_cached() -> bool:
    """Whether an earlier run has left compiled learners."""
    folder = _cache_folder()
    return folder is not None and any(folder.glob("*/svm_lanes.*.nbi"))


@cache
def _quick_cache() -> type:
    from numba.core.caching import FunctionCache
    from numba.core.runtime import rtsys

    class QuickCache(FunctionCache):
        """numba's own first sets up the whole compiler, which stored code does not need."""

        def load_overload(self, sig: Any, target_context: Any) -> Any:
            rtsys.initialize(target_context)
            with self._guard_against_spurious_io_errors():
                return self._load_overload(sig, target_context)

    return QuickCache


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the code if any folder will take it."""
    import numba

    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if folder := _cache_folder():
        setting = vars(numba.config)["CACHE_DIR"]
        vars(numba.config)["CACHE_DIR"] = str(folder)
        compiled._cache = _quick_cache()(function)
        vars(numba.config)["CACHE_DIR"] = setting
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A part of a kernel's inner loop. It allocates nothing, and so need count no references."""
    import numba

    return cast(Function, numba.njit(**_INLINED)(function))


def part(function: Function) -> Function:
    """A step that only kernels call. It compiles faster for having no door to Python."""
    import numba

    return cast(Function, numba.njit(**_INNER)(function))
