import random

import pandas as pd
import pytest
from scipy import sparse

from tests.synthetic import topic_frame
from textgauge.bench.audit import audit
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.protocols import TermRules
from textgauge.bench.representations.terms import count_terms

NAMES = {"class0": "wheat", "class1": "crude oil", "class2": "sci.space"}
IDS = {"wheat": 0, "crude oil": 1, "sci.space": 2}


def findings(data, rules=None, **options):
    reading = read_corpus(data, ReadOptions(**options))
    return {finding.kind: finding for finding in audit(reading, rules or TermRules())}


def rewritten(change, documents=300):
    data = topic_frame(documents).replace({"label": NAMES})
    return data.assign(text=[change(*row) for row in zip(data.text, data.label, strict=True)])


def inside(text, word):
    words = text.split()
    words.insert(random.Random(text).randrange(5, 25), word)
    return " ".join(words)


def sometimes(text, share):
    return random.Random(text).random() < share


LEAKS = {
    "name at the end": lambda text, label: f"{text} {label}",
    "name at the start": lambda text, label: f"{label} {text}",
    "name inside": inside,
    "number at the end": lambda text, label: f"{inside(text, str(len(text) * 7 % 3))} {IDS[label]}",
    "code inside": lambda text, label: inside(text, f"zq{IDS[label]}"),
    "a line of its own": lambda text, label: (
        f"{text[:90]}\nFiled under: {IDS[label]}\n{text} 0 1 2"
    ),
    "a kept header": lambda text, label: f"From: a@b\nSubject: Re: [{label}] hello\n\n{text}",
    "a copy of the label": lambda _, label: label,
    "a tag in one class": lambda text, label: f"[wheat] {text}" if label == "wheat" else text,
    "a code in one class": lambda text, label: f"{text} ref17" if label == "wheat" else text,
    "a third of the documents": lambda text, c: f"{c}: {text}" if sometimes(text, 0.3) else text,
}


@pytest.mark.parametrize("how", LEAKS)
def test_a_leak_is_found(how):
    leak = findings(rewritten(LEAKS[how]))["label-leak"]
    assert leak.counts["documents"] >= 60
    assert leak.examples


def test_a_leak_is_found_in_a_sample_whatever_the_order():
    data = rewritten(LEAKS["name inside"], 5000)
    assert findings(data)["label-leak"] == findings(data[::-1])["label-leak"]


def test_a_leak_of_several_labels_is_found():
    data = rewritten(lambda text, _: text)
    labels = [[label, "ship"] if k % 4 == 0 else [label] for k, label in enumerate(data.label)]
    texts = [" ".join([text, *own]) for text, own in zip(data.text, labels, strict=True)]
    assert findings((texts, labels))["label-leak"].counts["classes"] == 4


def test_a_label_column_chosen_as_text_is_a_leak():
    assert "label-leak" in findings(
        topic_frame(), text_columns=("text", "label"), label_column="label"
    )


def test_a_feature_that_is_the_label_is_a_leak():
    data = topic_frame()
    counts = count_terms(read_corpus(data).corpus).matrix
    assert "label-leak" not in findings((counts, data.label))
    leaky = sparse.hstack([counts, pd.get_dummies(data.label).to_numpy(int)])
    assert "label-leak" in findings((leaky, data.label))


def test_an_honest_keyword_is_an_easy_class():
    data = rewritten(lambda text, label: inside(text, "wheat") if label == "wheat" else text)
    for corpus in (data, data[data.label != "sci.space"]):
        found = findings(corpus)
        assert list(found) == ["easy-class"]
        assert found["easy-class"].examples == ["wheat: 'wheat' in 100 of 100"]


def test_the_commonest_words_of_languages_are_no_leak():
    words = {"wheat": "the", "crude oil": "der", "sci.space": "les"}
    assert not findings(rewritten(lambda t, c: inside(inside(t, words[c]) + " .", words[c])))


def test_headers_are_a_leak_only_where_they_are_scored():
    data = rewritten(lambda text, label: f"From: a@b\nNewsgroups: {label}\n\n{text}")
    assert list(findings(data)) == ["label-leak-removed"]
    assert list(findings(data, TermRules(clean=False))) == ["label-leak"]


def test_duplicates_conflicts_and_overlap():
    data = topic_frame(90).assign(split="train")
    copies = data[:3].assign(text=data.text[:3], split=["train", "train", "test"])
    copies.loc[0, "label"] = next(label for label in data.label if label != data.label[0])
    found = findings(pd.concat([data, copies]))
    assert found["duplicates"].counts == {
        "documents": 6,
        "sets": 3,
        "copies": 3,
        "sets_across_split": 1,
    }
    assert found["conflicting-labels"].counts == {"documents": 2, "sets": 1}
    assert data.text[0][:20] in found["conflicting-labels"].examples[0]
    assert not any(data.text[0][:7] in finding.message.lower() for finding in found.values())


