import csv
import io
import json
import random
import re
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from tests.textgauge.reports.made_up import AWKWARD, problem_table
from tests.typesetting import compile_tables
from textgauge.bench.errors import TextgaugeError
from textgauge.reports.formats import render, xlsx
from textgauge.reports.table import Table

READERS = {
    "csv": pd.read_csv,
    "json": lambda file: pd.DataFrame(json.load(file)),
    "xlsx": lambda file: pd.read_excel(file, engine="openpyxl"),
    "parquet": pd.read_parquet,
}


@pytest.mark.parametrize("format", READERS)
def test_data_formats_keep_precision_and_marks_whatever_is_chosen(format):
    table = problem_table()
    chosen = table.arrange(columns=["problem", "labels_needed"], digits=1)
    back = READERS[format](io.BytesIO(render(chosen, format)))
    assert "I_pc" not in back
    for name in ("labels_needed", "labels_needed_low"):
        assert back[name].tolist() == pytest.approx(list(table.frame[name]), 1e-15, nan_ok=True)
    for mark in ("labels_needed_at_least", "provisional", "learnable", "scored", "ranked"):
        assert back[mark].tolist() == table.frame[mark].tolist()


def test_json_is_strict_and_exact():
    records = json.loads(render(problem_table(), "json"), parse_constant=pytest.fail)
    assert [record["problem"] for record in records] == AWKWARD
    assert records[0]["I_pc"] == 1 / 70
    assert records[0]["top_words"] == ["=cmd", "ball"]
    assert records[3]["labels_needed"] is None


def test_csv_has_no_formula_and_leaves_numbers_alone():
    rows = list(csv.DictReader(io.StringIO(render(problem_table(), "csv").decode())))
    assert [row["problem"] for row in rows[4:]] == [
        "音楽",
        "'=1+1",
        "*star",
        "'@sum",
        "'-2+3",
        "-1",
    ]
    assert rows[0]["top_words"] == "'=cmd, ball"
    assert float(rows[0]["feedback_gain"]) == -1 / 9


