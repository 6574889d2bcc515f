"""Studies that are stored only in part, as an interrupted or a narrow scoring leaves them."""

import io

import pytest
from rich.console import Console

from tests.filled import copy_filled
from tests.registry.queries.test_frames import FRAMES
from textgauge.registry.queries import Results
from textgauge.reports.corpus.summary import summary
from textgauge.reports.figures import FIGURES
from textgauge.reports.formats import render
from textgauge.reports.plan.sections import class_plans
from textgauge.reports.tables import TABLES
from textgauge.reports.terminal.sections import print_section

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.slow]

# For each corpus, the runs that are missing.
LOST = {
    "easy": "hash(problem_id, method) % 2 = 0",
    "hard": "method = 'svm-full' OR hash(problem_id, method, split) % 3 = 0",
    "grouped": "true",
    "binary": "true",
}
WITHOUT_PROBLEMS = "binary"


@pytest.fixture(scope="module")
def partial(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        registry = copy_filled(tmp_path_factory.mktemp("partial"))
        with registry.write() as db:
            ids = dict(db.sql("SELECT corpus, study_id FROM visible_studies").fetchall())
            for corpus, lost in LOST.items():
                db.execute(f"UPDATE studies SET complete = false WHERE id = {ids[corpus]}")
                for table in ("stored_runs", "stored_curves"):
                    db.execute(f"DELETE FROM {table} WHERE study_id = {ids[corpus]} AND ({lost})")
            db.execute(f"DELETE FROM problems WHERE study_id = {ids[WITHOUT_PROBLEMS]}")
        return Results(registry)


@pytest.mark.parametrize("corpora", [(), *((corpus,) for corpus in LOST)])
def test_every_frame_table_and_figure_can_be_made(partial, results, corpora):
    part = partial.with_view(corpora=corpora)
    for name, arguments in FRAMES.items():
        assert list(getattr(part, name)(*arguments)) == list(getattr(results, name)(*arguments))
    for name in TABLES.keys() - {"replication"}:
        assert b" nan " not in render(TABLES[name](part).arrange(top=30), "markdown")
    for figure in FIGURES.values():
        figure.build(part)
    board = part.with_view(measure="labels_needed").leaderboard().set_index("corpus")
    assert not board.loc[list(corpora or LOST), "ranked"].any()


@pytest.mark.parametrize("corpus", LOST)
def test_the_summary_says_that_scoring_is_unfinished(partial, corpus):
    console = Console(file=io.StringIO(), width=200)
    print_section(summary(partial, corpus), console)
    assert "partly scored" in console.file.getvalue()


def test_a_plan_has_rows_only_for_the_methods_that_have_reached_a_problem(partial):
    rows = class_plans(partial, "easy", 0.8)[-1].table.frame
    assert 0 < len(rows) < rows["problem"].nunique() * rows["method"].nunique()
    assert rows["best_f1"].notna().all()
