"""The results in the package are those that the code gives today. If not: `textgauge rebuild`."""

import json

import pytest

import textgauge
from tests.command_reference import PAGE
from textgauge.bench.corpora.catalog.entries import catalog
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.methods import METHODS, TASK_VERSION
from textgauge.bench.per_class.study import Study
from textgauge.bench.protocols import PROTOCOLS
from textgauge.bench.task.building import first_tasks
from textgauge.bench.task.curves import run_curve
from textgauge.bench.task.models import BOTH, WORDS
from textgauge.bench.task.results import RANDOM, TaskKey
from textgauge.bench.task.scores import macro_f1
from textgauge.maintenance.rebuilding import fine_tuning_steps
from textgauge.registry.bundles.reference import PACK
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import records
from textgauge.workflows.sources import from_catalog

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shipped_home(tmp_path_factory):
    return tmp_path_factory.mktemp("shipped")


@pytest.fixture
def ask(shipped_home, monkeypatch):
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(PACK))

    def ask(query, *parameters):
        with Registry(shipped_home).read() as db:
            return records(db, query, *parameters)

    return ask


def test_the_leaderboard_ships_filled(ask):
    (size,) = ask("""SELECT count(DISTINCT corpus) AS corpora, count(*) AS problems
        FROM visible_studies JOIN problems USING (study_id)
        WHERE protocol = 'standard' AND complete AND skip_reason IS NULL""")
    assert size["corpora"] == 93 and size["problems"] >= 1000
    assert PACK.stat().st_size < 15e6


def test_every_corpus_has_a_difficulty_and_the_order_reads_right(ask, shipped_home):
    board = textgauge.leaderboard(home=shipped_home).set_index("corpus")
    assert board["ranked"].sum() == 93
    rank = board["rank"]
    for easier, harder in [
        ("ag_news_test", "banking77"),
        ("trec_questions", "trec_questions_fine"),
        ("sst2", "sst5"),
    ]:
        assert rank[easier] < rank[harder]
    assert rank[["liar", "cola"]].min() > 88
    task = textgauge.task(home=shipped_home)
    embedded = set(task.loc[task["model"] == BOTH, "corpus"])
    assert embedded == {name for name in board.index if catalog()[name].prose}
    assert board["language"].nunique() == 28


def test_the_fine_tuned_model_ships_for_every_corpus_listed(ask):
    rows = ask("SELECT corpus FROM learner_runs JOIN visible_studies USING (study_id)")
    assert {row["corpus"] for row in rows} == {step.corpus for step in fine_tuning_steps()}


def test_the_replication_page_has_the_shipped_figures(ask, shipped_home):
    table = textgauge.export("replication", format="markdown", home=shipped_home)
    assert table.strip() in PAGE.with_name("replication.md").read_text(encoding="utf-8")


def test_versions_protocols_and_credits_are_current(ask):
    for row in ask("SELECT DISTINCT method, version FROM study_methods"):
        assert row["version"] == METHODS[row["method"]].version
    assert ask("SELECT DISTINCT version FROM label_checks") == [
        {"version": METHODS["check"].version}
    ]
    for row in ask("FROM visible_studies"):
        assert row["protocol_key"] == PROTOCOLS[row["protocol"]].key
        assert json.loads(row["details"]) == catalog()[row["corpus"]].details


def test_no_word_of_private_mail_or_abuse_and_no_excerpt_is_shipped(ask):
    rows = ask("""SELECT corpus, sum(len(top_words) + len(accepted_words)) AS words
        FROM visible_studies JOIN problems p USING (study_id) JOIN runs ON problem_id = p.id
        GROUP BY corpus""")
    words = {row["corpus"]: row["words"] for row in rows}
    for corpus in (
        "enron_williams_part",
        "enron_spam1",
        "tweeteval_hate",
        "germeval2018_de",
        "hatebr_pt",
    ):
        assert words[corpus] == 0 < words["webkb"]
    private = "len(top_suspects) + len(examples) + octet_length(predictions)"
    assert ask(f"SELECT count(*) AS checks, sum({private}) AS kept FROM label_checks") == [
        {"checks": 93, "kept": 0}
    ]
    audits = [json.loads(row["audit"]) for row in ask("FROM visible_studies")]
    assert not any(finding["examples"] for audit in audits for finding in audit)


def test_a_whole_task_computed_again_agrees_with_the_shipped_one(ask, shipped_home, shared):
    read = from_catalog(catalog()["tweeteval_emotion"], ReadOptions(), shared / "corpora").reading
    task = first_tasks(read.corpus, PROTOCOLS["standard"])[""]
    run = run_curve(task, TaskKey("", WORDS, "", RANDOM, TASK_VERSION))
    curves = textgauge.task_curves("tweeteval_emotion", home=shipped_home)
    shipped = curves.query("model == @WORDS and selection == @RANDOM and not forecast")
    assert list(shipped["labels"]) == list(run.sizes)
    # On another processor, rounding may move a few documents.
    assert list(shipped["macro_f1"]) == pytest.approx(list(macro_f1(run).value), abs=0.003)


@pytest.mark.parametrize(
    ("corpus", "protocol", "problem"),
    [
        ("webkb", "standard", "course"),
        ("webkb_by_university", "standard", "texas / faculty"),
        ("thucnews_titles_zh", "standard", "game"),
        ("tdt2", "standard", "event05"),
        ("reuters10", "madani", "corn"),
        ("reuters_modapte", "bednar", "corn"),
    ],
)
def test_a_first_split_computed_again_equals_the_shipped_one(
    ask, shared, corpus, protocol, problem
):
    shipped = ask(
        """SELECT c.*, content_hash FROM visible_studies
        JOIN problems p USING (study_id) JOIN curves c ON problem_id = p.id
        WHERE corpus = ? AND protocol = ? AND p.name = ? AND repetition = 0""",
        *(corpus, protocol, problem),
    )
    read = from_catalog(catalog()[corpus], ReadOptions(), shared / "corpora").reading.corpus
    assert {row["content_hash"] for row in shipped} == {read.content_hash}

    study = Study(read, PROTOCOLS[protocol])
    planned = study.plan({row["method"] for row in shipped}, splits=1)
    computed = {
        (name, run.key.start): curve
        for runs in study.run([key for key in planned if key.problem == problem], jobs=1)
        for run in runs
        for name, curve in run.outcome.curves.items()
    }
    assert set(computed) == {(row["curve"], row["start"]) for row in shipped}
    for row in shipped:
        curve = computed[row["curve"], row["start"]]
        assert row["max_f1"] == pytest.approx(list(curve.max_f1), abs=1e-6), row["curve"]
        for column in ("sizes", "true_positives", "false_positives", "false_negatives"):
            assert row[column] == list(getattr(curve, column)), row["curve"]
