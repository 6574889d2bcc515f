"""`check` and `compare`, as commands and from Python."""

import codecs
import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

import textgauge
from tests.bench.task.tasks import several_labels
from tests.checking import flipped, noisy_frame
from tests.synthetic import topic_frame

ON_WORDS = ("--embeddings", "none")
FRAME, FLIPPED = noisy_frame(signal=0.4)
FRAME = FRAME.assign(id=[f"d{row}" for row in range(1, 301)])


@pytest.fixture
def noisy(tmp_path):
    FRAME.to_csv(path := tmp_path / "noisy.csv", index=False)
    return path


def test_the_report_names_the_suspects_and_nothing_is_changed_or_stored(command, noisy, home):
    before = noisy.read_bytes()
    done = command("check", noisy)
    assert done.status == 0 and "checked on words alone" in " ".join(done.err.split())
    assert all(f"line {row + 1}, id d{row}: labelled" in done.out for row in FLIPPED)
    assert "are confused most" in done.out
    assert noisy.read_bytes() == before and not home.exists()


def test_the_table_points_into_the_users_file(command, noisy):
    FRAME.assign(text=FRAME["text"].mask(FRAME.index == 1, "")).to_csv(noisy, index=False)
    table = pd.read_csv(io.StringIO(command("check", noisy, "--all", *ON_WORDS).out))
    assert list(table)[:8] == [
        "row",
        "line",
        "id",
        "label",
        "suggested",
        "score",
        "text",
        "decision",
    ]
    assert (table["line"] == table["row"] + 1).all() and table["decision"].isna().all()
    assert len(table) == 299 and table["score"].is_monotonic_decreasing
    columns = ["id", "label", "text"]
    assert (
        table[columns].to_numpy().tolist()
        == FRAME.loc[table["row"] - 1, columns].to_numpy().tolist()
    )
    listed = json.loads(command("check", noisy, "--format", "json", *ON_WORDS).out)
    assert {each["row"] for each in listed} == set(table["row"][table["suspect"]]) == FLIPPED
    report = json.loads(command("check", noisy, "--json", *ON_WORDS).out)
    assert len(report["documents"]) == report["suspects"] == 15


@pytest.mark.slow
def test_text_stays_text_in_a_spreadsheet_and_on_a_terminal(command, noisy, tmp_path):
    risky = FRAME.assign(text="=1+1 \x1b[2J[red] " + FRAME["text"], label="@" + FRAME["label"])
    risky.to_csv(noisy, index=False)
    shown = command("check", noisy, "-o", tmp_path / "s.xlsx", *ON_WORDS).out
    assert "\x1b" not in shown and "[red]" in shown
    first = openpyxl.load_workbook(tmp_path / "s.xlsx").worksheets[0][2]
    assert first[6].data_type == "s" and first[6].value.startswith("=1+1")
    command("check", noisy, "-o", tmp_path / "s.csv", *ON_WORDS)
    table = pd.read_csv(tmp_path / "s.csv")
    assert table[["label", "suggested", "text"]].map(lambda cell: cell[0] == "'").all(axis=None)


def test_the_output_cannot_replace_what_is_read_or_the_registry(command, noisy, tmp_path, home):
    before = noisy.read_bytes()
    (link := tmp_path / "link.csv").symlink_to(noisy)
    (names := tmp_path / "names.txt").write_text("a\nb\n")
    (copy := tmp_path / "snips.csv").write_bytes(before)
    for arguments in (
        (noisy, "-o", noisy),
        (noisy, "-o", link),
        (tmp_path, "-o", tmp_path / "new.csv"),
        (noisy, "--label-names", names, "-o", names),
        ("snips", "--corpora", tmp_path, "-o", copy),
        (noisy, "--format", "csv", "-o", home / "registry.duckdb"),
    ):
        done = command("check", *arguments)
        assert done.status == 1 and "Nothing was written" in done.err
    with pytest.raises(textgauge.TextgaugeError, match="is being read"):
        textgauge.check(noisy, output=link)
    assert noisy.read_bytes() == copy.read_bytes() == before and names.read_text() == "a\nb\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--format", "pdf"), "csv, json, xlsx"),
        (("--json", "--format", "csv"), "Only one of"),
        (("--label-column", "id"), "Error: "),
        (("--embeddings", "missing.npy"), "cannot be read"),
    ],
)
def test_a_mistake_gets_a_message(command, noisy, arguments, message):
    done = command("check", noisy, *arguments)
    assert done.status == 1 and message in done.err


def test_labels_are_lists_only_where_a_document_has_several():
    report = textgauge.check(*several_labels(), all=True, embeddings="none", progress=False)
    assert {len(labels) for labels in report.documents["label"]} == {1, 2}
    clean = textgauge.check(topic_frame(90, signal=0.6), embeddings="none", progress=False)
    assert clean.documents.empty and list(clean.documents) == list(report.documents)


