import re
from itertools import combinations

import pandas as pd
import pytest

from tests.synthetic import topic_frame
from textgauge.bench.corpora.catalog.entries import DOMAINS, TASK_KINDS, catalog, recognise
from textgauge.bench.corpora.catalog.recipes import RECIPES
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus


@pytest.mark.parametrize("entry", catalog().values(), ids=catalog())
def test_an_entry_credits_its_makers_and_can_be_followed(entry):
    assert all(entry.details[key] for key in ("title", "makers", "terms", "source", "preparation"))
    assert re.findall(r"(?m)^@\w+\{(\w+),", entry.bibtex) == entry.cite
    assert entry.domain in DOMAINS and entry.details["task_kind"] in TASK_KINDS
    assert entry.bibtex.isascii()
    assert entry.bibtex.count("{") == entry.bibtex.count("}")
    assert entry.recipe in RECIPES or not entry.downloads
    for sha256 in entry.downloads.values():
        assert re.fullmatch("[0-9a-f]{64}", sha256) or (not sha256 and entry.size)


def test_every_local_corpus_has_an_entry(shared):
    files = {
        path.name.split(".")[0] for path in [*shared.glob("corpora/*.*"), *shared.glob("fresh/*.*")]
    }
    assert files - {"SOURCES"} <= set(catalog())


def test_only_private_mail_and_abuse_keep_their_words_unpublished():
    private = [name for name, entry in catalog().items() if not entry.details["publish_words"]]
    assert private == [
        "enron_williams_part",
        "tweeteval_hate",
        "enron_spam1",
        "germeval2018_de",
        "hatebr_pt",
    ]


def test_english_embeddings_apply_to_english_prose_only():
    names = ("sst2", "techtc100", "tdt2", "astd_ar")
    assert [name for name in names if catalog()[name].details["english_prose"]] == ["sst2"]


def test_entries_made_from_one_file_are_one_family():
    assert all(entry.family == catalog()[entry.file].family for entry in catalog().values())


@pytest.mark.slow
def test_corpora_with_texts_in_common_are_one_family(shared):
    starts = {}
    for path in (shared / "corpora").glob("*.parquet"):
        texts = pd.read_parquet(path, columns=["text"])["text"].str[:120].str.lower()
        letters = texts.str.replace("[^a-z]", "", regex=True).str[:60]
        starts[path.stem] = set(letters[letters.str.len() > 20])
    related = [
        (one, other)
        for one, other in combinations(sorted(starts), 2)
        if len(starts[one] & starts[other]) > 1 + min(len(starts[one]), len(starts[other])) / 100
    ]
    assert ("sentence_polarity", "sst2") in related
    assert [pair for pair in related if len({catalog()[name].family for name in pair}) > 1] == []


def test_a_copy_given_by_path_is_known_by_its_name_size_and_roles(shared, tmp_path):
    trec = shared / "corpora" / "trec_questions.parquet"
    assert recognise(read_corpus(trec)).name == "trec_questions"
    fine = read_corpus(trec, ReadOptions(label_column="fine_label"))
    assert recognise(fine).name == "trec_questions_fine"
    topic_frame().to_csv(tmp_path / "trec_questions.csv", index=False)
    assert recognise(read_corpus(tmp_path / "trec_questions.csv")) is None
