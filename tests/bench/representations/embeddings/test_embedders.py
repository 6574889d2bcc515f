"""The choices that name no model: given vectors, and objects with `encode`."""

import numpy as np
import pytest

from tests.bench.representations.embeddings.made_up import READING
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings.embedders import choose_embedder


class Counter:
    """Counts some letters in the first words of a text."""

    def __init__(self, letters="aeiou", words=256, refuses_more=False):
        self._letters, self._words, self._refuses_more = letters, words, refuses_more

    def encode(self, texts):
        if self._refuses_more and max(len(text.split()) for text in texts) > self._words:
            raise ValueError("too long")
        starts = [" ".join(text.split()[: self._words]) for text in texts]
        return [[1, *map(start.count, self._letters)] for start in starts]


def name_of(model):
    return choose_embedder(model, READING).name


def test_an_object_that_gives_other_vectors_has_another_name():
    with_setting = [Counter(words=10_000), Counter(words=10_000)]
    with_setting[0].max_seq_length, with_setting[1].max_seq_length = 4096, 8192
    models = [
        *(Counter(words=words) for words in (16, 128, 255, 256, 512)),
        Counter(refuses_more=True),
        *with_setting,
        Counter(["card"]),  # these two know no word but those of the corpus
        Counter(["Tomatoes"]),
    ]
    assert len(set(map(name_of, models))) == len(models)
    assert name_of(Counter()) == name_of(Counter())


def test_english_is_the_default_model():
    assert name_of("english") == name_of("default") == "all-MiniLM-L6-v2@751bff3"


def test_given_vectors_follow_the_files_rows_past_skipped_ones(tmp_path):
    np.save(path := tmp_path / "vectors.npy", 3 * np.eye(5))
    for choice in (str(path), np.eye(5), np.eye(5).tolist()):
        assert choose_embedder(choice, READING).vectors.argmax(axis=1).tolist() == [0, 2, 3, 4]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (np.eye(4), r"shape \(4, 4\), but there are 5 rows"),
        (np.ones(5), "shape"),
        (np.diag([1, 1, np.nan, 1, 1]), "Vector 3 holds NaN"),
        (["a"] * 5, "not an array of numbers"),
        ("missing.npy", "No such file"),
        ("minilm", "no folder 'minilm'"),
        (".", "not an ONNX model"),
        ("someone/model", "HF_HUB_OFFLINE"),
    ],
)
def test_a_bad_choice_names_its_cause(choice, cause):
    with pytest.raises(TextgaugeError, match=cause):
        choose_embedder(choice, READING)


def test_a_pickle_is_never_loaded(tmp_path):
    np.save(path := tmp_path / "objects.npy", np.array([{"a": 1}] * 5), allow_pickle=True)
    with pytest.raises(TextgaugeError, match="not an array of numbers"):
        choose_embedder(str(path), READING)
