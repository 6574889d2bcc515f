"""The whole task from a corpus to its frames: what is stored when, and what is done again."""

import numpy as np
import pandas as pd
import pytest

from tests.bench.task.tasks import class_vectors
from tests.registry.stored import frame, query, reading, score, studies
from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.bench.errors import TextgaugeError
from textgauge.bench.representations.embeddings.embedders import TextModel
from textgauge.bench.representations.embeddings.model_files import DEFAULT_NAME
from textgauge.registry.bundles.transfer import import_bundle, write_bundle
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results
from textgauge.registry.scoring import stored_results
from textgauge.registry.scoring.pipeline import embedding
from textgauge.registry.scoring.pipeline.events import CurveFinished, Notice, Progress, RankStored
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import Scoring
from textgauge.registry.store.corpora import delete_corpus
from textgauge.reports.corpus.summary import summary
from textgauge.reports.ranking.sections import place_of
from textgauge.reports.task.sentences import describe_task

VECTORS = class_vectors(frame()["label"], 1.0)


class Letters:
    """An embedding model that counts letters, and remembers what it was given."""

    def __init__(self):
        self.texts = []

    def encode(self, texts):
        self.texts += texts
        return [[text.count(letter) for letter in "bcdfghjklmnpqrtvwxz"] for text in texts]

    def embedded(self):
        return [text for text in self.texts if text in set(frame()["text"])]


@pytest.fixture
def registry():
    return Registry()


def task(registry, name="a", **options):
    seen = []
    score(registry, name, methods="task", on_progress=seen.append, **options)
    return seen


def notices(events):
    return [event.message for event in events if isinstance(event, Notice)]


def test_it_runs_first_and_can_be_read_before_anything_else_is_stored(registry):
    stages, early = [], []

    def look(event):
        if isinstance(event, Progress):
            stages.append(event.stage)
        if event == RankStored("a", "words", has_curve=True):
            early.append((Results(registry).task(), query(registry, "FROM stored_runs")))

    score(registry, methods="default", splits=1, embeddings=Letters(), on_event=look)
    assert list(dict.fromkeys(stages)) == ["words", "embedding", "embeddings", "check", "classes"]
    [(scores, runs)], final = early, Results(registry).task()
    assert not runs and scores["f1_all"].tolist() == final["f1_all"].tolist()[:1]
    assert final["model"].tolist() == ["words", "words+embeddings"]
    assert studies(registry)["a"]["complete"] and len(Results(registry).problems()) == 3


@pytest.mark.slow
def test_alone_it_runs_nothing_else_and_nothing_twice(registry):
    task(registry)
    assert studies(registry)["a"]["methods"] == ["task"] and not query(registry, "FROM runs")
    assert all(p.reused == p.total == 90 for p in task(registry) + task(registry, "twin"))
    scores = Results(registry).task().set_index("corpus")
    assert scores.loc["a"].equals(scores.loc["twin"])


@pytest.mark.slow
def test_it_resumes_after_ctrl_c(registry):
    def stop(event):
        if isinstance(event, RankStored):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score(registry, methods="task", on_event=stop)
    assert task(registry)[0].reused == 10  # the active curve needs the later repeats too
    assert set(Results(registry).task_curves()["selection"]) == {"random", "active"}


def test_a_large_corpus_is_ranked_before_its_curve_and_keeps_that_difficulty(registry):
    large = read_corpus(topic_frame(1200, 3, length=8, signal=0.2))

    def stop(event):
        if isinstance(event, RankStored):
            assert not event.has_curve
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score_with(registry, large, name="a", methods="task", on_event=stop)
    early, ends = Results(registry), ["rank", "difficulty", "difficulty_low", "difficulty_high"]
    [place] = early.task_ranking()[ends].to_dict("records")
    assert early.task().empty and 0 < place["difficulty"] < 1 and place["rank"] == 1
    assert describe_task(early, "a")[0].startswith(f"Its difficulty is {place['difficulty']:.2f}")
    assert early.with_view(measure="f1_all").task_ranking()["note"][0] == "Only partly scored."
    assert place_of(early, "a") and summary(early, "a")

    score_with(registry, large, name="a", methods="task")
    assert Results(registry).task_ranking()[ends].to_dict("records") == [place]
    assert {row["selection"] for row in query(registry, "FROM task_runs")} == {"random", "active"}


