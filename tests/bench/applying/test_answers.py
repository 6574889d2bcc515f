"""How `apply` reads a sheet, after all that people and their programs have done to it."""

import json

import pandas as pd
import pytest

import textgauge
from tests.synthetic import topic_frame
from textgauge import TextgaugeError
from textgauge.bench.applying.class_names import decision_choices
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.wording import excerpt
from textgauge.reports.formats.sheets import Blank, render_sheet

CLASSES = ["health", "café crème", "sign_in"]
WORDS = topic_frame(80, length=8)["text"].tolist()
ODD = ["=1+1 is a formula", "-minus first", "'tis quoted", "two\r\nlines", "007", "true"]
ODD += ["déjà vu at the café 😀", "long " * 7000 + "one", "tab\tand \x07bell", WORDS[60], WORDS[60]]
TEXTS = [*WORDS[:60], *ODD, *WORDS[61:]]
SOURCE = pd.DataFrame(
    {
        "id": [f"{k:05}" for k in range(len(TEXTS))],
        "text": TEXTS,
        "label": [CLASSES[k % 3] if k < 60 else None for k in range(len(TEXTS))],
    }
)
ASKED = [*range(60, 69), *range(70, 80)]  # the second of two copies
BATCH = SOURCE.iloc[ASKED].assign(row=[k + 1 for k in ASKED], label=[CLASSES[k % 3] for k in ASKED])
BATCH = BATCH[["row", "id", "text", "label"]].reset_index(drop=True)


def as_excel_leaves_it(frame):
    def retyped(text):
        text = {"007": "7", "true": "TRUE"}.get(text, text).replace("\r\n", "\n")[:32767]
        return "'" + text if text[0] in "=-" else text

    return frame.assign(text=frame["text"].map(retyped), id=frame["id"].astype(int))


def as_csv(change=lambda frame: frame, **options):
    return "b.csv", lambda path: change(BATCH).to_csv(path, index=False, **options)


def as_ours(format):
    def save(path):
        path.write_bytes(render_sheet("batch", BATCH, format, Blank("note", CLASSES)))

    return f"b.{format}", save


def as_records(record):
    records = [record(row | {"label": ""}, row["label"]) for row in BATCH.to_dict("records")]
    return "b.json", lambda path: path.write_text(json.dumps(records))


def misread(path):
    path.write_text(BATCH.to_csv(index=False).encode().decode("cp1252", "replace"), "utf-8")


def label_studio(data, label):
    result = [{"from_name": "topic", "type": "choices", "value": {"choices": [label]}}]
    return {"id": data["row"] + 500, "data": data, "annotations": [{"result": result}]}


