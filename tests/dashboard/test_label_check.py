"""The label check on the Corpus page, drawn without a browser."""

from tests.checking import noisy_frame
from tests.dashboard.drawing import run_page
from tests.filled import score_frame
from tests.synthetic import topic_frame
from textgauge.dashboard.server import access
from textgauge.registry.db.database import Registry


def everything_on(**address):
    app = run_page("corpus", **address)
    words = [element.value for element in (*app.markdown, *app.caption, *app.info)]
    return " ".join([*words, *(element.proto.body for element in app.get("html"))])


def test_visitors_see_the_numbers_and_no_document(monkeypatch):
    frame, rows = noisy_frame()
    frame = frame.assign(text="confidential " + frame["text"], id=[f"case-{k}" for k in range(300)])
    score_frame(Registry(), "noisy", frame, methods="check")
    assert f"case-{min(rows) - 1}<" in everything_on(tab="Label check")
    monkeypatch.setattr(access, "is_private", lambda: False)
    seen = everything_on(tab="Label check")
    assert "to be wrong" in seen and "confused most" in seen
    assert "confidential" not in seen and "case-" not in seen
    monkeypatch.setattr(access.grants, "text", True)
    assert "confidential" in everything_on(tab="Label check")


def test_a_hard_corpus_still_gets_a_list():
    score_frame(Registry(), "hard", topic_frame(120, signal=0), methods="check")
    assert "50 documents are listed" in everything_on(tab="Label check")


def test_a_corpus_without_the_check_says_how_to_get_it():
    score_frame(Registry(), "plain", noisy_frame(60)[0], methods="task")
    for tab in ("Label check", "Versions"):
        assert "--methods check" in everything_on(tab=tab)
