import pytest

from tests.synthetic import topic_frame
from textgauge.api.keywords import READING
from textgauge.bench.audit.class_sizes import check_class_sizes
from textgauge.bench.errors import Option, TextgaugeError
from textgauge.bench.protocols import PROTOCOLS, STANDARD
from textgauge.dashboard.components.adding.draft import Draft
from textgauge.dashboard.components.adding.messages import TITLES, about, for_the_page
from textgauge.dashboard.components.adding.upload import Upload


def draft_of(frame):
    return Draft(Upload([("notes.csv", frame.to_csv(index=False).encode())]))


def test_a_plain_table_is_ready_and_read_once():
    draft = draft_of(topic_frame(90, 3))
    preview = draft.preview(STANDARD)
    assert (preview.obstacle, preview.reading.name) == (None, "notes")
    assert draft.preview(STANDARD) is preview


def test_unclear_columns_are_offered_with_the_first_rows():
    frame = topic_frame(90, 3).rename(columns={"label": "colour"}).assign(shape=["o", "x"] * 45)
    draft = draft_of(frame)
    unclear = draft.preview(STANDARD)
    assert unclear.columns == ["text", "colour", "shape"]
    assert unclear.raw_rows["shape"] == ["o", "x"] * 3
    assert "'colour', 'shape'" in unclear.obstacle
    assert "--" not in unclear.obstacle
    draft.choose("label_column", "shape")
    assert draft.preview(STANDARD).reading.corpus.classes == {"o": 45, "x": 45}


@pytest.mark.parametrize(
    ("option", "value"),
    [("text_columns", ()), ("text_columns", ("text", "label")), ("split_column", "label")],
)
def test_a_wrong_choice_stops_scoring_and_can_be_taken_back(option, value):
    draft = draft_of(topic_frame(90, 3))
    draft.choose("label_column", "label")
    draft.choose(option, value)
    preview = draft.preview(STANDARD)
    assert preview.obstacle
    assert preview.columns == ["text", "label"]


def test_columns_chosen_under_another_header_are_forgotten():
    draft = draft_of(topic_frame(90, 3))
    draft.choose("label_column", "label")
    draft.choose("header", False)
    assert draft.options.label_column is None


def pair_of(frame):
    parts = {"train.csv": frame[:60], "test.csv": frame[60:]}
    return Draft(
        Upload([(name, rows.to_csv(index=False).encode()) for name, rows in parts.items()])
    )


def test_train_and_test_files_are_named_after_their_content():
    drafts = [pair_of(topic_frame(90, 3, seed=seed)) for seed in (0, 1)]
    first, second = (draft.upload.name_for(draft.preview(STANDARD).reading) for draft in drafts)
    assert first != second and first.startswith("class0-class1-class2-")


def test_a_cleared_split_can_be_chosen_again():
    draft = pair_of(topic_frame(90, 3))
    for choice, parts in (("split", 2), ("none", 0), ("split", 2)):
        draft.preview(STANDARD)
        draft.choose("split_column", choice)
        assert len(set(draft.preview(STANDARD).reading.corpus.parts or ())) == parts


def test_every_reading_option_has_a_control():
    assert set(READING) - set(TITLES) == {"label_names", "pool"}  # which are files of the upload


def test_what_cannot_be_scored_is_said_before_it_is_submitted():
    assert "one class" in draft_of(topic_frame(12, 1)).preview(STANDARD).obstacle
    pilot = draft_of(topic_frame(12, 3)).preview(STANDARD)
    assert pilot.obstacle is None
    check_class_sizes(pilot.reading.corpus, STANDARD, ["task", "svm-full"])
    with pytest.raises(TextgaugeError, match=r"10 documents .* the largest has 4"):
        check_class_sizes(pilot.reading.corpus, STANDARD, ["svm-full"])
    assert "train" in draft_of(topic_frame(90, 3)).preview(PROTOCOLS["bednar"]).obstacle


def test_messages_name_the_pages_controls():
    error = TextgaugeError("Use ", Option("text_column"), " or ", Option("header", False), ".")
    assert for_the_page(error) == "Use “Text” or “First row” set to “A document”."
    assert for_the_page("a--b.csv is empty.") == "a--b.csv is empty."


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0, "5 seconds"),
        (23, "25 seconds"),
        (56, "1 minute"),
        (600, "10 minutes"),
        (5400, "2 hours"),
    ],
)
def test_durations_are_rounded(seconds, words):
    assert about(seconds) == f"about {words}"
