"""The registry, and its results under the visitor's settings, shared between redraws."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from registry.database import Registry
from registry.queries import Results, View


def registry() -> Registry:
    return Registry()


def view() -> View:
    """What the sidebar asks for."""
    return st.session_state.get("view", View())


def results(**changes: Any) -> Results:
    """Results for the sidebar's view, with any of its fields changed."""
    current = registry()
    return _results(current.home, current.revision(), replace(view(), **changes))


@st.cache_resource(max_entries=16, show_spinner=False, hash_funcs={View: repr})
def _results(home: Path, revision: object, view: View) -> Results:
    return Results(Registry(home), view)
