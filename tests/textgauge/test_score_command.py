import json
import re
import shlex
import signal
import subprocess
import sys

import pytest
from pandas.testing import assert_frame_equal

import textgauge
from tests.kept import copy_of
from tests.registry.stored import score
from tests.synthetic import topic_frame
from textgauge.bench.per_class.study import Study
from textgauge.reports.per_class.sentences import roughly

QUICK = ("--splits", 2, "--methods", "committee-active")


def files_of(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_the_summary_gives_labels_needed_and_the_rank_per_class(command, topics, tmp_path):
    topic_frame(signal=0.6).to_csv(tmp_path / "plain.csv", index=False)
    command("score", tmp_path / "plain.csv", *QUICK)
    result = command("score", topics, "--language", "Made-up", "--domain", "tests", "--details")
    row = textgauge.leaderboard().set_index("corpus").loc["topics"]
    read, summary = result.out.split("\ntopics: ")
    assert result.status == 0
    assert re.search(r"Documents +300", read)
    assert f"a typical class needs {roughly(row, 'labels_needed')} " in summary
    assert "ranks 2 of 2 corpora" in summary
    assert all(f"class{k}" in summary for k in range(3))
    assert "Scoring" in result.err and "Scoring" not in result.out
    assert (row["language"], row["domain"], row["splits"]) == ("Made-up", "tests", 10)


@pytest.mark.slow
@pytest.mark.parametrize("methods", ["svm-full", "committee-ig", "svm-random", "feedback"])
def test_any_method_alone_has_a_summary_and_a_plan(command, topics, methods):
    scored = command("score", topics, "--splits", 1, "--methods", methods, "--details")
    planned = command("plan", "topics")
    assert (scored.status, planned.status) == (0, 0)
    assert "class2" in scored.out
    brief = command("score", topics, "--splits", 1, "--methods", methods)
    assert brief.status == 0 and not re.search(r"\bnan\b|<NA>", brief.out)
    assert "export plan" in planned.out
    assert ("class2" in command("export", "plan").out) == (methods == "svm-random")
    assert not re.search(r"\bnan\b|<NA>|None", scored.out + planned.out)


@pytest.mark.slow
def test_a_second_run_does_only_what_is_missing(command, topics):
    assert "12 runs." in command("score", topics, *QUICK).err
    assert "all 12 runs are stored already" in command("score", topics, *QUICK).err
    assert "18 runs, of which 12" in command("score", topics, *QUICK, "--splits", 3).err


@pytest.mark.slow
def test_documents_that_are_stored_under_another_name_say_so(command, topics):
    assert "stored as" not in command("score", topics, *QUICK, "--name", "first").out
    assert "already stored as 'first'" in command("score", topics, *QUICK).out


@pytest.mark.slow
@pytest.mark.parametrize("cached", [False, True])
def test_only_the_first_run_says_that_it_compiles(command, topics, monkeypatch, cached):
    monkeypatch.setattr("textgauge.bench.kernels.compiling.is_cached", lambda: cached)
    assert ("compiling" in command("score", topics, *QUICK).err) != cached


@pytest.mark.slow
def test_a_terminal_gets_a_bar_with_the_time_left(command, topics, monkeypatch):
    monkeypatch.setattr("textgauge.registry.scoring.pipeline.pace._SECONDS_FOR_A_PACE", 0)
    for name, value in {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    result = command("score", topics, *QUICK)
    assert re.search(r"100%.*so far.*\d:\d\d:\d\d.* left", result.err)


@pytest.mark.slow
def test_a_log_gets_lines_with_the_time_left(command, topics, monkeypatch):
    monkeypatch.setattr("textgauge.workflows.progress._SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr("textgauge.registry.scoring.pipeline.pace._SECONDS_FOR_A_PACE", 0)
    err = command("score", topics, *QUICK, "--splits", 10).err
    assert re.search(r"\d+% done, about \d:\d\d:\d\d left", err)
    assert "\x1b" not in err


ONE_CLASS = topic_frame(classes=1).to_csv(index=False)
THREE_CLASSES = topic_frame().to_csv(index=False)


@pytest.mark.parametrize(
    ("content", "options", "cause", "cure"),
    [
        (None, [], "mistake.csv", "path"),
        ("", [], "empty|no rows", "Give|Check"),
        (ONE_CLASS, [], "one class", "Add|label"),
        (THREE_CLASSES, ["--label-column", "topic"], "topic", "label"),
        (THREE_CLASSES, ["--name", "a"], "in use", "--replace"),
        (THREE_CLASSES, ["--methods", "svm"], "no method 'svm'", "svm-active"),
        (THREE_CLASSES, ["--protocol", "bednar"], "own training and test", "split column"),
        (THREE_CLASSES, ["--stop-words", "absent.txt"], "absent.txt", "english, none"),
        (THREE_CLASSES, ["--splits", "0"], "--splits", "1"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_mistake_gets_cause_and_cure_and_changes_nothing(
    command, home, tmp_path, content, options, cause, cure
):
    copy_of(score, home).revision()  # which leaves the locks
    before, path = files_of(home), tmp_path / "mistake.csv"
    if content is not None:
        path.write_text(content)
    result = command("score", path, *options)
    assert result.status != 0
    assert re.search(f"(?s)({cause}).*({cure})", result.err)
    assert files_of(home) == before


def test_a_mistyped_catalog_name_gets_a_suggestion(command):
    assert "Did you mean 20newsgroups?" in command("score", "20_newsgroups").err


@pytest.mark.slow
def test_a_catalog_name_is_read_from_the_folder_with_its_credits(command, tmp_path, monkeypatch):
    topic_frame().to_parquet(tmp_path / "bnc.parquet")
    monkeypatch.setenv("TEXTGAUGE_CORPORA", str(tmp_path))
    assert command("score", "bnc", *QUICK).status == 0
    stored = textgauge.results().corpora().iloc[0]
    assert (stored["corpus"], stored["domain"]) == ("bnc", "mixed")
    assert "Burnage" in stored["details"]["bibtex"]


def test_the_hint_on_wrong_labels_reads_the_same_local_copy(command, tmp_path):
    topic_frame(90).to_parquet(tmp_path / "bnc.parquet")
    [hint] = re.findall(
        "textgauge (check .*)",
        command("score", "bnc", "--corpora", tmp_path, *QUICK, "--details").out,
    )
    assert command(*shlex.split(hint)).status == 0


def test_the_hint_on_wrong_labels_keeps_every_choice_that_bears_on_the_check(command, tmp_path):
    topic_frame(90).rename(columns={"label": "my label"}).to_csv(tmp_path / "a.csv", index=False)
    kept = ["--label-column", "my label", "--stem", "german", "--no-clean", "--seed", "3"]
    kept += ["--embeddings", "none", "--embed-limit", "50", "--jobs", "1"]
    scored = command(
        "score", tmp_path / "a.csv", *kept, "--methods", "check", "--name", "b", "--details"
    )
    [hint] = map(shlex.split, re.findall("textgauge (check .*)", scored.out))
    assert hint == ["check", str(tmp_path / "a.csv"), *kept]
    [protocol] = textgauge.results().protocols()["protocol"]
    stored = textgauge.results(protocol=protocol).check("b").summary
    assert json.loads(command(*hint, "--json").out)["bits"] == pytest.approx(stored["bits"])


@pytest.mark.slow
def test_the_stored_command_reproduces_the_results(command, tmp_path, monkeypatch):
    path, stop_list = tmp_path / "it's $HOME.csv", tmp_path / "stop list.txt"
    frame = topic_frame().rename(columns={"label": "my label"})
    frame.to_csv(path, index=False)
    stop_list.write_text("\n".join(frame["text"][0].split()), encoding="utf-8-sig")
    options = ["--ngrams", 2, "--stem", "german", "--stop-words", stop_list, "--no-clean"]
    command("score", path, *QUICK, *options, "--seed", 3, "--label-column", "my label")
    (protocol,) = textgauge.results().protocols()["protocol"]
    assert re.fullmatch(r"standard\+ngrams-2\+stem-german\+stop-\w+\+no-clean\+seed-3", protocol)
    first = textgauge.results(protocol=protocol)
    curves, stored = first.curves(), first.corpora()["command"][0]

    monkeypatch.setenv("TEXTGAUGE_HOME", str(tmp_path / "other"))
    again = command(*shlex.split(stored)[1:], "--details")
    assert_frame_equal(textgauge.curves(protocol=protocol), curves)
    hints = dict(re.findall(r" textgauge (export|plan) (.*)", again.out))
    assert "class0" in command("export", *shlex.split(hints["export"])).out
    assert "--methods task" in command("plan", *shlex.split(hints["plan"])).out


@pytest.mark.slow
def test_labels_stay_text_on_the_terminal(command, tmp_path):
    names = {"class0": "[bold]x[/red]", "class1": "a\x1b[2Jb", "class2": ":smile:"}
    topic_frame().replace(names).to_parquet(tmp_path / "odd.parquet")
    scored = command("score", tmp_path / "odd.parquet", *QUICK, "--name", "[/odd]", "--details").out
    out = scored.split("\n[/odd], per class: ")[1]
    assert all(name in out for name in ("[bold]x[/red]", "a\\x1b[2Jb", ":smile:"))
    assert "\x1b" not in scored


@pytest.mark.slow
def test_an_interrupted_run_keeps_what_had_finished(command, topics, monkeypatch):
    def interrupted(study, keys, *arguments, run=Study.run):
        yield from run(study, keys[:4], *arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Study, "run", interrupted)
        assert command("score", topics, *QUICK).status == 130
    assert "12 runs, of which 4" in command("score", topics, *QUICK).err


@pytest.mark.slow
def test_ctrl_c_ends_the_process_without_a_traceback(topics):
    arguments = [sys.executable, "-m", "textgauge", "score", topics, "--splits", "200"]
    with subprocess.Popen(
        arguments,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert "Scoring" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        err = process.stderr.read()
    assert process.returncode == 130
    assert "same command" in err and "Traceback" not in err


@pytest.mark.slow
def test_the_plan_gives_labels_or_says_out_of_reach(command, tmp_path):
    topic_frame(signal=0.08).to_csv(tmp_path / "faint.csv", index=False)
    command("score", tmp_path / "faint.csv", "--splits", 5)
    first = textgauge.plan("faint", 0.7).iloc[0]
    reached, missed = (
        json.loads(command("plan", "faint", "--target", target, "--json").out)["classes"]
        for target in (0.7, 1)
    )
    assert reached[0]["labels_low"] < reached[0]["labels"] == pytest.approx(first["labels"])
    assert [row["labels"] for row in missed] == [None] * 6
    assert "such as 0.85" in command("plan", "faint", "--target", 85).err
    assert "faint" in command("plan", "feint").err


@pytest.mark.slow
def test_the_demo_scores_the_sample_and_opens_its_page(command, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "textgauge.dashboard.server.launch.serve", lambda port, **how: opened.append(how["page"])
    )
    assert command("demo").status == 0
    row = textgauge.leaderboard().iloc[0]
    assert (row["corpus"], row["ranked"]) == ("scipy_docstrings", True)
    assert opened == ["corpus?corpus=scipy_docstrings"]
