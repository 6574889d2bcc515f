"""The settings that all pages share. Each is kept in the address, so a link gives the same view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from textgauge.bench.methods import METHODS
from textgauge.dashboard import state
from textgauge.registry.queries import View
from textgauge.registry.queries.view import FEATURE_METHODS, INSTANCE_METHODS

_SHARED: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}


def choose_view(*, filters: bool) -> View:
    """Draw the settings. Without `filters`, language and domain are kept but have no effect."""
    protocols = list(state.results_for(View()).protocols()["protocol"])
    if not protocols:
        return View()
    protocol = st.selectbox(
        "Protocol",
        protocols,
        key="protocol",
        help="How texts become words and how documents are split. Results compare only within "
        "one protocol. `madani` and `bednar` follow the two papers.",
        **_SHARED,
    )
    results = state.results_for(View(protocol))
    stored, corpora = results.methods(), results.corpora()
    view = View(
        protocol,
        instance_method=_method("Labels chosen by", "instances", INSTANCE_METHODS, stored),
        feature_method=_method("Features chosen by", "features", FEATURE_METHODS, stored),
    )
    percent = st.slider(
        "Threshold",
        50,
        100,
        round(view.threshold * 100),
        format="%d%%",
        key="threshold",
        help="The share of its best F1 that a learner must reach. The papers use 95%.",
        **_SHARED,
    )
    corrected = st.toggle(
        "Correct for chance",
        key="corrected",
        help="Guessing gets an F1 of 0.67 on a balanced problem, which makes it look easy. "
        "This counts only the F1 above chance.",
        **_SHARED,
    )
    kept = {
        column: st.selectbox(
            column.capitalize(),
            sorted(corpora[column].dropna().unique(), key=str.casefold),
            index=None,
            placeholder="All",
            key=column,
            disabled=not filters,
            **_SHARED,
        )
        for column in ("language", "domain")
    }
    return replace(view, threshold=percent / 100, corrected=corrected, **kept if filters else {})


def _method(label: str, key: str, kind: Sequence[str], stored: Sequence[str]) -> str | None:
    options = [name for name in kind if name in stored]
    if not options:
        return None
    return st.selectbox(
        label,
        options,
        format_func=lambda name: METHODS[name].title,
        key=key,
        help="The learner, and its way of choosing. Only methods with results are offered; "
        "the Method page describes each.",
        **_SHARED,
    )
