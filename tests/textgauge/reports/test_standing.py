"""A corpus's rank among the known corpora, and the neighbours that are named."""

import pandas as pd
import pytest

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.guesses import likely_language, likely_task_kind
from textgauge.registry.queries.frames import TEXT, with_ranks
from textgauge.reports.ranking.sentences import describe_neighbours, describe_place

KNOWN = [
    ("Spam", "reference", "English", "spam", 0.1),
    ("Tweets", "reference", "Hindi", "sentiment", 0.49),
    ("Bills", "reference", "English", "topic", 0.52),
    ("Reviews", "reference", "English", "sentiment", 0.54),
    ("News", "reference", "German", "topic", 0.8),
]
OWN = [(name, "own", None, None, at) for name, at in (("v1", 0.3), ("v2", 0.499), ("mine", 0.5))]


def board_of(rows):
    board = pd.DataFrame(rows, columns=["corpus", "origin", "language", "task_kind", "difficulty"])
    board = board.astype({"language": TEXT, "task_kind": TEXT}).sort_values("difficulty")
    ends = dict.fromkeys(["difficulty_low", "difficulty_high"], board["difficulty"])
    board = board.assign(title=board["corpus"], **ends)
    return with_ranks(board, "difficulty", board["difficulty"].notna())


def place(rows, corpus):
    return describe_place(board_of(rows), corpus, "difficulty", "difficulty")


def test_a_users_other_versions_do_not_count_in_a_rank():
    assert "ranks 3 of 6 corpora (itself and 5 known)," in place(KNOWN + OWN, "mine")
    assert place(KNOWN + OWN, "mine") == place(KNOWN + OWN[-1:], "mine")
    assert "ranks 3 of 5 corpora," in place(KNOWN + OWN, "Bills")
    assert "ranks 3 of 3 corpora," in place(OWN, "mine")


@pytest.mark.parametrize(
    ("details", "named"),
    [
        ({}, "as Tweets (Hindi, sentiment) and Bills (English, topic)."),
        ({"language": "english"}, "as Bills (English, topic) and Reviews (English, sentiment)."),
        ({"likely_language": "English", "likely_task_kind": "sentiment"}, "as Reviews (English, "),
        ({"language": "German", "likely_language": "English"}, "nearest is News (German, topic),"),
    ],
)
def test_neighbours_share_the_language_or_the_kind_of_task(details, named):
    facts = {"corpus": "mine", "details": details}
    assert named in describe_neighbours(board_of(KNOWN + OWN), facts)


@pytest.mark.parametrize(
    ("labels", "kind"),
    [
        (["Positive", "neutral", "very_negative"], "sentiment"),
        (["not_hate", "hate"], "abuse"),
        (["billing", "delivery", "tech support", "other"], None),
    ],
)
def test_the_kind_of_task_is_guessed_from_the_names_of_the_classes(labels, kind):
    assert likely_task_kind(Corpus([(label,) for label in labels])) == kind


def test_the_language_is_guessed_from_the_texts():
    texts = ["Die Lieferung kam zu spät, und niemand hat auf meine Nachricht geantwortet."] * 3
    assert likely_language(Corpus([("a",)] * 3, texts)) == "German"
    assert likely_language(Corpus([("a",)])) is None
