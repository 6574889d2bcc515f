"""Who is offered a round of labelling."""

import pytest

from tests.dashboard.drawing import run_page
from tests.registry.store.test_projects import QUICK, WHOLE, upload
from textgauge import score
from textgauge.dashboard.server import access


def buttons(corpus):
    app = run_page("corpus", corpus=corpus, tab="Label more")
    return [button.label for button in app.button if "Download the" in button.label], app


@pytest.mark.slow
def test_visitors_get_no_documents_unless_allowed_and_never_the_owners_files(tmp_path, monkeypatch):
    upload("uploaded", tmp_path, WHOLE["text"][60:])
    WHOLE.assign(label=WHOLE["label"][:50]).to_csv(path := tmp_path / "own.csv", index=False)
    score(path, progress=False, **QUICK)
    both = ["Download the batch", "Download the predictions"]
    assert buttons("uploaded")[0] == buttons("own")[0] == both
    monkeypatch.setattr(access, "is_private", lambda: False)
    assert buttons("uploaded")[0] == []
    monkeypatch.setattr(access.grants, "text", True)
    offered, app = buttons("own")
    assert buttons("uploaded")[0] == both and offered == []
    assert "textgauge next" in app.code[0].value and str(tmp_path) not in str(app.main)
