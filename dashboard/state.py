"""The registry and its results, with the one cache that all redraws and visitors share."""

from collections.abc import Callable, Hashable
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results, View

Made = TypeVar("Made")

KEPT = 64  # results and charts


def registry() -> Registry:
    return Registry()


def results(**fields: Any) -> Results:
    """Results for the default view with these of its fields changed."""
    return remembered(_for_view, View(**fields))


def changed(base: Results, **fields: Any) -> Results:
    """As `base.with_view`, but kept from one redraw to the next."""
    return remembered(_with_view, base, tuple(fields.items()))


def alone(base: Results, corpus: str) -> Results:
    """One corpus under the same methods, for which no other need be read."""
    return results(**asdict(base.view) | {"corpora": (corpus,), "language": None, "domain": None})


def remembered(make: Callable[..., Made], *arguments: Hashable) -> Made:
    """`make(*arguments)`, kept until the results change. Callers must not change it."""
    current = registry()
    return _cache(current.home, current.revision())(make, *arguments)


@st.cache_resource(max_entries=1, show_spinner=False)
def _cache(home: Path, revision: str) -> Callable[..., Any]:
    return lru_cache(KEPT)(lambda make, *arguments: make(*arguments))


def _everything() -> Results:
    return Results(registry())


def _for_view(view: View) -> Results:
    """Views made from one `Results` share the rows that any of them has read."""
    return remembered(_everything).with_view(**asdict(view))


def _with_view(base: Results, fields: tuple[tuple[str, Any], ...]) -> Results:
    return base.with_view(**dict(fields))
