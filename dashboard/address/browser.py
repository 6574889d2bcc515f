"""Calls the functions of browser.js in the visitor's tab."""

import json
from importlib.resources import files
from uuid import uuid4

import streamlit as st

_SOURCE = files(__package__).joinpath("browser.js").read_text(encoding="utf-8")


def call(function: str, *arguments: str) -> None:
    """Run it once, when this point of the redraw reaches the browser."""
    data = json.dumps([uuid4().hex, function, arguments]).replace("<", r"\u003c")
    script = f"<script>{_SOURCE}\nwindow.textgauge(...{data});</script>"
    st.html(script, unsafe_allow_javascript=True)
