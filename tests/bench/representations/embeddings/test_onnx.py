"""What the ONNX path runs, and what it must leave to sentence-transformers."""

import numpy as np
import pytest

from tests.bench.representations.embeddings.made_up import (
    READING,
    TEXTS,
    embed,
    modules,
    save_onnx,
    save_settings,
)
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings.embedders import choose_embedder
from textgauge.bench.representations.embeddings.model_files import POOLING

pytestmark = pytest.mark.usefixtures("without_library")


def name_of(folder):
    return choose_embedder(str(folder), READING).name


def test_the_real_model_knows_a_paraphrase_and_a_vector_depends_on_its_text_alone(embedding_model):
    vectors = embed("default", [*TEXTS, "word " * 50_000, "\ud83d"])
    similarity = vectors @ vectors[0]
    assert vectors.shape == (6, 384) and similarity[0] == pytest.approx(1, abs=2e-3)
    assert similarity[1] > 0.6 > 0.2 > similarity[2]
    assert (embed("default", TEXTS[1:2]) == vectors[1]).all()


def test_a_folders_pooling_is_honoured_and_names_it(tmp_path):
    folder = save_onnx(tmp_path / "mine")
    save_settings(folder, "modules.json", modules("Pooling", "Normalize"))
    [card, sun, mean], names = embed(str(folder), ["card", "sun", "card sun"]), set()
    for settings, expected in [
        ({"pooling_mode_mean_tokens": True, "pooling_mode_cls_token": False}, mean),
        ({"pooling_mode_mean_tokens": False, "pooling_mode_cls_token": True}, card),
        ({"pooling_mode": "lasttoken"}, sun),
    ]:
        save_settings(folder, POOLING, settings)
        assert (embed(str(folder), ["card sun"]) == expected).all()
        names.add(name_of(folder))
    assert len(names) == 3 and all(name.startswith("mine@") for name in names)
    assert np.abs(mean - card).max() > 0.02


@pytest.mark.parametrize("content", ["not a model", ""])
def test_a_file_that_is_no_model_is_refused(tmp_path, content):
    (save_onnx(tmp_path) / "onnx/model.onnx").write_text(content)
    with pytest.raises(TextgaugeError, match="cannot be run"):
        embed(str(tmp_path))


def test_external_weights_are_part_of_a_folders_name(tmp_path):
    names = [name_of(save_onnx(tmp_path, seed=seed, external="numbers")) for seed in (0, 1, 0)]
    assert names[0] == names[2] != names[1]


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("modules.json", modules("Pooling", "Dense"), "Dense layer"),
        (POOLING, {"pooling_mode_weightedmean_tokens": True}, "by weightedmean"),
        (POOLING, {"pooling_mode": ["cls", "max"]}, "by cls and max"),
        ("sentence_bert_config.json", {"do_lower_case": True}, "lower case"),
        (
            "config_sentence_transformers.json",
            {"prompts": {"query": "query: "}, "default_prompt_name": "query"},
            "prompt",
        ),
    ],
)
def test_steps_that_the_file_lacks_are_refused_and_the_extra_named(tmp_path, name, settings, cause):
    save_settings(save_onnx(tmp_path), name, settings)
    with pytest.raises(TextgaugeError, match=rf"{cause}.*\[models\]"):
        embed(str(tmp_path))


@pytest.mark.parametrize(("output", "width"), [("logits", 77), ("output", 2)])
def test_a_classifiers_scores_are_not_taken_for_an_embedding(tmp_path, output, width):
    with pytest.raises(TextgaugeError, match="classifier's scores"):
        embed(str(save_onnx(tmp_path, output=output, width=width)))


def test_the_multilingual_model_names_the_extra():
    with pytest.raises(TextgaugeError, match=r"\[models\]"):
        choose_embedder("multilingual", READING)
