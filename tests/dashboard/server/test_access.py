import pytest
import streamlit as st

from textgauge.dashboard.server import access


@pytest.mark.parametrize(
    ("address", "grants", "may_write", "sees_text"),
    [
        ("127.0.0.1", access.Grants(), True, True),
        ("::1", access.Grants(), True, True),
        ("0.0.0.0", access.Grants(), False, False),
        ("::", access.Grants(), False, False),
        ("0.0.0.0", access.Grants(changes=True), True, False),
        ("0.0.0.0", access.Grants(text=True), False, True),
    ],
)
def test_beyond_loopback_each_right_is_granted_by_itself(
    monkeypatch, address, grants, may_write, sees_text
):
    monkeypatch.setattr(st, "get_option", {"server.address": address}.get)
    monkeypatch.setattr(access, "grants", grants)
    assert (access.can_write(), access.shows_text()) == (may_write, sees_text)
