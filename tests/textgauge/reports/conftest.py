import pytest

from tests.kept import copy_of
from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results


@pytest.fixture(scope="package")
def results(scored):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(scored)


def _with_predictions(registry):
    frame = topic_frame(150, 3, signal=0.3)
    frame["guess"] = frame["label"].where(frame.index % 4 > 0, "class0")
    reading = read_corpus(frame, ReadOptions(predictions=("guess",)))
    score_with(registry, reading, name="guessed", methods="task")


@pytest.fixture
def whole_task_for(whole, home, monkeypatch):
    """Results in which the export of a given name has something to show."""

    def whole_task_for(name):
        if name == "predictions":
            return Results(copy_of(_with_predictions, home))
        if name.startswith("learner") or name == "fine-tuning":
            monkeypatch.delenv("TEXTGAUGE_REFERENCE")  # the shipped results have a learner
            return Results(Registry())
        return whole

    return whole_task_for