VARIANTS = {
    **{format: as_ours(format) for format in ("csv", "xlsx", "json", "jsonl")},
    "sorted, with columns moved": as_csv(lambda f: f.sort_values("label").iloc[:, ::-1]),
    "retyped, without rows": as_csv(lambda f: as_excel_leaves_it(f).drop(columns="row")),
    "without ids": as_csv(lambda f: f.drop(columns="id").astype({"row": float})),
    "headings retyped": as_csv(lambda f: f.rename(columns={"text": "Ticket", "label": " Label"})),
    "labels retyped": as_csv(
        lambda f: f.assign(label=f["label"].str.upper().str.replace("_", " "))
    ),
    "autocorrected": as_csv(lambda f: f.assign(text=f["text"].str.replace("'", "’"))),
    "with notes": as_csv(lambda f: f.assign(notes="health")),
    "semicolons": as_csv(sep=";", encoding="cp1252", errors="replace", lineterminator="\r\n"),
    "old Mac": as_csv(encoding="mac_roman", errors="replace", lineterminator="\r"),
    "Unicode text": as_csv(sep="\t", encoding="utf-16"),
    "opened in the wrong encoding": ("b.csv", misread),
    "Label Studio": as_records(label_studio),
    "Label Studio's short form": as_records(lambda row, label: row | {"q1": label, "annotator": 1}),
    "doccano": as_records(lambda row, label: row | {"label": [label], "Comments": []}),
    "Prodigy": as_records(lambda row, label: row | {"accept": [label], "answer": "accept"}),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sheet_gives_the_same_labels_however_it_comes_back(tmp_path, variant):
    name, save = VARIANTS[variant]
    save(tmp_path / name)
    applied = textgauge.apply(SOURCE, tmp_path / name)
    assert applied.data["label"][60:].dropna().to_dict() == {k: CLASSES[k % 3] for k in ASKED}
    assert applied.summary["new_classes"] == {} and applied.data["text"].tolist() == TEXTS


def outcomes(*sheets, source=SOURCE, **options):
    applied = textgauge.apply(source, *sheets, **options)
    return applied, list(zip(applied.rows["outcome"], applied.rows["new"].fillna(""), strict=True))


def batch(labels, first=71):
    return pd.DataFrame({"text": TEXTS[first : first + len(labels)], "label": labels})


def suspects(decisions, **changed):
    frame = SOURCE[: len(decisions)].assign(suggested="sign_in", decision=decisions)
    return frame.assign(**changed)


def test_new_classes_and_typos_are_named_and_nothing_is_guessed():
    typed = ["helth", "Refunds ", "refunds", "refunds", "?", "", "health, sign in", "2024-01-02"]
    applied, found = outcomes(batch(typed))
    assert found == [("labelled", "helth"), *[("labelled", "refunds")] * 3, *[("unplaced", "")] * 2]
    assert applied.summary["new_classes"] == {"helth": 1, "refunds": 3}
    assert applied.summary["likely_typos"] == {"helth": "health"} and applied.summary["blank"] == 2


def test_numbered_classes_survive_being_retyped():
    source = SOURCE.replace({"label": dict(zip(CLASSES, ["01", "+2", "-1.50"], strict=True))})
    _, found = outcomes(batch(["1", "2.0", "'-1,5"]), source=source)
    assert [label for _, label in found] == ["01", "+2", "-1.50"]


def test_conflicts_change_nothing():
    applied, found = outcomes(
        batch(["health", "health"]), batch(["health", "sign_in"]), batch(["health"] * 2, first=0)
    )
    kinds = ["labelled", "conflict", "unchanged", "conflict", "unchanged", "conflict"]
    assert [kind for kind, _ in found] == kinds
    assert applied.data["label"].fillna("").ne(SOURCE["label"].fillna("")).sum() == 1
    assert "but the corpus has 'café crème'" in applied.rows["reason"].iloc[-1]


def test_the_decisions_on_suspects():
    decisions = ["Keep", "accept", "drop", "CAFÉ CRÈME", "", "ok", "accept", ""]
    sheet = suspects(decisions)
    sheet.loc[6, "label"] = "café crème"  # as if the corpus had changed since the check
    sheet.loc[7, "label"] = "refunds"
    applied, found = outcomes(sheet)
    assert found == [
        *(("unchanged", "health"), ("corrected", "sign_in"), ("dropped", "")),
        *(("corrected", "café crème"), ("unplaced", ""), ("conflict", "sign_in")),
        ("corrected", "refunds"),
    ]
    assert "textgauge_round" not in applied.data and len(applied.data) == len(SOURCE) - 1
    again = textgauge.apply(applied.data, sheet)
    pd.testing.assert_frame_equal(again.data, applied.data)


def test_an_old_sheet_does_not_undo_a_suggestion_that_was_taken_since():
    mended = SOURCE.assign(label=["sign_in", *SOURCE["label"][1:]])
    assert outcomes(suspects(["", "keep"]), source=mended)[1] == [("unchanged", "café crème")]


def test_the_excerpts_of_a_stored_check_are_found():
    source = SOURCE.assign(text=SOURCE["text"] + " and\nso on" * 30)
    sheet = suspects(["accept"], text=excerpt(source["text"][0], 160))
    assert outcomes(sheet, source=source)[1] == [("corrected", "sign_in")]


def test_a_class_goes_before_a_decision_of_its_name():
    source = SOURCE.replace({"label": {"health": "accept"}})
    sheet = suspects(["[accept]", "accept"], label=source["label"][:2])
    assert outcomes(sheet, source=source)[1] == [("corrected", "sign_in"), ("corrected", "accept")]
    assert decision_choices(["Accept"]) == ["keep", "[accept]", "drop", "Accept"]


def test_a_correction_needs_to_know_its_copy():
    source = pd.concat([SOURCE, SOURCE[:1].assign(id="99999")], ignore_index=True)
    sheet = suspects(["accept", "keep"])
    assert outcomes(sheet.drop(columns="id"), source=source)[1][0] == ("unplaced", "")
    applied, _ = outcomes(sheet.assign(id=[99999, 1]), source=source)
    assert applied.data["label"].iloc[[0, -1]].tolist() == ["health", "sign_in"]


def test_a_row_of_the_pool_joins_the_source_once():
    sheet = pd.DataFrame({"text": ["far away"], "label": "health", "file": "pool", "row": 1})
    first = textgauge.apply(SOURCE, sheet, pool=["far away", "other"])
    second = textgauge.apply(first.data, sheet, pool=["far away", "other"])
    assert second.data["text"].tolist() == [*TEXTS, "far away"] and second.summary["unchanged"] == 1
    with pytest.raises(TextgaugeError, match=r"No document has this text.*pool="):
        textgauge.apply(SOURCE, sheet)


@pytest.mark.parametrize("layout", ["rows", "columns"])
def test_a_decision_settles_a_tie_and_leaves_the_votes(layout):
    other = SOURCE.assign(label=["sign_in", *SOURCE["label"][1:]])
    if layout == "rows":
        votes = [SOURCE.assign(annotator="a"), other[:60].assign(annotator="b")]
        source = pd.concat(votes, ignore_index=True)
    else:
        source = SOURCE.rename(columns={"label": "annotator_1"}).assign(annotator_2=other["label"])
    sheet = suspects(["café crème", "accept"], label=[None, "café crème"])
    applied, found = outcomes(sheet, batch(["health"]), source=source)
    assert [kind for kind, _ in found] == ["labelled", "corrected", "labelled"]
    pd.testing.assert_frame_equal(applied.data[source.columns][:60], source[:60], check_dtype=False)
    reading = read_corpus(applied.data)
    assert reading.corpus.labels[:2] == [("café crème",), ("sign_in",)] and not len(reading.tied)
    assert reading.rounds == [0] * 60 + [1]


def test_a_text_that_an_encoding_destroyed_needs_its_row():
    source = SOURCE.assign(text=[*TEXTS[:-2], "привет, мир", "пока, друг"])
    sheet = pd.DataFrame({"row": [90, 3], "text": "????, ????", "label": "health"})
    applied, found = outcomes(sheet, source=source)
    assert found == [("labelled", "health"), ("unplaced", "")] and applied.rows["row"][0] == 90


def test_predictions_do_not_pass_for_labels():
    predicted = textgauge.predict(SOURCE, embeddings="none", progress=False)
    copied = predicted.assign(label=predicted["predicted"])
    for sheet in (predicted, copied, copied.drop(columns="predicted")):
        with pytest.raises(TextgaugeError, match="answers of `textgauge predict`"):
            textgauge.apply(SOURCE, sheet)
    read = predicted.assign(decision=["accept", "health", *[None] * (len(predicted) - 2)])
    assert outcomes(read)[1] == [("labelled", predicted["predicted"][0]), ("labelled", "health")]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (BATCH.assign(label=None), "has no answers"),
        (suspects([None, None]), "column 'decision'"),
        (BATCH.drop(columns="text"), "no column 'text'"),
        (BATCH.drop(columns="label"), "no column 'label'"),
    ],
)
def test_a_sheet_of_no_use_is_refused(sheet, message):
    with pytest.raises(TextgaugeError, match=message):
        textgauge.apply(SOURCE, sheet)
