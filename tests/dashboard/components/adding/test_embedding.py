import pytest
from streamlit.testing.v1 import AppTest

from textgauge.bench.representations.embeddings import model_files
from textgauge.dashboard.server import access


def page():
    from types import SimpleNamespace

    import streamlit as st

    from tests.registry.stored import reading
    from textgauge.dashboard.components.adding.embedding import choose_embeddings
    from textgauge.dashboard.components.adding.messages import showing_errors

    with showing_errors():
        st.text(choose_embeddings(SimpleNamespace(id="draft"), reading(), None))


@pytest.mark.parametrize("has_library", [True, False])
def test_the_multilingual_model_is_chosen_or_its_extra_named(monkeypatch, has_library):
    monkeypatch.setattr(model_files, "has_library", lambda: has_library)
    monkeypatch.setattr(access, "is_private", lambda: True)
    app = AppTest.from_function(page, default_timeout=60).run()
    app.selectbox[0].select("Multilingual").run()
    assert [text.value for text in app.text] == ["multilingual"] * has_library
    assert ["models" in error.value for error in app.error] == [True] * (not has_library)
