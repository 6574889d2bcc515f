"""A tiny ONNX model, which looks up a random vector for each word."""

import json

import numpy as np
import onnx
import pandas as pd
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.representations.embeddings.embedders import VectorCache, choose_embedder

TEXTS = ["My card has not arrived.", "I am still waiting for the card.", "Tomatoes like sun.", "x"]
READING = read_corpus(pd.DataFrame({"text": [TEXTS[0], "", *TEXTS[1:]], "label": list("aabba")}))
WORDS = ["?", "card", "sun", "x"]


def embed(choice, texts=TEXTS):
    return np.float32(choose_embedder(choice, READING).embed(texts, VectorCache(), jobs=2))


def save_onnx(folder, *, seed=0, width=96, output="last_hidden_state", external=None):
    """With `external`, the numbers go into a file of that name."""
    table = np.random.default_rng(seed).normal(size=(len(WORDS), width)).astype(np.float32)
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], [output])],
        "lookup",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None])],
        [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, None, width])],
        [numpy_helper.from_array(table, "table")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    for old in (folder / "onnx").iterdir():
        old.unlink()
    path = folder / "onnx" / "model.onnx"
    onnx.save(model, path, save_as_external_data=bool(external), location=external)
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def save_settings(folder, name, settings):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(json.dumps(settings))


def modules(*kinds):
    """The contents of modules.json for a transformer that these steps follow."""
    steps = [("Transformer", ""), *((kind, f"{n}_{kind}") for n, kind in enumerate(kinds, 1))]
    return [{"type": f"sentence_transformers.models.{kind}", "path": path} for kind, path in steps]
