"""The view's one owner: what the visitor has asked for, which the browser's address mirrors.

A page is drawn from these parameters alone, through `components.controls`. So a copied link, a
reload and Back all give the view that was on screen.

Streamlit's own means are not used: `st.query_params`, `bind="query-params"` and `st.switch_page`
add a history entry for every parameter that the server changes. Here a change of page adds one
entry, and any other change rewrites the current entry.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from textgauge.dashboard.address import browser

Parameters = dict[str, list[str]]

# These follow the visitor from page to page. All others belong to one page.
SHARED = (
    *("protocol", "model", "instances", "features", "threshold", "corrected"),
    *("language", "domain"),
)
# The menu leads back to these pages as they were left, since filling them in takes long.
FORMS = ("/export",)


@dataclass
class Visit:
    """One browser tab's parameters, from its arrival on a page to the end of each redraw."""

    path: str = ""
    # A parameter whose control is on a closed tab stays here, but is not in the address.
    parameters: Parameters = field(default_factory=dict)
    in_address: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)  # by this redraw
    refused: dict[str, str] = field(default_factory=dict)  # parameter: why this redraw ignores it
    unchecked: set[str] = field(default_factory=set)  # from a link, until a redraw has finished
    forms: dict[str, Parameters] = field(default_factory=dict)  # as they were left, by path
    departures: int = 0

    def query(self) -> str:
        shown = {name: words for name, words in self.parameters.items() if name in self.in_address}
        return urlencode(shown, doseq=True)

    def shared(self) -> Parameters:
        return {name: words for name, words in self.parameters.items() if name in SHARED}


def current() -> Visit:
    if "visit" not in st.session_state:
        received = _without_empty(_received())
        st.session_state["visit"] = Visit(parameters=received, unchecked=set(received))
    return st.session_state["visit"]


def begin(path: str) -> None:
    """Start a redraw of the page at `path`, taking up the browser's address if that is new."""
    visit, context = current(), get_script_run_ctx()
    is_first = not visit.path
    is_from_history = context is not None and context.is_history_navigation
    if is_from_history or path != visit.path:
        # The menu's links have no parameters, so the shared ones are carried over.
        if visit.path in FORMS:
            visit.forms[visit.path] = {n: w for n, w in visit.parameters.items() if n not in SHARED}
        carried = {} if is_from_history else visit.forms.get(path, {}) | visit.shared()
        received = _without_empty(_received())
        visit.path, visit.parameters = path, carried | received
        visit.in_address, visit.unchecked = set(visit.parameters), set(received)
    visit.used, visit.refused = set(SHARED), {}
    if is_first:
        browser.call("open", urlencode(_received(), doseq=True))
    else:
        browser.call("write", visit.path, visit.query())


def finish() -> list[str]:
    """End a redraw. Returns the parameters of a link that nothing on the page has used."""
    visit = current()
    unknown = sorted(visit.unchecked - visit.used)
    visit.in_address, visit.unchecked = set(visit.used), set()
    browser.call("finish", visit.path, visit.query())
    return unknown


def asked(name: str) -> list[str]:
    """A parameter's values, without claiming it for the view on screen."""
    return current().parameters.get(name, [])


def read(name: str) -> list[str]:
    """The values of a parameter that the view depends on, and so stays in the address."""
    current().used.add(name)
    return asked(name)


def put(name: str, words: Sequence[str]) -> None:
    """Set a parameter, or with no words remove it."""
    visit = current()
    if words:
        visit.parameters[name] = list(words)
        visit.in_address.add(name)
    else:
        visit.parameters.pop(name, None)


def imply(name: str, word: str, *, by: Iterable[str], otherwise: str) -> None:
    """Let a link that gives any of the parameters `by`, but not `name`, mean `word` for it.

    If the visitor set them in another way, `otherwise` is written, so that a copied link says so.
    """
    given = {other for other in by if asked(other)}
    if given and not asked(name):
        put(name, [word if given & current().unchecked else otherwise])


def refuse(name: str, reason: str) -> None:
    """Tell the visitor, at the top of the page, why a parameter has no effect."""
    current().refused[name] = reason


def link(path: str, **parameters: str | None) -> str:
    """The address of a page under the shared settings. Parameters of None are left out."""
    given = current().shared() | {name: value for name, value in parameters.items() if value}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def go(address: str) -> NoReturn:
    """Leave for an address from `link`, as if the visitor had clicked on it."""
    current().departures += 1
    browser.call("go", address)
    st.stop()


def _received() -> Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def _without_empty(parameters: Parameters) -> Parameters:
    return {name: list(filter(None, words)) for name, words in parameters.items() if any(words)}
