"""The advice for texts in another language, followed to its end."""

import shlex

import pytest

import textgauge
from tests.registry.scoring.test_task_stages import Letters
from tests.synthetic import topic_frame
from textgauge.bench.representations.embeddings import embedders, model_files

pytestmark = pytest.mark.slow
ADVICE = "do not look English"


class Blind:
    def encode(self, texts):
        return [[1, len(text) % 2] for text in texts]


class Knowing:
    def __init__(self, rows):
        self._labels = dict(zip(rows["text"], rows["label"], strict=True))

    def encode(self, texts):
        return [[self._labels[text] == f"class{n}" for n in range(3)] for text in texts]


@pytest.fixture
def score(command, tmp_path, monkeypatch):
    """Scores made-up words, with this model in place of the English one."""

    def score(rows, model, *options):
        monkeypatch.setattr(embedders, "_load_default", lambda announce: model)
        rows.to_csv(path := tmp_path / "my texts.csv", index=False)
        ran = command("score", path, "--methods", "task", *options)
        assert ran.status == 0, ran.err
        return ran

    return score


def test_the_printed_command_scores_the_same_corpus_with_the_multilingual_model(
    score, command, monkeypatch
):
    monkeypatch.setattr(model_files, "has_library", lambda: False)
    ran = score(rows := topic_frame(120), Blind(), "--name", "mine")
    assert ADVICE in ran.err and "[models]" in ran.err
    assert ADVICE in score(rows, Blind(), "--name", "mine").err  # with nothing left to compute

    [line] = [line for line in ran.out.splitlines() if line.startswith("Next")]
    files = model_files.ModelFiles("multilingual@1", None, None)
    monkeypatch.setattr(model_files, "multilingual_files", lambda announce: files)
    monkeypatch.setattr(embedders, "LibraryModel", lambda files: Letters())
    again = command(*shlex.split(line.partition(" textgauge ")[2]))
    assert again.status == 0 and ADVICE not in again.err
    scores = textgauge.results().task().dropna(subset="embedding")
    assert scores[["corpus", "embedding"]].to_numpy().tolist() == [["mine", "multilingual@1"]]


def test_it_is_not_given_for_english(score):
    rows = topic_frame(120)
    assert ADVICE not in score(rows.assign(text="the " + rows["text"]), Blind()).err


def test_it_is_not_given_where_the_english_model_helps(score):
    rows = topic_frame(120, signal=0.03)
    assert ADVICE not in score(rows, Knowing(rows)).err
