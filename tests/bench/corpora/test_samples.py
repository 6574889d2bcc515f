"""Real files, read with no options."""

import pytest

from textgauge.bench.audit import audit
from textgauge.bench.corpora.cleaning import clean_text
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus

# documents, rows skipped, classes (their number, or their sizes), multi-label
SAMPLES = {
    "sms_spam_latin1.csv": (2178, 0, {"ham": 1874, "spam": 304}, False),
    "sms_spam_noheader.tsv": (2297, 0, {"ham": 1979, "spam": 318}, False),
    "ag_news_noheader.csv": (789, 0, 4, False),
    "banking77.csv": (3080, 0, [40] * 77, False),
    "gnad10k_semicolon.csv": (67, 0, 9, False),
    "goemotions_multilabel.tsv": (2504, 0, 28, True),
    "thucnews_zh.txt": (3678, 0, 4, False),
    "cooking_fasttext.txt": (2202, 0, 588, True),
    "spacy_textcat.jsonl": (371, 0, {"OTHER": 244, "DOCUMENTATION": 127}, False),
    "label_studio_export.json": (20, 0, [10, 10], False),
    "doccano_export.jsonl": (3, 0, 2, False),
    "doccano_import.xlsx": (1, 2, 1, False),
    "reuters_acq_svmlight.dat": (200, 0, [100, 100], False),
    "reuters_corn_string.arff": (224, 0, {"0": 219, "1": 5}, False),
    "reut2-000.sgm": (108, 59, 32, True),
    "folders_bbcsport.zip": (100, 0, [20] * 5, False),
    "folders_20news.zip": (90, 0, [30] * 3, False),
    "folders_webkb.tar.gz": (60, 0, [15] * 4, False),
}
# rows and classes
CORPORA = {
    "20newsgroups.parquet": (19997, 20),
    "ag_news_test.parquet": (7600, 4),
    "banking77.parquet": (13083, 77),
    "bbc_news.parquet": (2225, 5),
    "brown.parquet": (500, 15),
    "enron_williams_part.parquet": (997, 18),
    "gnad10k_test_de.parquet": (1028, 9),
    "goemotions.parquet": (54263, 28),
    "movie_reviews.parquet": (2000, 2),
    "ohsumed_single.parquet": (7400, 23),
    "rcv1_subsets.svmlight.xz": (27613, 101),
    "reuters10.parquet": (9400, 10),
    "reuters_modapte.parquet": (10788, 90),
    "sentence_polarity.parquet": (10662, 2),
    "sms_spam.parquet": (5574, 2),
    "tdt2.svmlight.xz": (9394, 30),
    "techtc100.parquet": (14922, 200),
    "thucnews_titles_zh.parquet": (20000, 10),
    "trec_questions.parquet": (5952, 6),
    "tweeteval_emotion.parquet": (5052, 4),
    "webkb.parquet": (4199, 4),
}


def kinds(reading):
    return {finding.kind for finding in audit(reading)}


@pytest.mark.parametrize("name", SAMPLES)
def test_sample(shared, name):
    reading = read_corpus(shared / "samples" / name)
    summary = reading.summary()
    classes = summary["classes"]
    forms = {dict: classes, list: list(classes.values()), int: len(classes)}
    found = forms[type(SAMPLES[name][2])]
    left_out = summary["skipped"] + summary["unlabelled"]
    assert (summary["documents"], left_out, found, summary["multi_label"]) == SAMPLES[name]
    assert "label-leak" not in kinds(reading)


@pytest.mark.slow
@pytest.mark.parametrize("name", CORPORA)
def test_corpus(shared, name):
    by = "problem" if name.startswith("techtc") else None
    reading = read_corpus(shared / "corpora" / name, ReadOptions(by=by))
    summary = reading.summary()
    assert (summary["documents"] + summary["skipped"], len(summary["classes"])) == CORPORA[name]
    assert summary["skipped"] == (17 if by else 0)  # pages of which no word is left
    assert not any(label.isdigit() for label in summary["classes"])
    assert "label-leak" not in kinds(reading)


def test_fine_labels_can_be_chosen(shared):
    options = ReadOptions(label_column="fine_label")
    reading = read_corpus(shared / "corpora/trec_questions.parquet", options)
    assert len(reading.corpus.classes) == 50
    assert "label-leak" not in kinds(reading)


def test_texts_that_spill_into_unnamed_columns_are_whole(shared):
    path = shared / "samples/sms_spam_latin1.csv"
    letters = sum(byte < 128 and chr(byte).isalpha() for byte in path.read_bytes())
    corpus = read_corpus(path).corpus
    kept = "vv" + "".join(corpus.texts) + "".join(label for (label,) in corpus.labels)
    assert sum(char.isascii() and char.isalpha() for char in kept) == letters


def test_title_and_body_both_count(shared):
    reading = read_corpus(shared / "samples/ag_news_noheader.csv")
    assert reading.text_columns == ["column 2", "column 3"]


def test_news_headers_are_left_out_and_the_audit_says_so(shared):
    reading = read_corpus(shared / "samples/folders_20news.zip")
    assert not any("Newsgroups:" in clean_text(text) for text in reading.corpus.texts)
    assert "label-leak-removed" in kinds(reading)


def test_web_pages_lose_their_headers_and_tags(shared):
    for text in read_corpus(shared / "samples/folders_webkb.tar.gz").corpus.texts:
        assert not any(s in clean_text(text).lower() for s in ("content-length", "</a>", "<title"))


def test_classes_that_are_each_named_by_an_honest_keyword_are_no_leak(shared):
    corpus = read_corpus(shared / "corpora/reuters_modapte.parquet").corpus
    goods = {("coffee",), ("sugar",), ("gold",), ("cocoa",)}
    rows = [row for row in zip(corpus.texts, corpus.labels, strict=True) if row[1] in goods]
    assert "label-leak" not in kinds(read_corpus(tuple(zip(*rows, strict=True))))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bbc_news", "goemotions", "thucnews_titles_zh", "banking77"])
def test_a_name_pasted_into_a_real_corpus_is_a_leak(shared, name):
    corpus = read_corpus(shared / f"corpora/{name}.parquet").corpus
    texts, labels = corpus.texts[::4], corpus.labels[::4]
    pasted = [" ".join([text, *own]) for text, own in zip(texts, labels, strict=True)]
    assert "label-leak" in kinds(read_corpus((pasted, labels)))
