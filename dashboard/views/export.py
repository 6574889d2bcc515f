"""Export: tables, figures, the paper kit and results bundles."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import streamlit as st

from textgauge.bench.wording import listed
from textgauge.dashboard import address, state
from textgauge.dashboard.components import controls, settings, widgets
from textgauge.dashboard.components.downloads import FIGURE_WIDTHS, download_button
from textgauge.dashboard.components.grid import draw_table
from textgauge.dashboard.components.planner import ask_question, choose_target
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.server import access
from textgauge.registry.queries import MEASURES, TASK_MEASURES, Results
from textgauge.registry.queries.task.question import Question
from textgauge.reports.cells import full_caption, shown_columns
from textgauge.reports.choices import FIGURE_FORMATS, MAX_DIGITS
from textgauge.reports.columns import describe
from textgauge.reports.figures import FIGURES, render_figure
from textgauge.reports.formats import FORMATS, render
from textgauge.reports.kinds import Kind, grouped
from textgauge.reports.kit import build_kit
from textgauge.reports.kit.commands import export_command
from textgauge.reports.table import Table
from textgauge.reports.tables import TABLES, why_empty

PREVIEW_ROWS = 30
_DEFAULT = "As usual"
_SPREADS = {"": _DEFAULT, "none": "Nothing", "sd": "Standard deviation", "interval": "95% interval"}
# The parameters that mean something for one table only.
_OF_A_TABLE = ("columns", "problems", "learnable", "order", "top", "reverse", "caption")


def show() -> None:
    question = "Tables and figures for a paper, and results for a colleague."
    if (everything := widgets.open_page("Export", question, filters=False)) is None:
        return
    with st.container(horizontal=True):
        results = settings.filter_corpora(everything)
        titles = widgets.corpus_options(results)
        chosen = controls.several("Corpora", "only", titles, placeholder=f"All {len(titles)}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        measures = TASK_MEASURES + MEASURES if len(everything.task()) else MEASURES
        results = results.with_view(
            measure=widgets.choose_column("Rank by", measures, "measure", width=345)
        )
        results = settings.choose_model(results, everything.task())
    if not widgets.has_corpora(results):
        return
    parts = {"Tables": _tables, "Figures": _figures, "Paper kit": _kit, "Results bundle": _bundle}
    part, tab = controls.tabs("part", parts.keys())
    with tab:
        parts[part](results.with_view(corpora=tuple(chosen)))


def _titles(kinds: Mapping[str, Kind]) -> controls.Groups:
    return {
        group: {name: kind.title for name, kind in members.items()}
        for group, members in grouped(kinds).items()
    }


def _with_question(results: Results, name: str) -> Results:
    """Draw the planner's controls, if this table or figure is a plan."""
    if name == "plan":
        return results.asking(Question(choose_target("F1")))
    return results.asking(ask_question()) if name in ("forecast", "forecast-curves") else results


def _tables(results: Results) -> None:
    name = controls.grouped_select("Table", "table", _titles(TABLES), _OF_A_TABLE)
    results = _with_question(results, name)
    whole = TABLES[name](results)
    if whole.frame.empty:
        st.info(escape(why_empty(results, name)))
        return
    choices = _choices(whole)
    table = whole.arrange(**choices)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        formats = {key: format.title for key, format in FORMATS.items()}
        format = controls.segments("Format", "format", formats, "latex")
        output = f"{name}.{FORMATS[format].extension}"
        download_button(f"Download {formats[format]}", partial(render, table, format), output)
    st.caption(escape(full_caption(table, shown_columns(table.head(1)))))
    draw_table(table, most=PREVIEW_ROWS)
    if format in ("latex", "markdown"):
        preview = table.head(PREVIEW_ROWS)
        st.code(render(preview, format).decode(), language=format, height=320, wrap_lines=True)
    else:
        st.caption("This format has full precision, the marks, and column names for programs.")
        if FORMATS[format].text:
            st.code(render(table.head(10), format).decode(), language=None)
    columns, problems = ",".join(choices.pop("columns")), choices.pop("problems")
    _command(name, results, columns=columns, problem=problems, **choices, output=output)


