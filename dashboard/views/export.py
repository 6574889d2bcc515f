"""Export: tables, figures, the paper kit and results bundles."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from textgauge.dashboard import state
from textgauge.dashboard.components.downloads import DOWNLOAD_ICON, table_button
from textgauge.dashboard.components.grid import draw_table
from textgauge.dashboard.components.text import escape
from textgauge.dashboard.report.columns import describe
from textgauge.dashboard.report.formats import FORMATS, render
from textgauge.dashboard.report.kit import build_kit
from textgauge.dashboard.report.kit.commands import export_command
from textgauge.dashboard.report.table import MAX_DIGITS, Table
from textgauge.dashboard.report.tables import TABLES, why_empty
from textgauge.dashboard.server import access
from textgauge.registry.queries import Results

PREVIEW_ROWS = 300
_SPREADS = {"none": "Nothing", "sd": "Standard deviation", "interval": "95% interval"}
_IN_ADDRESS: dict[str, Any] = {"bind": "query-params"}
_BUTTON: dict[str, Any] = {"type": "primary", "icon": DOWNLOAD_ICON}


def show() -> None:
    st.title("Export")
    everything = state.results()
    names = sorted(everything.corpora()["corpus"], key=str.casefold)
    if not names:
        st.info("There is nothing to export yet. Add a corpus first.")
        return
    parts = {"Tables": _tables, "Figures": _figures, "Paper kit": _kit, "Results bundle": _bundle}
    part = st.segmented_control(
        "What to export",
        list(parts),
        default="Tables",
        required=True,
        label_visibility="collapsed",
        key="part",
        **_IN_ADDRESS,
    )
    chosen = st.multiselect(
        "Corpora", names, placeholder=f"All {len(names)}", key="only", **_IN_ADDRESS
    )
    parts[part](state.results(corpora=tuple(chosen)) if chosen else everything)


def _tables(results: Results) -> None:
    name = st.selectbox(
        "Table", TABLES, format_func=lambda name: TABLES[name].title, key="table", **_IN_ADDRESS
    )
    whole = TABLES[name](results)
    if whole.frame.empty:
        st.info(escape(why_empty(results, name)))
        return
    choices = _choices(whole)
    table = whole.arrange(**choices)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        format = st.segmented_control(
            "Format",
            list(FORMATS),
            default="latex",
            required=True,
            format_func=lambda format: FORMATS[format].title,
            wrap=True,
            key="format",
            **_IN_ADDRESS,
        )
        table_button(table, format, f"Download {FORMATS[format].title}", **_BUTTON)
    preview = table.arrange(top=PREVIEW_ROWS)
    st.caption(escape(table.caption))
    draw_table(preview, key="export-preview")
    if len(table.frame) > PREVIEW_ROWS:
        st.caption(f"The preview has the first {PREVIEW_ROWS} of {len(table.frame):,} rows.")
    if format in ("latex", "markdown"):
        st.code(render(preview, format).decode(), language=format, height=320, wrap_lines=True)
    else:
        st.caption("This format has full precision, the marks, and column names for programs.")
        if FORMATS[format].text:
            st.code(render(table.arrange(top=10), format).decode(), language=None)
    columns, problems = ",".join(choices.pop("columns")), choices.pop("problems")
    output = f"{name}.{FORMATS[format].extension}"
    _command(name, results, columns=columns, problem=problems, **choices, output=output)


def _choices(table: Table) -> dict[str, Any]:
    """The arguments of `Table.arrange`, from widgets that each table has its own set of."""

    def label(column: str) -> str:
        return describe(column).label

    frame, key = table.frame, f"export-{table.name}"
    columns = st.multiselect(
        "Columns, in order", table.on_offer, table.columns, label, key=f"{key}-columns"
    )
    choices: dict[str, Any] = {"problems": [], "columns": columns}
    if tuple(columns) == table.columns:
        choices["columns"] = []
    with st.expander("Rows, order, digits and caption"):
        if "problem" in frame:
            choices["problems"] = st.multiselect(
                "Problems", frame["problem"].unique(), placeholder="All", key=f"{key}-problems"
            )
        if "learnable" in frame:
            choices["learnable"] = st.checkbox("Learnable problems only", key=f"{key}-learnable")
        left, right = st.columns(2)
        choices["sort"] = left.selectbox(
            "Order by", table.on_offer, None, label, key=f"{key}-sort", placeholder="As usual"
        )
        choices["top"] = right.number_input(
            "Number of rows", 1, value=None, placeholder="All", key=f"{key}-top"
        )
        choices["descending"] = st.checkbox("Reverse the order", key=f"{key}-descending")
        left, right = st.columns(2)
        choices["digits"] = left.number_input(
            "Decimal places", 0, MAX_DIGITS, None, placeholder="As usual", key=f"{key}-digits"
        )
        choices["spread"] = right.selectbox(
            "Beside each mean",
            _SPREADS,
            None,
            _SPREADS.__getitem__,
            key=f"{key}-spread",
            placeholder="As usual",
        )
        choices["caption"] = st.text_input("Caption", placeholder="As usual", key=f"{key}-caption")
    return choices


def _figures(results: Results) -> None:
    from textgauge.dashboard.report import figures

    offered = figures.FIGURES
    name = st.selectbox(
        "Figure", offered, format_func=lambda name: offered[name].title, key="figure", **_IN_ADDRESS
    )
    chart = offered[name].build(results)
    if chart is None:
        st.info(escape(why_empty(results, name)))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widths = {1: "One column", 2: "Two columns"}
        width = st.segmented_control(
            "Width",
            list(widths),
            default=2,
            required=True,
            format_func=widths.__getitem__,
            key="width",
            **_IN_ADDRESS,
        )
        format = st.segmented_control(
            "Format",
            list(figures.FORMATS),
            default="pdf",
            required=True,
            format_func=str.upper,
            key="kind",
            **_IN_ADDRESS,
        )
        make = partial(figures.render_figure, chart, format, width)
        label = f"Download {format.upper()}"
        st.download_button(label, make, f"{name}.{format}", on_click="ignore", **_BUTTON)
    st.image(figures.render_figure(chart, "png", width), width=430 * width)
    st.caption(escape(offered[name].caption))
    _command(name, results, width=width, output=f"{name}.{format}")


def _kit(results: Results) -> None:
    st.markdown(
        "One zip that ranks these corpora, and shows your own problem by problem. It holds\n"
        "- the tables in LaTeX and the figures in PDF, each with its data\n"
        "- a methods paragraph, written from the settings that really ran\n"
        "- BibTeX for the methods and the corpora\n"
        "- the commands that reproduce it all, and `main.tex`, which shows it all"
    )
    make = partial(build_kit, results, paths=access.is_private())
    st.download_button("Download the paper kit", make, "kit.zip", on_click="ignore", **_BUTTON)
    st.caption("It is made when you click, which takes some seconds for many corpora.")
    _command("kit", results, output="kit.zip")


def _bundle(results: Results) -> None:
    from textgauge.registry.bundles.transfer import write_bundle

    st.markdown(
        "Send scored corpora to a colleague, who adds them with `textgauge import FILE`. "
        "A bundle holds results and class names, and no documents."
    )
    corpora, registry = results.corpora(), state.registry()
    if not results.view.corpora:
        corpora = corpora[corpora["origin"] != "reference"]
    names = list(corpora["corpus"])
    if not names:
        st.info("Every copy of textgauge has these results already. Add a corpus of your own.")
        return
    st.text(f"In the bundle: {', '.join(names)}")
    words = access.shows_text() and st.checkbox("Include each class's top words")

    def make() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "bundle.zip")
            write_bundle(registry, names, path, words=words)
            return path.read_bytes()

    st.download_button("Download the bundle", make, "results.zip", on_click="ignore", **_BUTTON)


def _command(name: str, results: Results, **options: Any) -> None:
    st.caption("The same from the command line")
    st.code(export_command(name, results.view, **options), language="bash", wrap_lines=True)
