"""Every browsing page and tab, drawn without a browser."""

import re
from pathlib import Path

import pytest

from tests.dashboard.drawing import run_page
from tests.filled import AWKWARD_CORPUS, AWKWARD_LABELS, score_frame
from tests.kept import copy_of
from tests.scoring import score_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.reading import read_corpus
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.views.corpus import PARTS
from textgauge.registry.db.database import Registry
from textgauge.registry.queries import Results
from textgauge.registry.queries.per_class.correlations import LOG
from textgauge.registry.scoring.pipeline.events import RankStored
from textgauge.reports.across_corpora.relations import RELATIONS
from textgauge.reports.glossary import GLOSSARY

CORPUS_TABS = list(PARTS)
TABS = {
    "leaderboard": {"ranking": ["Task", "Corpora", "Problems", "Profiles"]},
    "corpus": {"tab": CORPUS_TABS},
    "problem": {"problem": ["class1"]},
    "instances_features": {"compare": ["Profile", "Complexity", "Across methods"]},
    "findings": {"finding": ["difficulties", "embeddings", "relations", "backtest"]},
    "support_vectors": {"proxy": ["Support vectors", "Fisher ratio"]},
    "feedback": {"gain": ["Problems", "Corpora", "Gain and complexity"]},
}
PLACES = [(name, {k: v}) for name, tabs in TABS.items() for k in tabs for v in tabs[k]]
RAW = [name for name in GLOSSARY if "_" in name and not GLOSSARY[name].symbol]
UNWORDED = re.compile(rf"\b(nan|None|<NA>|{'|'.join(RAW)})\b")


def draw(name, **address):
    app = run_page(name, **address)
    elements = [*app.title, *app.markdown, *app.caption, *app.info, *app.metric, *app.code]
    text = " ".join(element.value for element in elements).replace("\\", "")
    assert not UNWORDED.search(text)
    return text


@pytest.mark.parametrize("name", TABS)
def test_an_empty_registry_says_so(name):
    assert "No corpus has been scored yet" in draw(name)


@pytest.mark.parametrize(
    "settings",
    [{}, pytest.param({"protocol": "bednar"}, marks=pytest.mark.slow)],
    ids=["standard", "bednar"],
)
@pytest.mark.parametrize(("name", "address"), PLACES, ids=str)
def test_every_tab_is_drawn_in_words(filled, name, address, settings):
    assert "No corpus has been scored yet" not in draw(name, **address, **settings)


@pytest.mark.parametrize(
    ("name", "address"),
    [
        *(("leaderboard", {"ranking": tab}) for tab in TABS["leaderboard"]["ranking"]),
        ("leaderboard", {"tasks": "sentiment", "domain": ""}),
        *((name, {}) for name in ("instances_features", "support_vectors", "feedback", "export")),
    ],
    ids=str,
)
def test_filters_that_match_nothing_say_so(home, name, address):
    copy_of(unlike_corpora, home)
    assert "No corpus matches" in draw(name, **{"language": "German", "domain": "news"} | address)


def unlike_corpora(registry):
    for seed, details in enumerate(
        [
            {"language": "German"},
            {"language": "English", "domain": "news", "task_kind": "sentiment"},
        ]
    ):
        frame = topic_frame(60, 2, seed=seed)
        score_frame(registry, f"corpus{seed}", frame, methods="task", details=details)


def test_a_corpus_that_cannot_be_learnt_is_explained(filled):
    assert "It is not ranked" in draw("corpus", corpus="shuffled", tab="Overview", corrected="true")


@pytest.mark.slow
def test_a_grouped_corpus_and_one_without_intervals_are_drawn(filled):
    assert "typical class" in draw("corpus", corpus="grouped", tab="Overview")
    assert "too few splits for a verdict" in draw("problem", of="quick")


def test_each_kind_of_problem_is_explained(filled):
    assert "Not scored" in draw("problem", of=AWKWARD_CORPUS, problem="rare")
    assert "not learnable" in draw("problem", of="shuffled", corrected="true")
    assert "Asking about words" in draw("problem", of=AWKWARD_CORPUS, problem=AWKWARD_LABELS[-1])


