"""The audit's findings on screen."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from textgauge.dashboard.components.text import escape
from textgauge.dashboard.server import access


def show_findings(findings: Sequence[Mapping[str, Any]]) -> None:
    if not findings:
        st.success("The audit found no label leak, duplicate, empty document or tiny class.")
    for finding in findings:
        alert = st.error if finding["kind"] == "label-leak" else st.info
        alert(escape(finding["message"]))
        if finding.get("examples") and access.shows_text():
            with st.expander("Examples", type="compact"):
                st.code("\n".join(map(str, finding["examples"])), language=None, wrap_lines=True)
