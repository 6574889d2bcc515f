"""`textgauge report` and `textgauge export site`: what they hold, withhold and leave alone."""

import re
from functools import partial

import pytest

import textgauge
from tests.checking import flipped
from tests.filled import AWKWARD_CORPUS, copy_filled
from tests.synthetic import topic_frame
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles.reference import PACK
from textgauge.reports.corpus.overview import overview
from textgauge.reports.corpus.report import file_stem
from textgauge.reports.corpus.source import _without_folders
from textgauge.reports.html.charts import live_chart
from textgauge.reports.html.sections import Renderer
from textgauge.reports.site.files import _published

SECRET = "zanzibarian"


@pytest.fixture
def filled(home):
    return copy_filled(home)


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing them is most of the time that a small report or site takes."""
    monkeypatch.setattr("textgauge.reports.html.charts.page_svg", lambda chart, width: "")
    monkeypatch.setattr("textgauge.reports.site.files.live_script", lambda: "")


@pytest.mark.usefixtures("filled")
def test_a_report_gives_the_frames_numbers_in_both_forms():
    report = textgauge.report("hard", target=0.5)
    [task] = textgauge.task("hard").to_dict("records")
    page = report.to_html()
    for text in page, report.to_markdown(), report._repr_html_():
        assert f"Its difficulty is forecast at {task['difficulty']:.2f}" in text
        assert all(f"{f1:.2f}" in text for f1 in textgauge.task_classes("hard")["f1"])
        assert all(part in text for part in ("Label budget", "0.50", "Wrong labels", "Audit"))
    assert "<svg" in page and "<html" not in report._repr_html_()
    assert not re.search(r"""(src|href)=(?!"data:)|url\((?!#)|@import""", page)


@pytest.mark.slow
@pytest.mark.usefixtures("filled", "no_charts")
@pytest.mark.parametrize("corpus", ["binary", "grouped", "shuffled", "quick", "own split"])
def test_every_kind_of_corpus_has_a_report(corpus):
    report = textgauge.report(corpus, protocol="bednar" if corpus == "own split" else "standard")
    assert "Source and method" in report.to_html()
    assert not re.search(r"\bnan\b|<NA>|\bNone\b(?! of)", str(report))


@pytest.mark.usefixtures("filled")
def test_a_report_names_the_model_that_it_falls_back_on():
    assert "These scores are with words." in str(
        textgauge.report("binary", model="words+embeddings")
    )


@pytest.mark.slow
@pytest.mark.usefixtures("no_charts")
def test_documents_folders_and_other_corpora_stay_private(command, tmp_path, monkeypatch):
    frame = topic_frame(200, signal=0.6)
    frame["text"] = (frame["label"] == "class0").map({True: f"{SECRET} ", False: ""}) + frame[
        "text"
    ]
    frame = flipped(frame.iloc[[*range(200), *range(9)]].reset_index(drop=True), 15)[0]
    frame.to_csv(path := tmp_path / "mine.csv", index=False)
    topic_frame(100, signal=0.6, seed=2).to_csv(tmp_path / "confidential.csv", index=False)
    command("score", path, "--splits", 2, "--embeddings", "none")
    command("score", tmp_path / "confidential.csv", "--methods", "task", "--embeddings", "none")

    textgauge.export("site", tmp_path / "site", corpora="mine")
    report = textgauge.report("mine")
    pages = [page.read_text(encoding="utf-8") for page in (tmp_path / "site").iterdir()]
    everything = " ".join([report.to_html(), report.to_markdown(), *pages])
    assert "textgauge score mine.csv" in report.to_markdown()
    assert not re.search(f"{SECRET}|confidential|{re.escape(tmp_path.name)}", everything)
    assert not any(" ".join(text.split()[:4]) in everything for text in frame["text"])

    monkeypatch.chdir(tmp_path)
    assert command("report", "mine", "--with-text").status == 0
    assert SECRET in (tmp_path / "mine-report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("score /home/ann/a.csv --pool '/home/ann/my b.csv'", "score a.csv --pool 'my b.csv'"),
        (r"score 'C:\Users\ann\a.csv' --delimiter '\t'", r"score a.csv --delimiter '\t'"),
        (
            "score hf://datasets/a/b --label-separator /",
            "score hf://datasets/a/b --label-separator /",
        ),
    ],
)
def test_a_command_loses_its_folders_and_nothing_else(stored, shown):
    assert _without_folders(stored) == shown