def test_a_hard_corpus_gets_a_ranked_list_and_no_count(command, tmp_path):
    topic_frame(120, signal=0).to_csv(path := tmp_path / "hard.csv", index=False)
    shown = command("check", path, "-o", tmp_path / "list.csv", *ON_WORDS).out
    assert "cannot tell how many" in shown and "The most doubtful labels" in shown
    listed = pd.read_csv(tmp_path / "list.csv", encoding="utf-8-sig")
    assert len(listed) == 50 and listed["score"].is_monotonic_decreasing
    assert (tmp_path / "list.csv").read_bytes().startswith(codecs.BOM_UTF8)


def test_annotators_are_reported_and_their_ties_come_first(command, tmp_path):
    frame = topic_frame(90, signal=0.4).assign(id=range(90))
    careless = frame.assign(label=np.roll(frame["label"], 1))
    votes = {"ann": frame, "bob": frame[1:], "cy": careless}
    votes["cy"].loc[0, "label"] = "other"
    table = pd.concat([each.assign(annotator=name) for name, each in votes.items()])
    table.to_csv(path := tmp_path / "votes.csv", index=False)
    shown = " ".join(command("check", path, *ON_WORDS).out.split())
    assert "Krippendorff's alpha is" in shown and "The annotator “cy” disagrees" in shown
    assert "1 document has no label" in shown and "tie line 2, id 0:" in shown


def test_a_users_own_probabilities_join_the_check():
    clean = topic_frame(240, 12, signal=0.02).replace({"label": {"class": ""}}, regex=True)
    frame, rows = flipped(clean, 12)
    chances = 0.01 + 0.88 * np.eye(12)[clean["label"].astype(int)]  # in the order of the numbers
    chances[min(set(range(240)) - {row - 1 for row in rows})] = np.nan

    def top(probabilities):
        report = textgauge.check(
            frame, probabilities=probabilities, all=True, embeddings="none", progress=False
        )
        return set(report.documents["row"][:12])

    assert top(chances) == top(pd.DataFrame(chances).iloc[:, ::-1]) == rows
    for faulty, cause in (
        (chances[1:], "240 rows"),
        (chances - 0.5, "between 0 and 1"),
        (pd.DataFrame(chances).add_prefix("p"), "no classes"),
    ):
        with pytest.raises(textgauge.TextgaugeError, match=cause):
            top(faulty)


@pytest.mark.slow
def test_score_mentions_the_check_that_the_command_makes(command, noisy):
    report = textgauge.check(noisy, embeddings="none", progress=False)
    arguments = "score", noisy, "--methods", "check", *ON_WORDS
    assert (
        f"Labels     At least {report.summary['estimated_wrong']} of 300" in command(*arguments).out
    )
    stored = json.loads(command(*arguments, "--json").out)["check"]
    assert len(stored.pop("overlaps")) == len(report.overlaps)
    assert stored == pytest.approx(report.summary)
    assert list(textgauge.results().check("noisy").documents["row"]) == list(
        report.documents["row"]
    )


def score(name, frame, methods="check"):
    textgauge.score(frame, name=name, methods=methods, embeddings="none", progress=False, jobs=1)


@pytest.mark.slow
def test_compare_fails_only_when_asked_and_agrees_with_the_stored_scores(command):
    frame = topic_frame(1150, 3, length=12, signal=0.35)
    score("old", frame)
    score("new", flipped(frame, 60)[0])
    assert command("compare", "old", "new").status == 0
    assert command("compare", "new", "old", "--fail-if-worse").status == 0
    done = command("compare", "old", "new", "--fail-if-worse", "--json")
    found, task = json.loads(done.out), textgauge.task().set_index("corpus")
    assert (done.status, found["verdict"], found["relabelled"]) == (1, "worse", 60)
    for version in ("old", "new"):
        assert found[f"f1_{version}"] == pytest.approx(task["f1_all"][version])
        assert found[f"difficulty_{version}"] == pytest.approx(task["difficulty"][version])
    assert found["difficulty_change_low"] > 0 and any(each["moved"] for each in found["classes"])


@pytest.mark.slow
def test_compare_warns_of_gains_from_dropping_and_merging(command):
    frame = topic_frame(300, 4, signal=0.06)
    documents = textgauge.check(frame, all=True, embeddings="none", progress=False).documents
    score("old", frame)
    score("dropped", frame.drop(documents["row"][:60] - 1))
    score("merged", frame.replace({"label": {"class0": "class1", "class2": "class3"}}))
    assert "only from dropping hard documents" in command("compare", "old", "dropped").out
    report = textgauge.compare("old", "merged")
    assert report.summary["forecast"] and report.classes["edit"][0] == "merged"
    [caution] = report.summary["cautions"]
    assert "only from merging classes" in caution


@pytest.mark.slow
def test_compare_says_what_is_missing(command, noisy):
    score("plain", FRAME, methods="task")
    assert "or with --methods check" in command("compare", "plain", "plain").err
    assert "Score it first" in command("compare", "plain", noisy).err
    assert "There is no corpus 'plian'" in command("compare", "plian", "plain").err
