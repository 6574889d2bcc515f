import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer

import textgauge
from tests.bench.task.tasks import several_labels
from tests.synthetic import topic_frame

FRAME = topic_frame(400, 3, signal=0.2).sample(frac=1, random_state=0, ignore_index=True)
OLD, NEW = FRAME[:200], FRAME[200:]


def on_words(**options):
    return textgauge.Classifier("none", **options)


def test_it_is_the_model_of_predict():
    model = on_words().fit(OLD["text"], OLD["label"], pool=NEW["text"])
    expected = textgauge.predict(OLD, pool=list(NEW["text"]), embeddings="none", progress=False)
    assert model.predict(NEW["text"]).tolist() == expected["predicted"].tolist()
    chosen = np.searchsorted(model.classes_, expected["predicted"])
    chances = model.predict_proba(NEW["text"])[np.arange(200), chosen]
    assert chances == pytest.approx(expected["confidence"].to_numpy(), abs=1e-4)


def test_labels_keep_their_type_and_a_text_does_not_depend_on_its_neighbours():
    numbers = FRAME["label"].map({"class0": 10, "class1": 2, "class2": -1})
    model = on_words().fit(OLD["text"].to_numpy(), numbers[:200])
    assert model.classes_.tolist() == [-1, 2, 10] and model.score(NEW["text"], numbers[200:]) > 0.8
    together = model.predict_proba([*NEW["text"], "", "unknown"])
    assert together.sum(axis=1) == pytest.approx(1)
    assert model.predict_proba(NEW["text"][:1]) == pytest.approx(together[:1])
    assert model.predict_proba([""]) == pytest.approx(together[-1:]) and not len(model.predict([]))


def test_it_works_in_a_pipeline_and_a_search():
    pipeline = make_pipeline(make_column_transformer(("passthrough", ["text"])), on_words())
    search = GridSearchCV(pipeline, {"classifier__ngrams": [1, 2]}, cv=2, scoring="neg_log_loss")
    assert search.fit(OLD, OLD["label"]).score(NEW, NEW["label"]) > -0.5


def test_several_labels_come_back_in_the_form_given():
    texts, labels = several_labels(200)
    binarizer = MultiLabelBinarizer().fit(labels)
    as_lists = on_words().fit(texts[:100], labels[:100]).predict(texts[100:])
    as_matrix = on_words().fit(texts[:100], binarizer.transform(labels[:100])).predict(texts[100:])
    assert (binarizer.transform(as_lists) == as_matrix).all() and as_matrix.sum(axis=1).max() > 1


@pytest.mark.slow
def test_a_pickle_holds_neither_texts_nor_the_embedding_model(embedding_model):
    model = textgauge.Classifier().fit(OLD["text"], OLD["label"])
    kept = pickle.dumps(model)
    assert len(kept) < 1e6 and OLD["text"][0].encode() not in kept and model.embedding_
    again = pickle.loads(kept).predict_proba(NEW["text"][:9])
    assert again == pytest.approx(model.predict_proba(NEW["text"][:9]))


def test_offline_it_warns_and_reads_words():
    with pytest.warns(UserWarning, match="words alone"):
        model = textgauge.Classifier().fit(OLD["text"], OLD["label"])
    assert model.embedding_ is None and model.score(NEW["text"], NEW["label"]) > 0.8


def test_mistakes_are_named():
    with pytest.raises(NotFittedError):
        clone(on_words()).predict(["a"])
    for texts, labels, cause in [
        ("one text", ["a"], "list, array or column"),
        (["a", None], ["a", "b"], "list, array or column"),
        (OLD, OLD["label"], "list, array or column"),
        (["a", "b"], pd.Series(["a", None]), "labels are missing"),
        (["a", "b"], ["a", "a"], "two classes"),
        (["a", "b"], ["a"], "inconsistent numbers"),
    ]:
        with pytest.raises(ValueError, match=cause):
            on_words().fit(texts, labels)