def test_the_same_text_in_two_groups_is_no_duplicate():
    data = topic_frame(90)
    assert not findings(pd.concat([data.assign(site="a"), data.assign(site="b")]), by="site")


def test_a_class_of_3_among_200_is_listed():
    data = topic_frame(200)
    data.loc[:2, "label"] = "rare"
    assert findings(data)["small-classes"].examples == ["rare: 3"]
    retweets = [data[:3].assign(text=f"RT @user{k} " + data["text"][:3]) for k in range(3)]
    assert findings(pd.concat([data, *retweets]))["small-classes"].examples == ["rare: 3"]


def test_empty_emoji_and_one_letter_texts_are_counted():
    texts = ["", "  ", "🙂", "a", "?!"]
    assert len(read_corpus((texts, list("ababa"))).corpus) == 3
    assert findings((texts, list("ababa")))["empty-documents"].counts == {
        "documents": 1,
        "skipped": 2,
    }
    assert findings((["?", "!"], ["a", "b"]))["empty-documents"].counts["documents"] == 2


def test_words_of_other_scripts_reach_the_counts():
    def vocabulary(text):
        return count_terms(read_corpus(([text], ["a"])).corpus).vocabulary

    assert sorted(vocabulary("यह किताब अच्छी है")) == sorted(["यह", "किताब", "अच्छी", "है"])
    assert len(vocabulary("这部电影非常好看")) > 3


@pytest.mark.parametrize(
    "labels", [["a", "b", "a/b"], ["card_fee", "card fee", "other"], ["1", "2"] * 20 + ["unsure"]]
)
def test_odd_labels(labels):
    assert "odd-labels" in findings((list(topic_frame(len(labels)).text), labels))


def test_garbled_text():
    assert "garbled-text" in findings((["café".encode().decode("cp1252"), "São"], ["a", "b"]))
    assert "garbled-text" not in findings((["café", "SÃO"], ["a", "b"]))


def test_texts_that_differ_in_punctuation_are_not_said_to_be_beyond_every_classifier():
    found = findings(
        (["You agree.", "You agree?", "<e1>Tom</e1> ran", "Tom <e1>ran</e1>"], list("abab"))
    )
    assert "conflicting-labels" not in found
    assert found["same-words"].counts == {"documents": 4, "sets": 2}


def test_near_copies_are_reported_apart_from_copies():
    data = topic_frame(90).assign(split="train")
    retweets = data[:4].assign(text="RT @someone: " + data.text[:4], split=["train", "test"] * 2)
    found = findings(pd.concat([data, retweets, data[10:12]]))
    counts = {"documents": 8, "sets": 4, "copies": 4, "sets_across_split": 2}
    assert found["near-copies"].counts == counts and found["duplicates"].counts["copies"] == 2


def test_a_mistyped_label_is_named_once_with_its_meaning():
    data = rewritten(lambda text, _: text)
    data.loc[data.index[data.label == "wheat"][:2], "label"] = ["whaet", "weat"]
    found = findings(data)
    assert list(found) == ["mistyped-labels"]
    assert found["mistyped-labels"].examples[1].startswith("'whaet' for 'wheat' in 1 document")


WAYS_TO_MENTION = (
    *("{name}: {a} {b}", "{name} - {a} {b}", "{name} {a} {b}", "{name} {a} {b}?"),
    *("{a} {b} in {name}", "{a} {b} with {name}?", "{a} {name} {b}", "{a} {b} ({name})"),
)


def question_titles(seed, share=1.0):
    """People's titles, which name their product. Each seed has its own habits."""
    rng = random.Random(seed)
    habits = [0.3 + rng.random() for _ in WAYS_TO_MENTION]

    def title(text, label):
        name = rng.choice([label, label.title()]) if seed % 2 else label
        way = rng.choices(WAYS_TO_MENTION, habits)[0] if rng.random() < share else "{a} {b}"
        return way.format(name=name, a=" ".join(text.split()[:4]), b=" ".join(text.split()[4:8]))

    return rewritten(title)


@pytest.mark.parametrize("share", [0.8, 1.0])
@pytest.mark.parametrize("seed", range(6))
def test_titles_that_mention_their_product_are_no_leak(seed, share):
    assert "label-leak" not in findings(question_titles(seed, share))


@pytest.mark.parametrize("tagged", ["[{1}] {0}", "{0} {1}", "{1}: {0}", "{0} | {1} | posted today"])
def test_a_tag_that_was_added_to_such_titles_is_a_leak(tagged):
    data = question_titles(1)
    data["text"] = [tagged.format(*row) for row in zip(data.text, data.label, strict=True)]
    assert "label-leak" in findings(data)
