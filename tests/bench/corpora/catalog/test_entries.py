import re

import pytest

from tests.synthetic import topic_frame
from textgauge.bench.corpora.catalog.entries import catalog, recognise
from textgauge.bench.corpora.catalog.recipes import RECIPES
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus


@pytest.mark.parametrize("entry", catalog().values(), ids=catalog())
def test_an_entry_credits_its_makers_and_can_be_followed(entry):
    assert all(entry.details[key] for key in ("title", "makers", "terms", "source", "preparation"))
    assert re.findall(r"(?m)^@\w+\{(\w+),", entry.bibtex) == entry.cite
    assert entry.bibtex.isascii()
    assert entry.bibtex.count("{") == entry.bibtex.count("}")
    assert entry.recipe in RECIPES or not entry.downloads
    for sha256 in entry.downloads.values():
        assert re.fullmatch("[0-9a-f]{64}", sha256) or (not sha256 and entry.size)


def test_every_local_corpus_has_an_entry(shared):
    files = {path.name.split(".")[0] for path in (shared / "corpora").iterdir()} - {"SOURCES"}
    assert files <= set(catalog())


def test_only_private_mail_keeps_its_words_to_itself():
    private = [name for name, entry in catalog().items() if not entry.details["publish_words"]]
    assert private == ["enron_williams_part"]


def test_a_copy_given_by_path_is_known_by_its_name_size_and_roles(shared, tmp_path):
    trec = shared / "corpora" / "trec_questions.parquet"
    assert recognise(read_corpus(trec)).name == "trec_questions"
    fine = read_corpus(trec, ReadOptions(label_column="fine_label"))
    assert recognise(fine).name == "trec_questions_fine"
    topic_frame().to_csv(tmp_path / "trec_questions.csv", index=False)
    assert recognise(read_corpus(tmp_path / "trec_questions.csv")) is None
