import json
from collections import Counter
from dataclasses import fields

import pytest
import typer
from typer.testing import CliRunner

from tests.bench.corpora.projects import UNCLEAR
from tests.bench.corpora.saving import CLASSES, ROWS, delimited, save
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.errors import Option
from textgauge.bench.settings import arguments_for
from textgauge.commands.cli import app
from textgauge.commands.flags import with_flags


def inspect(folder, content, *flags):
    path = save(folder, {"corpus.csv": content}) / "corpus.csv"
    result = CliRunner().invoke(app, ["inspect", str(path), *flags], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_json_has_what_was_read_and_found(tmp_path, home):
    report = json.loads(inspect(tmp_path, delimited([*ROWS, ("no label", "")]), "--json"))
    assert (report["documents"], report["classes"]) == (30, CLASSES)
    assert (report["multi_label"], report["unlabelled"], report["parts"]) == (False, 1, {})
    assert {tuple(finding) for finding in report["findings"]} == {
        ("kind", "message", "counts", "examples")
    }
    assert not home.exists()


def test_the_report_shows_the_columns_and_keeps_text_literal(tmp_path):
    shown = inspect(tmp_path, delimited([*ROWS, *[("wipe \x1b[2J", "[/red]")] * 2]))
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert {"Text from text", "Labels from label"} <= set(lines)
    assert "[/red] (2)" in shown
    assert "\\x1b[2J" in shown
    assert "\x1b" not in shown


def test_every_option_has_a_flag_that_gives_it_back():
    given = []
    program = typer.Typer()

    @program.command()
    @with_flags
    def command(options: ReadOptions):
        given.append(options)

    values = {field.name: f"--{field.name}" for field in fields(ReadOptions)}
    special = {"text_columns": ("a", "b c"), "exact_labels": True, "header": False}
    special |= {"pool": ("a.csv", "b.csv"), "predictions": ("llm",), "votes": False}
    wanted = [ReadOptions(), ReadOptions(**values | special)]
    for options in wanted:
        CliRunner().invoke(program, list(arguments_for(options)), catch_exceptions=False)
    assert given == wanted


@pytest.mark.parametrize(("files", "question", "cures"), UNCLEAR.values(), ids=UNCLEAR)
def test_the_flags_that_a_question_names_answer_it(tmp_path, files, question, cures):
    command = ["inspect", str(save(tmp_path, files)), "--json"]
    asked = CliRunner().invoke(app, command).exception.message
    assert question in asked
    for keyword, (value, documents) in cures.items():
        flags = Option(keyword, value).as_arguments()
        assert flags[0] in asked
        report = json.loads(CliRunner().invoke(app, command + flags).stdout)
        assert report["classes"] == Counter(label for _, label in documents)
