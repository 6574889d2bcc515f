import pytest
from typer.testing import CliRunner

from tests.registry.stored import numbers, score, studies
from textgauge.bench.errors import TextgaugeError
from textgauge.commands.cli import app
from textgauge.registry.db.database import Registry


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_a_corpus_is_listed_renamed_bundled_deleted_and_imported(tmp_path):
    assert "no corpora yet" in run("list")
    score(Registry())
    expected = numbers(Registry())
    run("rename", "a", "[bold]b")
    row = run("list").splitlines()[1]
    assert row.split() == ["[bold]b", "standard", "yours", "120", "2", "2", "complete"]
    run("bundle", "[bold]b", "--output", tmp_path / "b.zip")
    with pytest.raises(TextgaugeError, match="--yes"):
        run("delete", "[bold]b")
    run("delete", "[bold]b", "--yes")
    assert not studies(Registry())
    assert "Imported 'c'" in run("import", tmp_path / "b.zip", "--name", "c")
    assert "Nothing was changed" in run("import", tmp_path / "b.zip")
    assert numbers(Registry(), "c") == expected


@pytest.mark.slow
def test_a_bundle_that_cannot_be_written_or_found_is_explained(tmp_path):
    score(Registry())
    for output in (tmp_path / "no folder" / "a.zip", tmp_path, "."):
        with pytest.raises(TextgaugeError, match="Cannot write"):
            run("bundle", "a", "--output", output)
    with pytest.raises(TextgaugeError, match="There is no file"):
        run("import", tmp_path / "a.zip")