@pytest.mark.slow
def test_the_planner_says_when_a_target_is_out_of_reach(filled):
    assert "Out of reach" in draw("problem", of="shuffled", target="0.95")
    assert "Out of reach" not in draw("problem", of="easy", target="0.5")


@pytest.mark.parametrize("name", ["whole-task", "method", "scores"])
def test_the_method_page_shows_the_manual_and_its_links_stay_within_the_dashboard(name):
    manual = (Path(__file__).parents[2] / f"docs/{name}.md").read_text(encoding="utf-8")
    app = run_page("method", doc=name)
    shown = "\n".join(part.value for part in [*app.markdown, *app.header, *app.subheader])
    assert all(line.strip("# ") in shown for line in manual.splitlines()[1:] if "](" not in line)
    assert all(
        link.startswith(("http", "#", "/method")) for link in re.findall(r"]\((.*?)\)", shown)
    )


@pytest.mark.slow
def test_the_whole_task_leads_and_a_corpus_without_it_says_how_to_get_one(whole, monkeypatch):
    monkeypatch.setenv("TEXTGAUGE_HOME", str(whole.registry.home))
    assert "Only per-class results are stored for old" in draw("leaderboard")
    assert "may have seen a public corpus" in draw("leaderboard", model="words embeddings")
    assert "To get one, score its documents again" in draw("corpus", corpus="old")

    for row in whole.task("subtle").to_dict("records"):
        cards = run_page("corpus", corpus="subtle", model=row["model"]).metric
        assert (cards[0].label, cards[0].value) == (
            "Difficulty",
            escape(f"{row['difficulty']:.2f}"),
        )
    assert "those of words are shown" in draw("corpus", corpus="plain", model="words+embeddings")
    for tab in CORPUS_TABS:
        draw("corpus", corpus="pilot", tab=tab)  # which has no per-class results
    assert "no results for single classes" in draw("problem", of="pilot")

    gain = whole.embedding_gains()["gain_1000"][0]
    assert f"by {gain:+.2f} at 1,000" in draw("findings", finding="embeddings")


def test_the_overview_of_relations_has_each_ones_verdict_and_figures(filled):
    relations = Results(Registry()).relations().query("tasks == 'all'")
    overview = run_page("findings", finding="relations").table[0].value
    assert list(overview["Relation"].str.partition("  \n")[0]) == [*map(escape, RELATIONS.values())]
    for cell, row in zip(overview["All"], relations.to_dict("records"), strict=True):
        assert f" {row['holds'].capitalize()}]" in cell
        assert escape(f"r = {row['pearson']:z.2f}") in cell
        assert escape(f"within: {row['pearson_within']:z.2f}") in cell


def test_support_vectors_stand_against_labels_needed_and_r_follows_the_scale(filled):
    for log, prefix in (("false", ""), ("true", LOG)):
        fit = Results(Registry()).correlation(f"{prefix}support_vectors", f"{prefix}labels_needed")
        text = draw("support_vectors", against="labels_needed", log=log)
        assert f"(r = {fit['pearson'][0]:.2f}," in text.replace(":red[]", "")


def test_only_the_owner_sees_the_path_in_a_command(monkeypatch):
    command = "textgauge score /private/mine.csv"
    score_frame(Registry(), "mine", topic_frame(60, 2), splits=1, command=command)
    assert command in draw("corpus", tab="Source")
    monkeypatch.setattr("textgauge.dashboard.server.access.is_private", lambda: False)
    assert "/private" not in draw("corpus", tab="Source")


@pytest.mark.slow
def test_a_corpus_that_has_a_rank_and_no_curve_yet_can_be_browsed():
    def stop(event):
        if isinstance(event, RankStored):
            raise KeyboardInterrupt

    large = read_corpus(topic_frame(1200, 3, length=8, signal=0.2))
    with pytest.raises(KeyboardInterrupt):
        score_with(Registry(), large, name="early", methods="task", on_event=stop)
    assert "Its difficulty is" in draw("corpus", corpus="early")
    for name, address in PLACES:
        if name in ("leaderboard", "corpus", "findings"):
            draw(name, **address)
