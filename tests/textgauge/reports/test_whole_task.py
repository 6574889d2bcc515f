"""The whole task in sentences, tables, figures and the paper kit."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from rich.console import Console

from tests.textgauge.reports.test_figures import texts
from textgauge import export
from textgauge.registry.queries import Results
from textgauge.registry.queries.per_class import problems
from textgauge.reports.corpus.summary import summary
from textgauge.reports.figures import FIGURES
from textgauge.reports.formats import render
from textgauge.reports.kit import build_kit
from textgauge.reports.ranking.sections import place_of
from textgauge.reports.tables import TABLES
from textgauge.reports.task.figures import curves_chart
from textgauge.reports.task.sentences import _active, _classes, _other_model, describe_task
from textgauge.reports.terminal.sections import print_section


def printed(results, name):
    console = Console(file=io.StringIO(), width=400)
    print_section(summary(results, name), console)
    return console.file.getvalue()


def test_the_sentences_give_the_frames_numbers(whole):
    words, both = whole.task("subtle").to_dict("records")
    hardest = whole.task_classes("subtle").iloc[0]
    text = " ".join(describe_task(whole, "subtle"))
    assert text.startswith(f"Its difficulty is {words['difficulty']:.2f},")
    for part in (
        "By difficulty it ranks 2 of",
        f"{words['f1_100']:.2f} with 100 random labels, {words['f1_1000']:.2f} with 1,000 and",
        f"at 1,000 labels is {both['f1_1000']:.2f} in place of {words['f1_1000']:.2f}",
        f" is “{hardest['label']}”, with an F1 of {hardest['f1']:.2f}",
    ):
        assert part in text


def test_an_f1_that_embeddings_do_not_change_is_given_once(whole):
    words, both = whole.task("subtle").assign(f1_1000=[0.801, 0.804]).to_dict("records")
    assert _other_model(both, words).endswith("at 1,000 labels stays at 0.80.")


@pytest.mark.parametrize(("margin", "is_clear"), [(0.005, True), (0.03, False)])
def test_a_difference_is_stated_only_where_its_interval_supports_it(whole, margin, is_clear):
    def measured(frame, column, values):
        ends = {f"{column}_{end}": values + by for end, by in (("low", -margin), ("high", margin))}
        return frame.assign(**{column: values}, **ends)

    models = measured(whole.task("subtle"), "f1_1000", np.array([0.80, 0.82])).to_dict("records")
    assert ("too close" in _other_model(*models)) != is_clear
    curves = whole.task_curves("subtle").query("model == 'words'")
    curves = measured(curves, "macro_f1", np.where(curves["selection"] == "active", 0.82, 0.80))
    assert ("too close" in _active(curves)) != is_clear
    classes = measured(whole.task_classes("plain"), "f1", np.array([0.80, 0.82, 0.99]))
    assert ("The hardest class is" if is_clear else "1 other may be as") in _classes(classes)[0]


def test_the_summary_leads_with_the_whole_task_and_names_the_rest_as_per_class(whole):
    first, _, second = printed(whole, "plain").partition("plain, per class: ")
    assert first.startswith("plain: Its difficulty is") and "well-chosen" not in first
    assert second.startswith("Learnt by itself, a typical class needs")


def test_the_summary_of_the_task_alone_reads_no_per_class_results(whole, monkeypatch):
    monkeypatch.setattr(problems, "fetch_runs", pytest.fail)
    text = printed(Results(whole.registry), "pilot")
    assert "reaches a macro F1 of" in text and "per class" not in text and "nan" not in text


def test_old_results_keep_their_rank_per_class_and_say_how_to_get_a_difficulty(whole):
    *per_class, last = place_of(whole, "old")[0].parts
    assert "per class it ranks" in " ".join(per_class)
    assert "score its documents again" in last


def test_the_leaderboard_follows_the_kind_of_measure(whole):
    by_difficulty, per_class = (TABLES["leaderboard"](r) for r in (whole, whole.per_class()))
    assert by_difficulty.columns[:4] == ("rank", "corpus", "difficulty", "f1_100")
    assert per_class.columns[:3] == ("rank", "corpus", "labels_needed")
    assert "per class" in per_class.caption and "model: words" in by_difficulty.caption
    assert b"provisional" not in render(by_difficulty, "markdown")


def test_a_forecast_is_marked_in_tables_and_charts(whole):
    table = TABLES["task"](whole.with_view(corpora=["plain", "noise"]))
    marked = replace(table, frame=table.frame.assign(forecast=[True, False]))
    assert render(marked, "markdown").count(b"(forecast)") == 1
    points = whole.task_curves("plain").query("selection == 'random'")
    chart = curves_chart(points.assign(forecast=points["labels"] > 200), chance=1 / 3)
    assert {"Hollow: forecast, with an 80% band", "guessing"} <= set(texts(chart))


def test_the_curves_are_of_one_corpus_or_of_a_few_side_by_side(whole):
    one, two = (whole.with_view(corpora=names) for names in (["subtle"], ["plain", "subtle"]))
    assert {"Words, random", "Words and embeddings, active"} <= set(
        texts(FIGURES["task-curves"].build(one))
    )
    assert {"plain", "subtle"} <= set(texts(FIGURES["task-curves"].build(two)))


def test_the_format_tells_a_table_from_the_figure_of_its_name(whole):
    home = whole.registry.home
    points = pd.read_csv(io.StringIO(export("task-curves", home=home)))
    assert set(points) >= {"corpus", "model", "selection", "labels", "macro_f1_low", "forecast"}
    assert export("task-curves", format="svg", home=home).startswith("<svg")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("corpus", "told", "untold"),
    [
        ("noise", ["Difficulty is", "validation was repeated"], ["MaxF1", "embedding", "forecast"]),
        ("subtle", ["Difficulty is", "sentence embedding", "perceptrons"], ["feedback"]),
        ("old", ["perceptrons"], ["Difficulty is", "information gain", "validation was repeated"]),
    ],
)
def test_the_kits_methods_describe_only_what_it_uses(whole, corpus, told, untold):
    with zipfile.ZipFile(io.BytesIO(build_kit(whole.with_view(corpora=[corpus])))) as kit:
        methods = kit.read("methods.tex").decode()
        assert ("tables/problems.tex" in kit.namelist()) == ("perceptrons" in told)
    assert [words for words in told + untold if words in methods] == told
