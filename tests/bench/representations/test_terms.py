from collections import Counter

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.bench.per_class.trials import dataset_of
from tests.synthetic import topic_corpus
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import PROTOCOLS, TermRules, derive_protocol
from textgauge.bench.representations import terms
from textgauge.bench.representations.tokens import tokenizer


def tokenize(text, rules=TermRules()):
    return tokenizer(rules)(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't_stop: 3D Straße!", "don t stop 3d strasse"),
        ("यह किताब अच्छी है", "यह किताब अच्छी है"),
        ("好看电影", "好 看 电 影 好看 看电 电影"),
        ("iPhone手机", "iphone 手 机 手机"),
        ("cafe\u0301 CAFÉ", "café café"),
        ("❤️👍🏽🇩🇪🇫🇷 ok", "❤ 👍🏽 🇩🇪 🇫🇷 ok"),
        ("... —", ""),
    ],
)
def test_standard_tokens(text, expected):
    assert tokenize(text) == expected.split()


def test_the_papers_tokens():
    text = "The U.S. exports, rising 3.5% (wheat-based)"
    assert tokenize(text, PROTOCOLS["madani"].terms) == ["export", "rise", "wheat", "base"]
    assert tokenize(text, PROTOCOLS["bednar"].terms) == [
        *("the", "u.s", "exports", "rising", "wheat-based")
    ]


def test_options_stop_then_stem_then_join():
    rules = derive_protocol(ngrams=2, stem="German", stop_words=["Die"]).terms
    assert tokenize("Die Katzen laufen", rules) == ["katz", "lauf", "katz lauf"]


@pytest.mark.parametrize(
    "rules",
    [TermRules(), TermRules(ngrams=3), PROTOCOLS["madani"].terms, PROTOCOLS["bednar"].terms],
)
def test_counts_are_those_of_tokenizing_each_text(rules, monkeypatch):
    monkeypatch.setattr(terms, "_BATCH_BYTES", 300)
    rng = np.random.default_rng(0)
    pieces = [*"aAbZ9 .,'-\n\t\x00\u00a0\u2028éİßΣ好看ไทย😀\u0301", "the", "Running", "  "]
    texts = ["".join(rng.choice(np.array(pieces, object), rng.integers(25))) for _ in range(300)]
    counts = terms.count_terms(Corpus([("a",)] * 300, texts), rules)
    assert list(counts.vocabulary) == sorted(counts.vocabulary)
    bags = [Counter(tokenize(text, rules)) for text in texts]
    for bag, row in zip(bags, counts.matrix.toarray(), strict=True):
        assert {counts.vocabulary[term]: row[term] for term in np.flatnonzero(row)} == bag
    kinds = [frozenset(bag.items()) for bag in bags]
    pairs = set(zip(kinds, counts.fingerprints, strict=True))
    assert len(pairs) == len(set(kinds)) == len(set(counts.fingerprints))


@pytest.mark.parametrize("name", PROTOCOLS)
def test_weights_agree_with_scikit_learn(name):
    protocol, corpus = PROTOCOLS[name], topic_corpus(5000, length=8)
    vectorizer = TfidfVectorizer(
        analyzer=lambda text: tokenize(text, protocol.terms),
        min_df=protocol.min_documents,
        sublinear_tf=True,
        use_idf=protocol.idf,
    )
    expected, dataset = vectorizer.fit_transform(corpus.texts), dataset_of(corpus, protocol)
    assert dataset.vocabulary == list(vectorizer.get_feature_names_out())
    probe = np.random.default_rng(0).random(expected.shape[1])
    assert np.sort(dataset.x.to_scipy() @ probe) == pytest.approx(np.sort(expected @ probe))


def test_real_weights_are_only_scaled_to_unit_length():
    matrix = sparse.csr_array([[0.3, -0.4], [1.5, -2.0]])
    dataset = dataset_of(Corpus([("a",), ("b",)], matrix=matrix))
    assert dataset.x.to_scipy().toarray() == pytest.approx(np.array([[0.6, -0.8]] * 2))
