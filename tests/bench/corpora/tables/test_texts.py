"""Texts that stand in several columns: pairs, titles, and prose that only comes with a text."""

import numpy as np
import pytest

from tests.bench.corpora.saving import ROWS, delimited, frame, pairs, read
from textgauge.bench.corpora.corpus import PAIR_BREAK
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.representations.terms import count_terms

FIRST = [text for text, _ in ROWS]
SECOND = [f"so nobody minded number {k} very much" for k in range(100, 130)]


def with_columns(**columns):
    return frame()[["label"]].assign(**columns)


@pytest.mark.parametrize(
    "names",
    [
        *(("sentence1", "sentence2"), ("premise", "hypothesis"), ("question", "sentence")),
        *(("text", "text_pair"), ("text_a", "text_b"), ("text", "other"), ("foo", "bar")),
    ],
)
def test_both_halves_are_read_whatever_they_are_called(names):
    data = with_columns(**dict(zip(names, (FIRST, SECOND), strict=True)))
    reading = read_corpus(data)
    assert reading.text_columns == list(names)
    assert reading.corpus.texts[0] == FIRST[0] + PAIR_BREAK + SECOND[0]
    assert "only coarsely" in reading.notes[0]
    assert read_corpus(data, ReadOptions(names)).corpus.texts == reading.corpus.texts
    assert pairs(read_corpus(data, ReadOptions(names[:1]))) == sorted(ROWS)


def test_a_pair_without_a_header_or_with_a_repeated_half(tmp_path):
    rows = [(FIRST[k // 3], SECOND[k], ROWS[k][1]) for k in range(30)]
    for header in (None, ("premise", "hypothesis", "label")):
        assert read(tmp_path, delimited(rows, header)).corpus.holds_pairs


def test_each_half_has_words_of_its_own():
    data = with_columns(s1=FIRST, s2=SECOND)
    data.loc[:1, ["s1", "s2"]] = [
        ["cat bites", "dog bites bites"],
        ["dog bites bites", "cat bites"],
    ]
    terms = count_terms(read_corpus(data).corpus)
    row = terms.matrix[[0]].toarray()[0]
    assert {terms.vocabulary[k]: row[k] for k in np.flatnonzero(row)} == {
        "cat": 1,
        "bites": 1,
        "dog (second)": 1,
        "bites (second)": 2,
    }
    assert terms.fingerprints[0] != terms.fingerprints[1]
    assert list(terms.vocabulary) == sorted(terms.vocabulary)


@pytest.mark.parametrize(
    "other",
    [
        {"notes": SECOND},
        {"explanation": SECOND},
        {"text_de": SECOND},
        {"lowered": [text.lower() for text in FIRST]},
    ],
)
def test_a_remark_or_another_form_of_the_text_is_no_half(other):
    assert pairs(read_corpus(with_columns(text=FIRST, **other))) == sorted(ROWS)


def test_prose_that_is_left_out_is_named():
    data = with_columns(text=FIRST, blurb=SECOND, price=1, stock=2, weight=3)
    reading = read_corpus(data)
    assert (pairs(reading), "'blurb'" in reading.notes[0]) == (sorted(ROWS), True)


def test_a_title_is_not_read_twice():
    texts = [f"# {title}\n{body}" for title, body in zip(SECOND, FIRST, strict=True)]
    reading = read_corpus(with_columns(title=SECOND, text=texts, body=FIRST))
    assert (reading.text_columns, reading.corpus.texts) == (["text"], texts)
    partly = read_corpus(with_columns(title=SECOND, text=[FIRST[0], *texts[1:]]))
    assert partly.corpus.texts == [f"{SECOND[0]}\n{FIRST[0]}", *texts[1:]]
