"""Real sentence-transformers models, which must give the library's own vectors."""

import numpy as np
import pandas as pd
import pytest

import textgauge
from tests.bench.representations.embeddings.made_up import (
    READING,
    TEXTS,
    embed,
    save_settings,
)
from tests.conftest import HUB, need, use_hub
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings import model_files
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.representations.embeddings.hub import HubModel, ModelUnavailableError

pytestmark = pytest.mark.slow

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
THINGS = {
    "animal": "dog cat horse cow sheep goat lion tiger bear wolf fox deer rabbit mouse monkey "
    "zebra camel pig donkey elephant",
    "vehicle": "car bus truck train tram taxi van bicycle motorcycle tractor ferry yacht jeep "
    "ambulance helicopter airplane scooter limousine lorry boat",
}
HARD_TEXTS = [*TEXTS, "Wo bleibt mein Paket?", "包裹在哪里？", "a long text " * 400]


@pytest.fixture
def load(monkeypatch):
    """Loads a model as a user of the library would. It is downloaded once."""
    need(model_files.has_library(), "needs the extra `models`")
    use_hub(monkeypatch, *HUB)

    def load(name, revision=None):
        from sentence_transformers import SentenceTransformer

        try:
            files = model_files.hub_files(HubModel(name, print, revision))
        except ModelUnavailableError as error:
            need(False, str(error))
        return SentenceTransformer(str(files.folder))

    return load


def assert_same_vectors(choice, model):
    expected = model.encode(HARD_TEXTS, normalize_embeddings=True)
    np.testing.assert_allclose(embed(choice, HARD_TEXTS), expected, atol=3e-4)  # of float16


def test_a_model_by_name_gives_the_librarys_vectors_offline_too(load, monkeypatch):
    assert_same_vectors(SMALL, model := load(SMALL))
    use_hub(monkeypatch, HUB[0], offline=True)
    assert_same_vectors(SMALL, model)


def test_the_multilingual_model_gives_the_librarys_vectors_and_knows_a_translation(load):
    model = load(model_files.MULTILINGUAL_MODEL, model_files.MULTILINGUAL_REVISION)
    assert_same_vectors("multilingual", model)
    assert choose_embedder("multilingual", READING).name == model_files.MULTILINGUAL_NAME
    texts = ["Wo bleibt mein Paket?", "我的包裹在哪里？", "Tomaten mögen Sonne.", "\ud83d"]
    german, chinese, other, _ = embed("multilingual", texts)
    assert german @ chinese > 0.7 > 0.3 > german @ other


def test_a_folders_dense_layer_and_prompt_are_honoured_and_name_it(load, tmp_path):
    from sentence_transformers.models import Dense

    model, folder, names = load(SMALL), str(tmp_path / "mine"), set()
    model.append(Dense(384, 48))
    model.prompts, model.default_prompt_name = {"task": "Classify: "}, "task"
    for _ in range(2):
        model[-1].linear.reset_parameters()
        model.save(folder, create_model_card=False)
        assert_same_vectors(folder, model)
        names.add(choose_embedder(folder, READING).name)
    assert len(names) == 2


def test_a_models_own_code_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setattr(model_files, "has_library", lambda: True)
    save_settings(tmp_path, "modules.json", [{"type": "own.Layer", "path": ""}])
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(TextgaugeError, match="code of its own"):
        embed(str(tmp_path))


def test_a_sentence_transformer_scores_a_corpus_and_again_with_shorter_texts(load):
    """No two documents share a telling word, so words alone can only guess."""
    documents = [(f"I saw one {word}", kind) for kind in THINGS for word in THINGS[kind].split()]
    model, rows, scored = load(SMALL), pd.DataFrame(documents, columns=["text", "label"]), []
    for model.max_seq_length in (64, 3):
        textgauge.score(rows, name="a", methods="task", embeddings=model, progress=False)
        scored.append(textgauge.results().task("a").set_index("model"))
    whole, cut = (frame.loc["words+embeddings"] for frame in scored)
    assert whole["embedding"] != cut["embedding"]
    assert whole["f1_all"] > 0.9 > 0.7 > max(cut["f1_all"], scored[0].loc["words", "f1_all"])