@pytest.mark.slow
def test_a_pilot_with_no_class_of_ten_is_scored_and_told_why_there_is_no_more(registry):
    seen, pilot = [], read_corpus(topic_frame(48, 6, signal=0.6))
    score_with(registry, pilot, name="pilot", on_event=seen.append)
    [row] = Results(registry).task().to_dict("records")
    assert row["classes"] == 6 and row["f1_all"] > 0.5 and np.isnan(row["f1_100"])
    assert "needs 10" in notices(seen)[0]
    assert studies(registry)["pilot"]["methods"] == ["check", "task"]
    with pytest.raises(TextgaugeError, match="No two classes have 3 different documents"):
        score_with(registry, read_corpus(topic_frame(8, 4)), name="less")


@pytest.mark.slow
def test_a_grouped_corpus_is_the_mean_of_its_groups_and_waits_for_all(registry):
    groups = {"x": topic_frame(60, 2, seed=1), "y": topic_frame(150, 4, seed=2)}
    for name, rows in groups.items():
        score_with(registry, read_corpus(rows), name=name, methods="task")
    both = read_corpus(
        pd.concat(rows.assign(site=n) for n, rows in groups.items()), ReadOptions(by="site")
    )

    request = ScoreRequest(name="both", methods="task", jobs=1, embeddings="none")
    with Scoring(registry, both, request) as scoring:
        events = iter(scoring)
        next(event for event in events if isinstance(event, CurveFinished))  # of one group
        assert scoring.save_now() and len(Results(registry).task()) == 2
        assert sum(isinstance(event, RankStored) for event in events) == 1
    scores = Results(registry).task().set_index("corpus")[["chance", "f1_all", "labels_all"]]
    assert scores.loc["both"].tolist() == pytest.approx(scores.loc[["x", "y"]].mean(), rel=0.006)
    curve = Results(registry).task_curves("both").query("selection == 'random' and not forecast")
    assert curve["labels"].tolist() == [16, 32, 94]


@pytest.mark.slow
def test_the_own_split_is_reported_only_when_every_document_took_part(registry):
    rows = read_corpus(frame().assign(split=["train", "train", "test"] * 40))
    score_with(registry, rows, name="a", methods="task", embeddings=Letters(), embed_limit=60)
    scores = Results(registry).task()
    assert scores["f1_official"].isna().tolist() == [False, True]
    assert scores["documents"].tolist() == [120, 60]


@pytest.mark.slow
def test_classes_and_confusions_agree_with_the_curve(registry):
    rows = pd.concat([frame(), pd.DataFrame({"text": ["one", "two"], "label": "rare"})])
    score_with(registry, read_corpus(rows), name="a", methods="task")
    results = Results(registry)
    classes, [whole] = results.task_classes(), results.task().to_dict("records")
    assert classes["f1"].mean() == pytest.approx(whole["f1_all"]) and whole["classes_left_out"] == 1
    assert classes["label"].iloc[-1] == "rare" and "fewer than 3" in classes["note"].iloc[-1]
    judged, confusions = classes.iloc[:-1].set_index("label"), results.task_confusions()
    assert list(2 / (1 / judged["precision"] + 1 / judged["recall"])) == pytest.approx(
        list(judged["f1"])
    )
    missed = confusions.groupby("label")["share"].sum()
    assert len(missed) and dict(missed) == pytest.approx(dict(1 - judged["recall"]), abs=0.013)
    assert confusions["documents"].sum() == pytest.approx(120 * (1 - whole["micro_f1_all"]), abs=2)


@pytest.mark.slow
def test_the_embeddings_last_asked_for_are_the_ones_shown(registry, tmp_path):
    np.save(path := tmp_path / "mine.npy", VECTORS)
    shown = []
    for embeddings in (path, Letters(), "none", VECTORS):
        task(registry, embeddings=embeddings)
        [_, row] = Results(registry).task().to_dict("records")
        shown.append((row["embedding"], row["f1_all"]))
    assert shown[0] == shown[3] != shown[1] == shown[2]
    assert shown[0][1] > 0.97 and shown[1][0].startswith("Letters@")


@pytest.mark.slow
def test_texts_are_embedded_once_in_private_and_go_with_their_corpus(registry):
    task(registry, embeddings=(model := Letters()), embed_limit=80)
    task(registry, embeddings=model)
    corrected = read_corpus(frame().assign(label=frame()["label"][::-1].array))
    score_with(registry, corrected, name="b", methods="task", embeddings=model)
    assert sorted(model.embedded()) == sorted(frame()["text"])
    assert [path.stat().st_mode & 0o077 for path in registry.caches.rglob("*.npz")] == [0, 0]
    for name, left in (("a", 1), ("b", 0)):
        delete_corpus(registry, name)
        assert len(list(registry.caches.rglob("*.npz"))) == left
    assert not query(registry, "FROM stored_task_runs")


