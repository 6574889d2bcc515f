"""The registry, and its results under the visitor's settings, shared between redraws."""

from collections.abc import Callable, Hashable
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results, View

Made = TypeVar("Made")


def registry() -> Registry:
    return Registry()


def view() -> View:
    """What the sidebar asks for."""
    return st.session_state.get("view", View())


def results(**changes: Any) -> Results:
    """Results for the sidebar's view, with any of its fields changed."""
    return results_for(replace(view(), **changes))


def alone(results: Results, corpus: str) -> Results:
    """One corpus under the same methods, for which no other need be read."""
    return results_for(replace(results.view, corpora=(corpus,)))


def results_for(view: View) -> Results:
    current = registry()
    return _snapshot(current.home, current.revision())(view)


def remembered(make: Callable[..., Made], *arguments: Hashable) -> Made:
    """`make(*arguments)`, kept until the results change. Callers must not change it."""
    current = registry()
    return _memory(current.home, current.revision())(make, *arguments)


@st.cache_resource(max_entries=1, show_spinner=False)
def _memory(home: Path, revision: str) -> Callable[..., Any]:
    return lru_cache(32)(lambda make, *arguments: make(*arguments))


@st.cache_resource(max_entries=1, show_spinner=False)
def _snapshot(home: Path, revision: str) -> Callable[[View], Results]:
    """All views of one revision share the rows that any of them has read."""
    everything = Results(Registry(home))
    return lru_cache(32)(lambda view: everything.with_view(**asdict(view)))
