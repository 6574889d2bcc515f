import re

from textgauge.bench.corpora.sample import SUBPACKAGES, sample_frame


def test_the_sample_has_enough_of_each_class_and_names_none():
    frame = sample_frame()
    counts = frame["label"].value_counts()
    assert set(counts.index) == set(SUBPACKAGES)
    assert counts.min() >= 50
    assert frame["text"].is_unique
    words = set(re.findall(r"[a-z]+", " ".join(frame["text"]).lower()))
    assert not words & {"scipy", *SUBPACKAGES}
    assert {"filter", "distribution", "spline"} <= words