@pytest.mark.slow
def test_offline_it_ends_on_words_and_says_how_to_add_the_rest(registry):
    task(registry, embeddings="default", on_event=(seen := []).append)
    [notice] = notices(seen)
    assert "HF_HUB_OFFLINE" in notice and "score the corpus again" in notice
    assert Results(registry).task()["model"].tolist() == ["words"]
    assert studies(registry)["a"]["complete"]


@pytest.mark.slow
def test_a_dense_matrix_is_scored_as_embeddings(registry):
    score_with(registry, read_corpus((VECTORS, list(frame()["label"]))), name="a", methods="task")
    [row] = Results(registry).task().to_dict("records")
    assert row["model"] == "embeddings" and row["f1_all"] > 0.97


@pytest.mark.slow
def test_bundles_carry_it_and_later_embeddings_are_news(registry, tmp_path):
    other, path = Registry(tmp_path / "other"), tmp_path / "a.zip"
    for embeddings, news in (("none", ["a"]), ("none", []), (VECTORS, ["a"])):
        task(registry, embeddings=embeddings)
        write_bundle(registry, ["a"], path)
        assert import_bundle(other, path) == news
        assert Results(other).task_curves().equals(Results(registry).task_curves())


@pytest.mark.slow
def test_a_bundle_with_impossible_counts_is_refused(registry, tmp_path):
    task(registry)
    with registry.write() as db:
        db.execute("UPDATE stored_task_runs SET confusions = [0, 7, 1]")
    write_bundle(registry, ["a"], path := tmp_path / "a.zip")
    with pytest.raises(TextgaugeError, match="counts are malformed"):
        import_bundle(Registry(tmp_path / "other"), path)


@pytest.mark.slow
def test_a_cluster_gives_the_same_curves(registry, tmp_path):
    from distributed import LocalCluster

    task(registry, embeddings=VECTORS)
    other = Registry(tmp_path / "other")
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        score_with(
            other,
            reading(),
            name="a",
            methods="task",
            embeddings=VECTORS,
            scheduler=cluster.scheduler_address,
        )
    pd.testing.assert_frame_equal(Results(other).task_curves(), Results(registry).task_curves())


@pytest.fixture
def default_model(monkeypatch):
    """`Letters` stands in for the default model."""
    real = embedding.choose_embedder

    def choose(choice, *rest):
        is_default = isinstance(choice, str) and choice in ("default", "english")
        return TextModel(DEFAULT_NAME, Letters) if is_default else real(choice, *rest)

    monkeypatch.setattr(embedding, "choose_embedder", choose)


def embeddings_shown(registry, name="a"):
    results = Results(registry)
    return {results.task(name)["embedding"].iloc[-1], results.check(name).summary["embedding"]}


@pytest.mark.usefixtures("default_model")
def test_default_settings_keep_the_results_of_the_users_own_vectors(registry, monkeypatch):
    whole, seen = {"methods": "task,check", "on_event": lambda event: seen.append(event)}, []
    score(registry, embeddings=VECTORS, command="mine", **whole)
    [own] = embeddings_shown(registry)
    score(registry, embeddings="default", command="again", **whole)
    monkeypatch.setattr(stored_results, "CHECK_VERSION", stored_results.CHECK_VERSION + 1)
    score(registry, embeddings="default", command="after an upgrade", **whole)
    assert embeddings_shown(registry) == {own} and studies(registry)["a"]["command"] == "mine"
    assert f"embeddings {own} are kept" in notices(seen)[0]
    assert "(the given vectors), macro F1" in " ".join(describe_task(Results(registry), "a"))

    score(registry, "twin", embeddings="default", **whole)
    score(registry, embeddings="english", command="by name", **whole)
    assert embeddings_shown(registry) == embeddings_shown(registry, "twin") == {DEFAULT_NAME}
    assert studies(registry)["a"]["command"] == "by name"
    assert "(all-MiniLM-L6-v2), macro F1" in " ".join(describe_task(Results(registry), "a"))


@pytest.mark.slow
@pytest.mark.usefixtures("default_model")
def test_default_settings_keep_a_larger_sample_and_add_to_a_smaller(registry, monkeypatch):
    monkeypatch.setattr(ScoreRequest, "embed_limit", 90)
    embedded = []
    for limit in (60, 90, 120, 90):
        task(registry, embeddings="default", embed_limit=limit)
        embedded.append(Results(registry).task()["documents"].iloc[-1])
    assert embedded == [60, 90, 120, 120]
