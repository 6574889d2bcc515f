"""A registry of corpora large enough for a measured difficulty.

plain, subtle and noise rise in difficulty. subtle has embeddings, which help. pilot has the
whole task alone, and 60 documents. old has per-class results alone.
"""

import numpy as np
import pytest

from tests.filled import score_frame
from tests.kept import copy_of
from tests.synthetic import topic_frame
from textgauge.registry.queries import Results


def _fill(registry):
    methods = "check,committee-active,committee-ig"

    def corpus(signal, seed):
        return topic_frame(1150, 3, length=12, signal=signal, seed=seed)

    score_frame(registry, "plain", corpus(0.6, 1), methods=methods)
    subtle = corpus(0.3, 2)
    hints = np.eye(3)[subtle["label"].factorize()[0]] + np.random.default_rng(0).normal(
        0, 0.3, (1150, 3)
    )
    details = {"task_kind": "intent", "language": "English"}
    score_frame(registry, "subtle", subtle, methods=methods, embeddings=hints, details=details)
    score_frame(registry, "noise", corpus(0, 3), methods="task")
    score_frame(registry, "pilot", topic_frame(60, 3, signal=0, seed=4), methods="task")
    score_frame(registry, "old", topic_frame(150, 3, signal=0.4), methods="committee-active")


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    """No test may change it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(copy_of(_fill, tmp_path_factory.mktemp("whole")))
