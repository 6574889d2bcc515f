from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tests.synthetic import topic_frame
from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.representations import near_copies
from textgauge.bench.representations.terms import count_terms

TEXTS = list(topic_frame(200, length=15).text)


def corpus_of(texts, **roles):
    return Corpus([("a",)] * len(texts), list(texts), **roles)


def keys_of(texts, **roles):
    return near_copies.copy_groups(corpus_of(texts, **roles))


def with_near_copies(texts):
    retweets = [f"RT @user{k}: {text} https://t.co/x{k}" for k, text in enumerate(texts)]
    return [*texts, *retweets, *(text.split(" ", 1)[1] for text in texts)]


def test_a_retweet_and_a_copy_less_one_word_share_the_key_of_their_original():
    original, retweet, shorter = keys_of(with_near_copies(TEXTS)).reshape(3, -1)
    assert len(set(original)) == len(TEXTS)
    assert (original == retweet).all() and (original == shorter).all()


def test_short_texts_are_near_copies_only_where_many_longer_ones_are():
    short = ["splendid news", "splendid", "RT @someone: splendid news"]
    assert len(set(keys_of([*short, *TEXTS])[:3])) == 3
    assert len(set(keys_of([*short, *with_near_copies(TEXTS)])[:3])) == 1


def test_the_groups_are_those_of_comparing_all_pairs():
    corpus = corpus_of([*with_near_copies(TEXTS[:40]), *TEXTS[40:]])
    vectors, _, _ = near_copies._unit_vectors(count_terms(corpus).matrix)
    pairs = np.array(list(combinations(range(len(corpus)), 2))).T
    leaders = near_copies._leaders(vectors, pairs, near_copies._STRICT)
    keys = near_copies.copy_groups(corpus)
    assert len(set(zip(leaders, keys, strict=True))) == len(set(leaders)) == len(set(keys)) == 200


@pytest.mark.parametrize("seed", range(3))
def test_connected_texts_are_scipys(seed):
    pairs = np.random.default_rng(seed).integers(300, size=(2, 200))
    graph = sparse.coo_array((np.ones(200), tuple(pairs)), (300, 300))
    component = connected_components(graph, directed=False)[1]
    expected = np.unique(component, return_index=True)[1][component]
    assert (near_copies._connected(300, pairs) == expected).all()


def test_keys_stay_when_rows_are_reordered_or_others_are_deleted():
    texts = [*with_near_copies(TEXTS[:50]), *TEXTS[50:]]
    keys = keys_of(texts)
    assert (keys_of(texts[::-1])[::-1] == keys).all()
    assert (keys_of(texts[:-60]) == keys[:-60]).all()
    assert (keys[150:] == count_terms(corpus_of(texts)).fingerprints[150:]).all()


@pytest.mark.parametrize("others", [0, 8000])
def test_a_chain_of_small_steps_does_not_become_one_group(others):
    words = [f"w{k}" for k in range(320)]
    windows = [" ".join(words[k : k + 20]) for k in range(300)]
    keys = keys_of([*windows, *(f"other{k}" for k in range(others))])[:300]
    assert np.unique(keys, return_counts=True)[1].max() <= 40  # at most two lengths of a text apart


def test_a_common_footer_or_template_makes_no_near_copies():
    footer = " ".join(f"legal{k}" for k in range(300))
    assert len(set(keys_of([f"{text} {footer}" for text in TEXTS]))) == len(TEXTS)
    assert len(set(keys_of([f"{TEXTS[k % 4]} {k}" for k in range(200)]))) == 200


def test_near_copies_in_another_group_do_not_count():
    texts = with_near_copies(TEXTS)[:400]
    assert len(set(keys_of(texts, groups=["a"] * 200 + ["b"] * 200))) == 400


@pytest.mark.parametrize("texts", [["?"], ["?", "!"], ["one", "two"], ["same words here"] * 3])
def test_corpora_with_nothing_to_compare(texts):
    assert (keys_of(texts) == count_terms(corpus_of(texts)).fingerprints).all()
