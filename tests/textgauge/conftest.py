from types import SimpleNamespace

import pytest

from tests.synthetic import topic_frame
from textgauge.commands import cli


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `textgauge` in this process. An error with a traceback fails the test."""
    monkeypatch.setenv("COLUMNS", "200")

    def command(*arguments):
        monkeypatch.setattr("sys.argv", ["textgauge", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ending.value.code, out=out, err=err)

    return command


@pytest.fixture
def topics(tmp_path):
    path = tmp_path / "topics.csv"
    topic_frame().to_csv(path, index=False)
    return path
