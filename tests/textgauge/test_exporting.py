import csv
import io
import json
import re
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tests.filled import AWKWARD_CORPUS, AWKWARD_LABELS, copy_filled
from textgauge import export
from textgauge.bench.errors import TextgaugeError
from textgauge.commands.cli import app
from textgauge.registry.queries import Results, View
from textgauge.reports.figures import FIGURES
from textgauge.reports.kit.commands import export_command
from textgauge.reports.tables import TABLES


@pytest.fixture(autouse=True)
def results(home):
    return Results(copy_filled(home))


def run(*words):
    return CliRunner().invoke(app, ["export", *words], catch_exceptions=False)


def test_a_few_things_are_listed_first_and_all_are_one_step_away():
    few, every = (re.findall(r"(?m)^  (\S+)  ", run(*more).output) for more in ([], ["--all"]))
    assert {"leaderboard", "site", "kit"} <= set(few) and len(few) <= 12
    assert sorted(every) == sorted([*TABLES, *FIGURES, "site", "kit"])
    assert f"For {len(every) - len(few)} more" in run().output


@pytest.mark.slow
def test_json_on_standard_output_has_the_frames_numbers(results):
    command = [sys.executable, "-m", "textgauge", "export", "problems", "--corpus", AWKWARD_CORPUS]
    done = subprocess.run([*command, "--format", "json"], capture_output=True, check=True)
    records = {record["problem"]: record for record in json.loads(done.stdout)}
    assert set(records) == {*AWKWARD_LABELS, "rare"}
    assert records["rare"]["I_pc"] is None
    expected = results.problems(AWKWARD_CORPUS).set_index("problem")
    for column in ("max_f1", "I_pc", "labels_needed", "I_pc_corrected", "feedback_gain"):
        assert records["音楽"][column] == expected.loc["音楽", column]


def test_the_command_that_the_page_shows_gives_what_python_gives():
    view = {"corpora": (AWKWARD_CORPUS,), "threshold": 0.8, "corrected": True}
    choices = {"columns": "problem,C_i", "sort": "C_i", "descending": True, "top": 3, "digits": 0}
    command = export_command("problems", View(**view), format="latex", **choices)
    latex = export("problems", format="latex", **view, **choices)
    assert run(*shlex.split(command)[2:]).stdout == latex
    assert "threshold 80" in latex


def test_the_default_is_csv():
    assert len(list(csv.DictReader(io.StringIO(run("leaderboard").stdout)))) == 8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "file", "start"),
    [
        ("difficulty", "a.tex", b"% Needs"),
        ("curves", "a.PARQUET", b"PAR1"),
        ("feedback", "a.xlsx", b"PK"),
        ("profiles", "a.svg", b"<svg"),
        ("profiles", "a", b"%PDF"),
    ],
)
def test_the_format_follows_the_files_ending(tmp_path, name, file, start):
    assert run(name, "--output", str(tmp_path / file)).stdout == ""
    assert (tmp_path / file).read_bytes().startswith(start)


def test_an_empty_table_says_why():
    result = run("subsets", "--corpus", AWKWARD_CORPUS, "--format", "json")
    assert json.loads(result.stdout) == []
    assert "nothing for subsets" in result.stderr


def test_all_are_listed_on_request():
    assert {"difficulty", "profiles", "kit"} <= set(run("--all").stdout.split())


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("leaderbord", {}, "Tables: leaderboard"),
        ("leaderboard", {"format": "docx"}, "csv, latex"),
        ("leaderboard", {"format": "pdf"}, "csv, latex"),
        ("leaderboard", {"corpora": "nope"}, "nope"),
        ("leaderboard", {"protocol": "nope"}, "nope"),
        ("leaderboard", {"learnable": True}, "Choose corpora"),
        ("profiles", {"format": "csv"}, "pdf"),
        ("profiles", {"top": 3}, "not a table, so leave out top="),
        ("profiles", {"width": 3}, "1 or 2"),
        ("active-random-tree", {"corpora": AWKWARD_CORPUS}, "--methods"),
        ("kit", {"format": "csv"}, "zip"),
    ],
)
def test_a_mistake_is_explained_and_spares_the_file(tmp_path, name, options, message):
    (tmp_path / "old").write_text("kept")
    with pytest.raises(TextgaugeError, match=message):
        export(name, tmp_path / "old", **options)
    assert (tmp_path / "old").read_text() == "kept"


def test_an_ending_that_names_another_kind_of_file_is_refused(tmp_path):
    with pytest.raises(TextgaugeError, match="'pdf'"):
        export("leaderboard", tmp_path / "table.pdf")


def test_no_export_lands_on_the_registry(results):
    before = results.registry.path.stat()
    with pytest.raises(TextgaugeError, match="own files"):
        export("leaderboard", results.registry.path, format="csv")
    assert results.registry.path.stat().st_mtime_ns == before.st_mtime_ns


def test_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(TextgaugeError, match="Cannot write"):
        export("leaderboard", tmp_path / "missing" / "a.csv")