def test_xlsx_has_names_as_text_and_numbers_as_numbers():
    names = [*AWKWARD, "{=1+1}", "http://example.org"]
    sheet = openpyxl.load_workbook(io.BytesIO(render(problem_table(names), "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(n, "s") for n in names]
    assert (sheet["B2"].value, sheet["B2"].data_type) == (20, "n")


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_xlsx_keeps_any_text_for_a_second_reader_too():
    names = [*AWKWARD, " a\tb\n", "bell\x07", "_x0041_", "<&>"]
    content = render(problem_table(names), "xlsx")
    assert list(pd.read_excel(io.BytesIO(content), engine="calamine")["problem"]) == names
    sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True).active
    assert (sheet.max_row, sheet.max_column) == (len(names) + 1, problem_table().frame.shape[1])


def test_a_caption_defines_the_columns_unless_it_is_the_users_own():
    table = problem_table()
    for format in ("markdown", "latex"):
        assert b"Labels needed: The labels with which" in render(table, format)
        assert b"Labels needed: " not in render(table.arrange(caption="Mine"), format)


def test_a_corpus_goes_by_its_title_and_the_users_own_is_marked():
    frame = pd.DataFrame(
        {"corpus": ["webkb", "mine"], "title": ["WebKB", "mine"], "origin": ["reference", "own"]}
    )
    table = Table("corpora", "Corpora.", frame, ("corpus",)).arrange(columns=["corpus"])
    assert re.search(
        r"WebKB +\|\n\| \*\*mine\*\*.*in bold", render(table, "markdown").decode(), re.S
    )
    assert re.search(
        r"WebKB \\\\\n\\textbf\{mine\}.*in bold", render(table, "latex").decode(), re.S
    )
    assert b'"mine","mine","own"' in render(table, "csv")


def test_xlsx_refuses_more_rows_than_a_sheet_holds(monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 9)
    with pytest.raises(TextgaugeError, match="csv or parquet"):
        render(problem_table(), "xlsx")


def test_markdown_keeps_its_columns_and_marks():
    lines = render(problem_table([*AWKWARD, "two\nlines"]), "markdown").decode().splitlines()
    rows = [[c.strip() for c in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines[4:-2]]
    assert rows[0] == [r"R\&D_50%", "20", "≥ 1,235 [1,111–1,358]", "0.01 (0.00)", "-0.111"]
    assert [row[0] for row in rows[1:5]] == [
        r"\[draft\] (provisional)",
        r"a\<b\|c (not learnable)",
        "α≥β (not scored)",
        "音楽 (not ranked)",
    ]
    assert rows[3][1:3] == ["–", "–"]
    assert rows[-1][0] == "two lines"
    for words in ("lower bound", "Provisional:", "Not learnable:", "Not ranked:", "Not scored:"):
        assert words in lines[-1]


def test_people_get_the_first_words_and_programs_all():
    table = problem_table(["a"])
    table = replace(table, frame=table.frame.assign(top_words=[list("uvwxyz")]))
    table = table.arrange(columns=["top_words"])
    assert b"| u, v, w, x, y |" in render(table, "markdown")
    assert b"u, v, w, x, y, z" in render(table, "csv")


def test_latex_shows_awkward_names_and_marks(tmp_path):
    names = [*AWKWARD, "Žluťoučký café", "музыка", "他", "她", 'a--b "c" ~^\\{#$']
    text = compile_tables(tmp_path, [render(problem_table(names), "latex")])
    squeezed = re.sub(r"\s", "", text)
    for name in (
        "R&D",
        "50%",
        "[draft](provisional)",
        "a<b|c",
        "α≥β",
        "YinLe",
        "=1+1",
        "*star",
        "muzyka",
    ):
        assert name in squeezed
    for words in ("Ta(U+4ED6)", "Ta(U+5979)", "a--b", "≥1,235[1,111–1,358]", "100%&more"):
        assert words in squeezed
    assert "Provisional" in text


@pytest.mark.slow
@pytest.mark.parametrize("options", ["10pt", "12pt"])
def test_latex_fits_the_page_with_any_names_and_columns(tmp_path, options):
    rng = random.Random(options)
    blocks = [(0, 128)] * 5 + [(128, 0x500), (0x1E00, 0x2300), (0x900, 0x980), (0x1F300, 0x1F700)]

    def name():
        length = rng.choice([1, 4, 12, 40])
        return "".join(chr(rng.randrange(*rng.choice(blocks))) for _ in range(length))

    long = problem_table([*(name() for _ in range(150)), "W" * 900, "m" * 90, "ABCDHOU" * 9])
    wide = problem_table().arrange(columns=long.on_offer, digits=10)
    empty = problem_table().arrange(problems=["a<b|c"], learnable=True, label="other")
    sources = [render(table, "latex") for table in (long, wide.arrange(label="a #%\\ b"), empty)]
    text = compile_tables(tmp_path, sources, options)
    assert "Continued" in text
    assert "Part 2 of" in text


def test_each_part_of_a_wide_table_tells_its_rows_apart():
    table = problem_table(["same"] * 6)
    parts = render(table.arrange(columns=table.on_offer, digits=10), "latex").split(b"toprule")[1:]
    assert len(parts) > 1
    assert all(b"\n6 & same" in part for part in parts)


@pytest.mark.slow
def test_latex_fits_two_columns(tmp_path):
    narrow = problem_table().arrange(columns=["problem", "labels_needed", "I_pc"], label="narrow")
    sources = [render(table, "latex") for table in (narrow, problem_table())]
    assert b"{table}" in sources[0]
    assert b"{table*}" in sources[1]
    assert compile_tables(tmp_path, sources, "twocolumn").count("[draft]") == 2


@pytest.mark.slow
@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
def test_a_long_table_leaves_the_papers_columns_as_they_were(tmp_path, columns):
    long = render(problem_table([f"row{k}" for k in range(90)]), "latex")
    after = rb"After: \ifdim\columnwidth<\textwidth twocolumn\else onecolumn\fi"
    text = compile_tables(tmp_path, [b"Before.\n\n" + long + after], columns)
    assert all(words in text for words in ("row0", "row89", f"After: {columns}"))