@pytest.mark.usefixtures("filled")
def test_a_card_keeps_its_own_text_however_often_the_report_is_written(tmp_path):
    before, after = "---\nlicense: mit\n---\n# Caf\xe9".encode("latin-1"), b"## Licence\n"
    (card := tmp_path / "README.md").write_bytes(before)
    textgauge.report("binary", card)
    card.write_bytes(card.read_bytes() + after)
    textgauge.report("easy", card)
    text = card.read_bytes()
    assert text.startswith(before + b"\n\n") and text.endswith(b"\n" + after)
    assert re.findall(rb"## How hard is (\w+)", text) == [b"easy"]


@pytest.mark.usefixtures("filled")
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["report", "eazy"], "no corpus 'eazy'. Use one of: easy"),
        (["report", "easy", "-o", "a.pdf"], "ends in .html or .md"),
        (["report", "easy", "-o", "absent/a.md"], "folder that exists"),
        (["export", "site"], "Name it with --output"),
        (["export", "site", "-o", "site"], "name it with --corpus"),
        (["export", "site", "-o", "site", "--corpus", "easy", "--top", "3"], "leave out --top"),
    ],
    ids=str,
)
def test_a_mistake_gets_its_cure_and_writes_nothing(command, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    ran = command(*words)
    assert ran.status == 1 and cause in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


@pytest.mark.slow
@pytest.mark.usefixtures("filled", "no_charts")
def test_a_site_replaces_and_removes_only_what_it_wrote(tmp_path):
    def files():
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    (folder := tmp_path / "pages").mkdir()
    (folder / "CNAME").write_text("mine")
    (folder / "index.html").write_text("mine")
    with pytest.raises(TextgaugeError, match=r"already holds index\.html"):
        textgauge.export("site", folder, corpora="binary")
    assert files() == {"CNAME": b"mine", "index.html": b"mine"}

    (folder / "index.html").rename(folder / "corpus-notes.html")
    textgauge.export("site", folder, corpora=["binary", AWKWARD_CORPUS])
    (folder / "copy.html").write_bytes(files()["corpus-binary.html"])
    assert any(name.startswith("corpus-r-d") for name in files())
    textgauge.export("site", folder, corpora="binary")
    assert {"CNAME", "corpus-notes.html", "copy.html", "corpus-binary.html"} <= set(files())
    (folder / "copy.html").unlink()
    text = b" ".join(files().values()).decode()
    assert "[draft]" not in text
    assert set(re.findall(r'(?:href|src)="(?!data:)([^"]*)', text)) <= set(files())


@pytest.mark.slow
@pytest.mark.usefixtures("filled")
def test_the_site_has_the_shipped_corpora_and_only_those_of_the_user_that_are_named(monkeypatch):
    def published(**view):
        return set(_published(textgauge.results(**view)).corpora()["corpus"])

    monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(PACK))
    every = textgauge.results().corpora()
    shipped = set(every.loc[every["origin"] == "reference", "corpus"])
    assert len(shipped) > 60 and published() == shipped
    assert published(corpora="easy") == shipped | {"easy"}
    assert published(corpora=["easy", "webkb"]) == {"easy", "webkb"}


@pytest.mark.usefixtures("filled")
@pytest.mark.parametrize("corpus", ["hard", "grouped"])
def test_a_page_is_the_same_when_all_corpora_are_read_at_once(corpus):
    renderer, results = Renderer(partial(live_chart, link=str)), textgauge.results()
    one, other = (renderer.section(overview(r, corpus)) for r in (results, results.at_once()))
    assert one == other


def test_file_names_are_safe_and_differ_even_where_case_does_not_count():
    names = ["a", "A", "a ", "../a", "a/b", "a-b", "音楽", "?", "*", "x" * 300, "x" * 301, "-a"]
    stems = list(map(file_stem, names))
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,69}", stem) for stem in stems)
    assert len(set(stems)) == len(names) and file_stem("ag_news-2") == "ag_news-2"
