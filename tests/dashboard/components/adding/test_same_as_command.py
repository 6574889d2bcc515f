"""Awkward files give the same corpus, or the same refusal, on the page as from a path."""

import json
import re

import pytest
from streamlit.testing.v1 import AppTest

from tests.bench.corpora.projects import UNCLEAR
from tests.bench.corpora.saving import as_bytes, pairs
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.protocols import STANDARD
from textgauge.dashboard.components.adding.draft import Draft
from textgauge.dashboard.components.adding.messages import CHOICES, TITLES, for_the_page
from textgauge.dashboard.components.adding.upload import Upload


def uploaded(path):
    """A folder with all that it holds, or a file with those of its name that come with it."""
    files = path.rglob("*") if path.is_dir() else path.parent.glob(f"{path.stem}.*")
    return Upload([(str(f.relative_to(path.parent)), f.read_bytes()) for f in files if f.is_file()])


def from_path(path, chosen):
    try:
        reading = read_corpus([path], ReadOptions(**chosen))
    except TextgaugeError as error:
        return for_the_page(error).replace(f"{path.parent}/", "")
    return reading.corpus.content_hash, reading.notes


def from_page(path, chosen):
    draft = Draft(uploaded(path))
    for option, value in chosen.items():
        draft.choose(option, value)
    preview = draft.preview(STANDARD)
    assert " --" not in (preview.obstacle or "")
    return preview.obstacle or (preview.reading.corpus.content_hash, preview.reading.notes)


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["faults", "reported"])
def test_each_reported_file_is_read_alike(shared, folder):
    cases = json.loads((shared / folder / "expected.json").read_text())
    on_page, by_path = {}, {}
    for name, case in cases.items():
        flags, values = case.get("args", [])[::2], case.get("args", [])[1::2]
        chosen = {flag[2:].replace("-", "_"): v for flag, v in zip(flags, values, strict=True)}
        if "text_column" in chosen:
            chosen["text_columns"] = (chosen.pop("text_column"),)
        on_page[name] = from_page(shared / folder / name, chosen)
        by_path[name] = from_path(shared / folder / name, chosen)
    assert on_page == by_path
    assert sum(isinstance(outcome, tuple) for outcome in on_page.values()) > len(cases) / 2


def _check_page():
    import streamlit as st

    from textgauge.bench.protocols import STANDARD
    from textgauge.dashboard.components.adding.preview import check

    check(st.session_state["draft"], st.session_state["draft"].preview(STANDARD))


FRAME = topic_frame(60, 3)
TWICE = FRAME.iloc[[*range(60), *range(30)]].assign(label=[*FRAME["label"], *["extra"] * 30])
# Each file, the cure that the page offers for it, and what is read once that is followed.
CURES = {
    "rows that share an id": (
        TWICE.assign(id=TWICE.index),
        ("Id of a document", "None"),
        "**90 documents** in **4 classes**.",
    ),
    "rows that share a text": (
        TWICE,
        ("Id of a document", "text"),
        "**60 documents** in **4 classes**, some with several labels.",
    ),
}


@pytest.mark.parametrize(("frame", "cure", "read"), CURES.values(), ids=CURES)
def test_a_cure_names_a_control_and_a_value_that_work(frame, cure, read):
    app = AppTest.from_function(_check_page, default_timeout=60)
    app.session_state["draft"] = Draft(Upload([("a.csv", frame.to_csv(index=False).encode())]))
    app.run()
    said = " ".join(part.value for part in (*app.warning, *app.error, *app.info, *app.caption))
    assert cure in re.findall("“([^”]*)” set to “([^”]*)”", said)
    title, shown = cure
    control = next(box for box in app.selectbox if box.label == title)
    control.select_index(control.options.index(shown)).run()
    assert app.markdown[0].value == read


@pytest.mark.parametrize(("files", "question", "cures"), UNCLEAR.values(), ids=UNCLEAR)
def test_each_question_is_answered_with_the_controls_that_it_names(files, question, cures):
    for keyword, (value, documents) in cures.items():
        app = AppTest.from_function(_check_page, default_timeout=60)
        draft = Draft(Upload([(name, as_bytes(content)) for name, content in files.items()]))
        app.session_state["draft"] = draft
        app.run()
        assert question in draft.preview(STANDARD).obstacle
        assert f"“{TITLES[keyword]}”" in draft.preview(STANDARD).obstacle
        if "," in str(value):
            next(box for box in app.checkbox if "several columns" in box.label).check().run()
        controls = {box.label: box for box in (*app.selectbox, *app.multiselect)}
        control = controls[TITLES[keyword]]
        if control.type == "multiselect":
            control.set_value(value.split(",")).run()
        else:
            shown = {choice: words for words, choice in CHOICES.get(keyword, {}).items()}
            control.select(shown.get(value, value)).run()
        assert pairs(draft.preview(STANDARD).reading) == sorted(documents)
