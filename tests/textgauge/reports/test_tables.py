import json

import pytest

from tests.filled import AWKWARD_CORPUS
from tests.typesetting import compile_tables
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results
from textgauge.reports.columns import describe
from textgauge.reports.figures import FIGURES
from textgauge.reports.formats import FORMATS, render
from textgauge.reports.tables import TABLES


@pytest.mark.parametrize("name", TABLES)
def test_every_table_comes_in_every_format_with_every_column(results, whole_task_for, name):
    table = TABLES[name](whole_task_for(name) if TABLES[name].whole_task else results)
    assert len(table.frame) > 0
    assert all(describe(column).definition for column in table.frame)
    everything = table.arrange(columns=table.on_offer, top=20)
    files = {format: render(everything, format) for format in FORMATS}
    assert len(json.loads(files["json"])) == len(everything.frame)
    cells = {cell.strip() for cell in files["markdown"].decode().split("|")}
    assert not cells & {"nan", "None", r"\<NA\>", "True", "False"}


@pytest.mark.slow
def test_an_empty_registry_gives_empty_tables():
    results = Results(Registry())
    for name in TABLES.keys() - {"replication"}:
        table = TABLES[name](results)
        files = {format: render(table, format) for format in FORMATS}
        assert json.loads(files["json"]) == []


@pytest.mark.slow
def test_every_table_compiles_within_the_text_width(results, tmp_path):
    tables = [recipe(results).arrange(top=45) for recipe in TABLES.values()]
    widest = [
        table.arrange(columns=table.on_offer, spread="interval", top=4, label=f"all-{table.name}")
        for table in tables
    ]
    text = compile_tables(tmp_path, [render(table, "latex") for table in tables + widest])
    assert "2 to 5 splits" in " ".join(text.split())
    assert "Not ranked" in text


@pytest.mark.parametrize("name", ["leaderboard", "corpora", "difficulty", "feedback-by-corpus"])
def test_an_unranked_corpus_is_marked_wherever_it_is_listed(results, name):
    lines = render(TABLES[name](results.per_class()), "markdown").decode().splitlines()
    assert ["not ranked" in line for line in lines if "shuffled" in line] == [True]
    assert ["not ranked" in line for line in lines if "grouped" in line] == [False]


def test_subsets_end_with_the_whole_corpus(results):
    frame = TABLES["subsets"](results).frame
    assert frame["group"].tolist() == ["north", "south", "all subsets"]
    assert set(frame["corpus"]) == {"grouped"}
    assert frame["C_i"].iloc[-1] == pytest.approx(frame["C_i"].iloc[:-1].mean())


def test_the_within_corpus_correlation_stands_beside_the_pooled_one(results):
    frame = TABLES["correlations"](results).frame
    row = frame.query("x == 'I_pc' and y == 'F_pc' and x_method == 'committee-active'").iloc[0]
    by_scope = results.correlation("I_pc", "F_pc").set_index("scope")["pearson"]
    assert (row["pearson"], row["pearson_within"]) == (by_scope["pooled"], by_scope["within"])


def test_the_caption_and_columns_follow_the_view(results):
    changed = results.with_view(
        corpora=(AWKWARD_CORPUS,), threshold=0.9, corrected=True, measure="C_f"
    )
    table = TABLES["leaderboard"](changed)
    assert "C_f" in table.columns
    assert "threshold 90% of the ceiling; corrected for chance" in table.caption
    assert "bednar, 5 starts" in TABLES["problems"](results.with_view(protocol="bednar")).caption


def test_filters_that_match_nothing_give_empty_tables_and_no_figures(results):
    nothing = results.with_view(language="German", domain="news")
    assert all(TABLES[name](nothing).frame.empty for name in TABLES.keys() - {"replication"})
    assert all(figure.build(nothing) is None for figure in FIGURES.values())
