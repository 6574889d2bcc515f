"""The formats of classifiers, chat models and benchmarks, in the forms that people have them."""

import json
from itertools import combinations
from types import SimpleNamespace

import pandas as pd
import pytest

from tests.bench.corpora.saving import (
    ROWS,
    delimited,
    frame,
    json_lines,
    pairs,
    read,
    save,
    skipped,
)
from textgauge.bench.audit import audit
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError

NUMBERED = [(text, int(label == "sport")) for text, label in ROWS]


def lines(form, rows=ROWS):
    return "".join(form.format(text=text, label=label) + "\n" for text, label in rows)


def chat(text, label, keys=("role", "content"), roles=("system", "user", "assistant")):
    return [
        dict(zip(keys, turn, strict=True))
        for turn in zip(roles, ("Sort it.", text, label), strict=True)
    ]


def rasa():
    intents = "".join(
        f"- intent: {name}\n  examples: |\n"
        + lines("    - {text}", [r for r in ROWS if r[1] == name])
        for name in ("sport", "money")
    )
    marked = intents.replace("coach", "[coach](person)").replace("banks", '[banks]{"entity": "x"}')
    return f'version: "3.1"\nnlu:\n{marked}- synonym: cash\n  examples: |\n    - dough\n'


SAME = {
    "chat.jsonl": json_lines({"messages": chat(*row)} for row in ROWS),
    "parts.jsonl": json_lines(
        {"messages": chat([{"type": "text", "text": t}], c)} for t, c in ROWS
    ),
    "sharegpt.json": json.dumps(
        [
            {"conversations": chat(*row, ("from", "value"), ("system", "human", "gpt"))}
            for row in ROWS
        ]
    ),
    "chat.parquet": pd.DataFrame({"messages": [chat(*row) for row in ROWS]}).to_parquet(),
    "nlu.yml": rasa(),
    "at.txt": lines("{text}@{label}"),
    "at.csv": lines("{text}@{label}"),
    "colons.txt": lines("{label} ::: {text}"),
    "last.ft": lines("{text}__label__{label}"),
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_corpus(tmp_path, name):
    assert pairs(read(tmp_path, SAME[name], name)) == sorted(ROWS)


def test_a_rasa_project(tmp_path):
    files = {"data/nlu.yml": rasa(), "data/rules.yml": "rules: []", "tests/a.yml": "stories: []"}
    assert pairs(read_corpus(save(tmp_path, files))) == sorted(ROWS)


@pytest.mark.parametrize(
    "labels", [("0", "1"), ("NUM:date", "LOC:city"), ("card_lost", "pin_gone")]
)
def test_a_code_as_the_first_word_is_the_label(tmp_path, labels):
    rows = [(f"{text} , ann@example.org", labels[k]) for text, k in NUMBERED]
    assert pairs(read(tmp_path, lines("{label} {text}", rows), "a.train")) == sorted(rows)


def test_the_first_word_of_prose_is_the_label_only_on_request(tmp_path):
    with pytest.raises(TextgaugeError, match="one column") as error:
        read(tmp_path, lines("{label} {text}"), "a.txt")
    cure = error.value.message.options[-1]
    assert pairs(
        read(tmp_path, lines("{label} {text}"), "a.txt", **{cure.name: cure.value})
    ) == sorted(ROWS)


@pytest.mark.parametrize("form", ["__label__{label}\t{text}", "{text} __label__{label}"])
def test_fasttext_labels_with_spaces(tmp_path, form):
    rows = [(text, f"all about {label}") for text, label in ROWS]
    assert pairs(read(tmp_path, lines(form, rows), "a.txt")) == sorted(rows)


def test_fasttext_labels_that_may_be_cut_get_a_note(tmp_path):
    content = lines("__label__{label} {label}s {text}", ROWS * 2)
    assert "may go on after a space" in read(tmp_path, content, "a.txt").notes[0]
    assert read(tmp_path, lines("__label__{label} {text}", ROWS * 2), "a.txt").notes == []


def test_fasttext_with_a_space_missing(tmp_path):
    content = (
        lines("__label__{label} {text}") + "__label__sportWe won\n__label__sport__label__money x"
    )
    extra = [("We won", "sport"), ("x", "money", "sport")]
    assert pairs(read(tmp_path, content, "a.txt")) == sorted([*ROWS, *extra])
    rows = [(f"Word{k} {text}", str(label)) for k, (text, label) in enumerate(NUMBERED)]
    assert pairs(read(tmp_path, lines("__label__{label}{text}", rows), "a.txt")) == sorted(rows)


@pytest.mark.parametrize("header", [("text", "label"), None])
@pytest.mark.parametrize(("delimiter", "mark"), [(",", "|"), (",", ";"), (";", "|")])
@pytest.mark.parametrize("step", [1, -1])
def test_two_labels_in_every_row(tmp_path, header, delimiter, mark, step):
    choices = list(combinations(("arts", "money", "news", "sport"), 2))
    sets = [(f"Some words on day {k}.", *choices[k % 6]) for k in range(30)]
    rows = [(text, mark.join(labels))[::step] for text, *labels in sets]
    content = delimited(rows, header and header[::step], delimiter=delimiter)
    assert pairs(read(tmp_path, content)) == sorted(sets)


def test_numbered_names_beside_lines(tmp_path):
    files = {
        "train_text.txt": lines("{text}"),
        "train_labels.txt": lines("{label}", NUMBERED),
        "mapping.txt": "1\tsport\t_ball_\n0\tmoney\t_coin_",
        "notes.txt": "Made in May.",
    }
    reading = read_corpus(save(tmp_path, files))
    assert (pairs(reading), "notes.txt" in reading.notes[0]) == (sorted(ROWS), True)


def test_svmlight_with_counts_on_top_and_spaces_after_commas(tmp_path):
    corpus = read(tmp_path, "3 9 4\n1, 2 3:1\n0 1:2\n0, 1, 3 1:1 3:4\n", "a.txt").corpus
    assert list(corpus.labels) == [("1", "2"), ("0",), ("0", "1", "3")]
    assert corpus.matrix.toarray().tolist() == [[0, 1], [2, 0], [1, 4]]


def test_svmlights_zero_between_the_classes_is_no_label(tmp_path):
    content = "+1 1:1\n0 2:1\n-1 2:1\n"
    assert skipped(read(tmp_path, content, "a.dat")) == {"no label": 1}
    assert len(read(tmp_path, content, "a.dat", exact_labels=True).corpus.classes) == 3


def test_arff_with_weights_and_a_date(tmp_path):
    content = (
        "@relation r\n@attribute 'sent at' DATE \"yyyy-MM-dd\"\n@attribute cat numeric\n"
        "@attribute dog numeric\n@attribute class {x,y}\n@data\n"
        "2020-01-02,2,0,x,{0.5}\n2020-01-03,0,1,y, {2}\n"
    )
    corpus = read(tmp_path, content, "a.arff").corpus
    assert (list(corpus.labels), corpus.feature_names) == ([("x",), ("y",)], ["cat", "dog"])


def test_mulan_names_its_labels_in_a_file_beside_it(tmp_path):
    attributes = "".join(f"@attribute {name} {{0,1}}\n" for name in ("x", "class", "dog", "z"))
    arff = f"@relation r\n{attributes}@data\n{{0 1,1 1,3 1}}\n{{2 1,3 1}}\n"
    with pytest.raises(TextgaugeError, match=r"Mulan's XML.*label_column="):
        read(tmp_path, arff, "a-train.arff")
    readings = [read(tmp_path, arff, "a-train.arff", label_column="x,z")]
    save(tmp_path, {"a.xml": '<labels><label name="x"><label name="z"/></label></labels>'})
    readings += [read_corpus(tmp_path), read_corpus(tmp_path / "a-train.arff")]
    for reading in readings:
        assert list(reading.corpus.labels) == [("x", "z"), ("z",)]
        assert reading.corpus.feature_names == ["class", "dog"]


def test_a_saved_dataset_without_its_cache(tmp_path):
    frame().to_feather(tmp_path / "data-00000-of-00001.arrow")
    frame().assign(length=1).to_feather(tmp_path / "cache-12ab34cd.arrow")
    assert pairs(read_corpus(tmp_path)) == sorted(ROWS)


def dataset(rows):
    """As much of Hugging Face's Dataset as is read."""
    features = {"text": object(), "label": SimpleNamespace(names=["money", "sport"])}
    return SimpleNamespace(to_pandas=lambda: frame(rows), features=features, shape=(len(rows), 2))


def test_datasets_keep_their_class_names_and_parts():
    assert pairs(read_corpus(dataset(NUMBERED))) == sorted(ROWS)
    parts = {"train": NUMBERED[:18], "test": NUMBERED[18:], "unsupervised": [("who knows", -1)]}
    reading = read_corpus({part: dataset(rows) for part, rows in parts.items()}, ReadOptions())
    assert (pairs(reading), reading.summary()["parts"]) == (sorted(ROWS), {"test": 12, "train": 18})


@pytest.mark.parametrize(("test", "is_found"), [(NUMBERED[18:], True), (ROWS[18:], False)])
def test_parts_with_no_label_in_common(test, is_found):
    findings = audit(read_corpus({"train": frame(ROWS[:18]), "test": frame(test)}))
    assert ("unseen-labels" in [finding.kind for finding in findings]) == is_found


@pytest.mark.parametrize(
    "order", ["cat dog topic.a topic.b", "class_1 class_2 cat dog", "cat dog label_x label_y"]
)
def test_arff_with_several_label_attributes_and_no_xml_is_not_read_as_one(tmp_path, order):
    attributes = "".join(f"@attribute {name} {{0,1}}\n" for name in order.split())
    with pytest.raises(TextgaugeError, match="which of its 0/1 attributes are labels"):
        read(tmp_path, f"@relation r\n{attributes}@data\n1,0,1,0\n0,1,0,1\n", "a.arff")
