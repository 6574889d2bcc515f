import io
import zipfile

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from tests.bench.task.tasks import class_vectors
from tests.checking import noisy_frame
from tests.scoring import score_with
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import choose_methods
from textgauge.bench.protocols import STANDARD
from textgauge.registry.bundles.packing import pack
from textgauge.registry.bundles.transfer import bundle_what_is_complete, import_bundle
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.registry.queries import Results
from textgauge.registry.store import check_rows
from textgauge.registry.store.corpora import delete_corpus

FRAME, FLIPPED = noisy_frame()


def scored(registry, frame=FRAME, name="noisy", **options):
    score_with(registry, read_corpus(frame), name=name, methods="check", **options)
    return stored(registry, name)


def stored(registry, name):
    query = "FROM label_checks JOIN visible_studies USING (study_id) WHERE corpus = ?"
    with registry.read() as db:
        [check] = records(db, query, name)
    return check


def _files_with(text, folder):
    return [p for p in folder.rglob("*") if p.is_file() and text.encode() in p.read_bytes()]


@pytest.mark.slow
def test_scoring_keeps_the_suspects_whole_until_the_corpus_is_deleted(home):
    registry = Registry()
    suspects = scored(registry)["top_suspects"]
    assert {each["row"] for each in suspects[:15]} == FLIPPED
    assert all(each["text"] == FRAME["text"][each["row"] - 1] for each in suspects)
    assert _files_with(suspects[0]["text"][:40], home)
    delete_corpus(registry, "noisy")
    assert not _files_with(suspects[0]["text"][:40], home)
    with registry.read() as db:
        assert not records(db, "FROM stored_label_checks")


def test_a_bundle_holds_the_numbers_and_nothing_of_single_documents(tmp_path):
    registry, other = Registry(), Registry(tmp_path / "other")
    careless = FRAME.assign(label=np.roll(FRAME["label"], 1))
    votes = {"ann": FRAME, "bob": FRAME, "the careless one": careless}
    own = scored(registry, pd.concat([v.assign(annotator=name) for name, v in votes.items()]))
    bundle = io.BytesIO(bundle_what_is_complete(registry, ["noisy"], words=True))
    table = pq.read_table(io.BytesIO(zipfile.ZipFile(bundle).read("label_checks.parquet")))
    private = table.select(list(check_rows.PRIVATE)).to_pylist()
    assert own["examples"] and own["top_suspects"] and own["dissenter"] == "the careless one"
    assert not any(private[0].values())
    import_bundle(other, bundle)
    imported = stored(other, "noisy")
    assert all(imported[name] == own[name] for name in ("bits", "overlaps", "agreement"))


@pytest.mark.slow
def test_the_check_is_a_default_method_that_the_task_alone_leaves_out():
    registry = Registry()
    score_with(registry, read_corpus(FRAME), name="noisy", methods="task")
    assert Results(registry).check("noisy") is None
    scored(registry)
    assert Results(registry).corpora()["methods"].tolist() == [["task", "check"]]
    assert "check" in choose_methods(STANDARD)


@pytest.mark.slow
def test_shipped_results_hold_no_excerpt(tmp_path, monkeypatch):
    registry, path = Registry(), tmp_path / "pack.zip"
    own = scored(registry)
    pack(registry, path=path)
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(path))
    shipped = Results(Registry(tmp_path / "new"))
    report = shipped.check("noisy")
    assert report.summary["suspects"] == own["suspects"] > 0 and len(report.overlaps)
    assert report.documents.empty and report.examples.empty
    with pytest.raises(TextgaugeError, match="scored elsewhere"):
        shipped.compare("noisy", "noisy")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["noisy", "second name"])
def test_places_follow_the_file_that_was_scored_last(name):
    registry = Registry()
    scored(registry)
    suspects = scored(registry, FRAME.iloc[::-1], name)["top_suspects"]
    assert {301 - each["row"] for each in suspects[:15]} == FLIPPED


@pytest.mark.slow
def test_a_check_is_made_again_for_new_embeddings_only():
    registry, vectors = Registry(), class_vectors(FRAME["label"], 0.1)
    steps = ("none", "none", vectors, vectors, "none")
    assert [scored(registry, embeddings=each)["scoring_number"] for each in steps] == [
        1,
        1,
        2,
        2,
        2,
    ]
