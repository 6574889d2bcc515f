"""The registry and its results, with the one cache that all redraws and visitors share."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results

Made = TypeVar("Made")

KEPT = 64  # sections, charts and tables


def registry() -> Registry:
    return Registry()


def results(**fields: Any) -> Results:
    """Results under these fields of a view. All share the rows that any of them has read."""
    return remembered(_everything).with_view(**fields)


def remembered(make: Callable[..., Made], *arguments: Hashable) -> Made:
    """`make(*arguments)`, kept until the results change. Callers must not change it."""
    current = registry()
    return _cache(current.home, current.revision())(make, *arguments)


@st.cache_resource(max_entries=1, show_spinner=False)
def _cache(home: Path, revision: str) -> Callable[..., Any]:
    return lru_cache(KEPT)(lambda make, *arguments: make(*arguments))


def _everything() -> Results:
    return Results(registry())
