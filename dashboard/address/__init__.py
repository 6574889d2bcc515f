"""The view's one owner: what the visitor has asked for, which the browser's address mirrors.

A page is drawn from these parameters alone, through `components.controls`. So a copied link, a
reload and Back all give the view that was on screen.

Streamlit's own means are not used: `st.query_params`, `bind="query-params"` and `st.switch_page`
add a history entry for every parameter that the server changes. Here a change of page adds one
entry, and any other change rewrites the current entry.
"""

from textgauge.dashboard.address.visit import (
    asked,
    begin,
    current,
    finish,
    go,
    imply,
    link,
    put,
    read,
    refuse,
)

__all__ = ["asked", "begin", "current", "finish", "go", "imply", "link", "put", "read", "refuse"]