def _choices(table: Table) -> dict[str, Any]:
    """The arguments of `Table.arrange`."""
    frame, labels = table.frame, {column: describe(column).label for column in table.on_offer}
    columns = controls.several("Columns, in order", "columns", labels, table.columns)
    choices: dict[str, Any] = {"columns": [] if tuple(columns) == table.columns else columns}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices["sort"] = controls.select("Order by", "order", {"": _DEFAULT, **labels}) or None
        choices["top"] = controls.number("Number of rows", "top", 1, 10**7, placeholder="All")
        choices["digits"] = controls.number(
            "Decimal places", "digits", 0, MAX_DIGITS, placeholder=_DEFAULT
        )
        choices["spread"] = controls.select("Beside each mean", "spread", _SPREADS) or None
    choices["caption"] = controls.text("Caption", "caption", placeholder=_DEFAULT)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices["problems"] = []
        if "problem" in frame:
            names = list(frame["problem"].unique())
            choices["problems"] = controls.several("Problems", "problems", names, placeholder="All")
        if "learnable" in frame:
            choices["learnable"] = controls.toggle("Learnable problems only", "learnable")
        choices["descending"] = controls.toggle("Reverse the order", "reverse")
    return choices


def _figures(results: Results) -> None:
    name = controls.grouped_select("Figure", "figure", _titles(FIGURES))
    results = _with_question(results, name)
    chart = state.remembered(FIGURES[name].build, results)
    if chart is None:
        st.info(escape(why_empty(results, name)))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widths = {str(columns): words for columns, words in FIGURE_WIDTHS.items()}
        width = int(controls.segments("Width", "width", widths, "2"))
        format = controls.segments("Format", "kind", {key: key.upper() for key in FIGURE_FORMATS})
        make = partial(render_figure, chart, format, width)
        download_button(f"Download {format.upper()}", make, f"{name}.{format}")
    st.image(state.remembered(_picture, results, name, width), width=430 * width)
    st.caption(escape(FIGURES[name].full_caption(results)))
    _command(name, results, width=width, output=f"{name}.{format}")


def _picture(results: Results, name: str, width: int) -> bytes:
    chart = state.remembered(FIGURES[name].build, results)
    assert chart is not None
    return render_figure(chart, "png", width)


def _kit(results: Results) -> None:
    st.markdown(
        "One zip that ranks these corpora, and shows your own class by class. It holds\n"
        "- the tables in LaTeX and the figures in PDF, each with its data\n"
        "- a methods paragraph, written from the settings that really ran\n"
        "- BibTeX for the methods and the corpora\n"
        "- the commands that reproduce it all, and `main.tex`, which shows it all"
    )
    make = partial(build_kit, results, paths=access.is_private())
    download_button("Download the paper kit", make, "kit.zip")
    st.caption("It is made when you click, which takes some seconds for many corpora.")
    _command("kit", results, output="kit.zip")


def _bundle(results: Results) -> None:
    from textgauge.registry.bundles.transfer import bundle_what_is_complete, partly_scored

    st.markdown(
        "Send scored corpora to a colleague, who adds them with `textgauge import FILE`. "
        "A bundle holds results and class names, and no documents."
    )
    corpora, registry = results.corpora(), state.registry()
    if not results.view.corpora:
        corpora = corpora[corpora["origin"] != "reference"]
    if corpora.empty:
        st.info("Every copy of textgauge has these results already. Add a corpus of your own.")
        return
    names, titles = list(corpora["corpus"]), results.titles()
    st.text(f"In the bundle, under every protocol: {listed(list(corpora['title']))}.")
    if unfinished := partly_scored(registry, names):
        left_out = listed([f"{titles[name]} under {protocol}" for name, protocol in unfinished])
        st.warning(f"Left out, because scoring has not finished: {escape(left_out)}.")
    words = access.shows_text() and controls.toggle("Include each class's top words", "words")
    make = partial(bundle_what_is_complete, registry, names, words=words)
    download_button("Download the bundle", make, "results.zip")


def _command(name: str, results: Results, **options: Any) -> None:
    st.caption("The same from the command line")
    view = results.view  # the command finds the default methods by itself
    view = view if address.asked("instances") else replace(view, instance_method=None)
    view = view if address.asked("features") else replace(view, feature_method=None)
    options = asdict(results.question) | options
    st.code(export_command(name, view, **options), language="bash", wrap_lines=True)
