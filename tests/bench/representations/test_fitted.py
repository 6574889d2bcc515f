"""Representations that are fitted on some texts, and applied to others."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.synthetic import topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import STANDARD
from textgauge.bench.representations.principal_axes import PrincipalAxes
from textgauge.bench.representations.terms import count_terms
from textgauge.bench.representations.words import WordWeights


def counts_of(texts):
    return count_terms(Corpus([()] * len(texts), texts)), np.arange(len(texts))


def test_new_texts_get_scikit_learns_tf_idf():
    texts = list(topic_frame(90)["text"])
    old, new = texts[:80], [*texts[80:], "nothing known", ""]
    peer = TfidfVectorizer(min_df=2, sublinear_tf=True, token_pattern=r"\w+").fit(old)
    found = WordWeights.fit(*counts_of(old), STANDARD).transform(*counts_of(new))
    assert found.nnz and found.toarray() == pytest.approx(peer.transform(new).toarray(), abs=1e-6)


@pytest.mark.parametrize("documents", [10, 100])
def test_new_vectors_keep_their_products_with_the_fitted_ones(documents):
    vectors = np.random.default_rng(0).normal(1, size=(documents + 5, 30))
    axes = PrincipalAxes.fit(vectors[:documents])
    old, new = axes.transform(vectors[:documents]), axes.transform(vectors[documents:])
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred = unit - unit[:documents].mean(axis=0)
    centred /= np.sqrt(np.square(centred[:documents]).sum() / documents)
    assert new @ old.T == pytest.approx(centred[documents:] @ centred[:documents].T, abs=1e-4)
