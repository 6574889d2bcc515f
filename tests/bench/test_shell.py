import shlex

import pytest

from textgauge.bench import shell
from textgauge.bench.errors import Option
from textgauge.registry.queries import View
from textgauge.reports.kit.commands import export_command


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", True)


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\Users\zoë\a.csv", r"C:\Users\zoë\a.csv"),
        (r"C:\my files\it's.csv", r'''"C:\my files\it's.csv"'''),
        ("my files\\", r'"my files\\"'),
        ("a&b;c,@(d)|e", '"a&b;c,@(d)|e"'),
        ("", '""'),
        ("it's $(x)", "'it''s $(x)'"),
        ("“a” ‘b’", "'“a” ‘‘b’’'"),
        ("%PATH%", "'%PATH%'"),
    ],
)
def test_a_word_is_quoted_for_windows(word, quoted):
    assert shell.command_line(["score", word]) == f"score {quoted}"


@pytest.mark.usefixtures("windows")
def test_messages_exports_and_stored_commands_use_it():
    assert Option("label_column", "my label").as_flag() == '--label-column "my label"'
    assert export_command("task", View(corpora=("a b",))).endswith('--corpus "a b"')
    stored = shlex.join(["score", r"C:\a b.csv"]) + "\nscore c"
    assert shell.stored_command_line(stored) == 'score "C:\\a b.csv"\nscore c'
    assert shell.stored_command_line("score 'unclosed") == "score 'unclosed"


def test_a_posix_shell_reads_the_same_words(monkeypatch):
    monkeypatch.setattr(shell, "WINDOWS", False)
    words = ["score", "it's $HOME.csv", "", "a\\b"]
    assert shlex.split(shell.command_line(words)) == words
