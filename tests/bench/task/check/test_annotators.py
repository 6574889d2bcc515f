import numpy as np
import pandas as pd
import pytest

from tests.checking import check_of
from tests.synthetic import topic_frame
from textgauge.bench.corpora.tables.votes import Vote
from textgauge.bench.task.check.annotators import find_dissenter, krippendorff_alpha


def voted(slips, documents=200, seed=0):
    """Each annotator gives a random label with their own chance."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(3, size=(documents, 1))
    given = np.where(
        rng.random((documents, len(slips))) < slips,
        rng.integers(3, size=(documents, len(slips))),
        truth,
    )
    return [[Vote(f"coder{k}", (str(label),)) for k, label in enumerate(row)] for row in given]


def test_alpha_equals_its_definition_by_pairs_of_votes():
    documents = [votes[: 1 + k % 4] for k, votes in enumerate(voted([0.3] * 4, 40))]
    units = [[vote.labels for vote in votes] for votes in documents if len(votes) > 1]
    every = [label for unit in units for label in unit]
    observed = sum(a != b for a in every for b in every)
    within = sum((a != b) / (len(unit) - 1) for unit in units for a in unit for b in unit)
    assert krippendorff_alpha(documents) == pytest.approx(1 - within * (len(every) - 1) / observed)
    assert krippendorff_alpha(voted([0, 0])) == 1
    assert krippendorff_alpha([]) is None


def test_only_an_annotator_who_stands_apart_is_named():
    assert find_dissenter(voted([0.1, 0.1, 0.6, 0.1])).annotator == "coder2"
    assert not any(find_dissenter(voted([0.4] * 5, 40, seed)) for seed in range(5))
    assert find_dissenter(voted([0, 0.9])) is None  # of two, either may be right


def test_tied_documents_are_listed_first_with_their_votes():
    frame = topic_frame(90, signal=0.4).assign(id=range(90))
    second = frame.assign(annotator="bob", label=frame["label"].mask(frame.index == 3, "other"))
    check = check_of(pd.concat([frame.assign(annotator="ann"), second]))
    first, votes = check["documents"][0], f"{frame['label'][3]}: 1; other: 1"
    assert (first["id"], first["reason"], first["votes"]) == ("3", "tie", votes)
    assert (check["ties"], check["checked"]) == (1, 89) and 0.95 < check["agreement"] < 1
