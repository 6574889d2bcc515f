"""The paper kit: one zip with all that a paper needs, and a document that shows it."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.queries import Results
from textgauge.reports.captions import per_class_corpora, protocol_of
from textgauge.reports.formats import render
from textgauge.reports.formats.tex_text import escape_prose
from textgauge.reports.kit.citations import corpus_entries, method_entries
from textgauge.reports.kit.commands import reproduce_script
from textgauge.reports.kit.methods import methods_paragraph
from textgauge.reports.table import Table
from textgauge.reports.tables import TABLES, why_empty

MAX_IN_DETAIL = 10  # corpora; a row for each class of more would fill dozens of pages
_PROVENANCE = ("model", "embedding", "forecast")  # bear on the methods, whether shown or not
_MAIN = r"""% Compile with: pdflatex main; bibtex main; pdflatex main; pdflatex main
\documentclass{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{booktabs,longtable,graphicx,caption}
\setlength{\emergencystretch}{3em}
\begin{document}
\section*{Method}
\input{methods}
\bibliographystyle{plain}
{\raggedright\bibliography{references}}
\clearpage
%s
\end{document}
"""
_FIGURE = r"""\begin{figure}[tbp]
\centering
\includegraphics[width=\linewidth,height=0.8\textheight,keepaspectratio]{figures/%s.pdf}
\caption{%s}\label{fig:%s}
\end{figure}
"""


class _Exhibit(NamedTuple):
    """A table or a figure."""

    frame: pd.DataFrame  # what it shows
    files: dict[str, bytes]


def build_kit(results: Results, *, paths: bool = True) -> bytes:
    """The user's own corpora in detail, among all the others.

    It has per-class results only if those corpora do. Without `paths`, the commands that name the
    user's own files are left out.
    """
    protocol = protocol_of(results)
    if protocol is None or results.corpora().empty:
        raise TextgaugeError(why_empty(results, "kit"))
    own = results.corpora().query("origin != 'reference'")["corpus"]
    focus = results.with_view(corpora=tuple(own)) if len(own) else results
    exhibits = [*_tables(results, focus), *_figures(results, focus)]
    files = {name: content for exhibit in exhibits for name, content in exhibit.files.items()}
    inputs = [name.removesuffix(".tex") for name in files if name.endswith(".tex")]
    # A long table would overtake the floats before it, so each starts a page.
    body = "\n".join(
        rf"\clearpage\input{{{name}}}\clearpage"
        if rb"\begin{longtable}" in files[f"{name}.tex"]
        else rf"\input{{{name}}}"
        for name in inputs
    )
    paragraph = methods_paragraph(results, protocol, [exhibit.frame for exhibit in exhibits])
    entries = {key: entry for key, entry in method_entries().items() if key in paragraph}
    for _, corpus in results.corpora().iterrows():
        entries |= corpus_entries(corpus)
    texts = {
        "main.tex": _MAIN.replace("%s", body),
        "methods.tex": paragraph,
        "references.bib": "\n\n".join(entries.values()) + "\n",
        "reproduce.sh": reproduce_script(results, paths=paths),
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as kit:
        for name, content in ({n: text.encode() for n, text in texts.items()} | files).items():
            kit.writestr(name, content)
    return output.getvalue()


def _tables(results: Results, focus: Results) -> Iterator[_Exhibit]:
    has_classes = not per_class_corpora(focus).empty
    for name, kind in TABLES.items():
        if not kind.in_kit or not (kind.whole_task or has_classes):
            continue
        lists_classes = bool({"problem", "label"} & set(kind.columns))
        if lists_classes and len(focus.corpora()) > MAX_IN_DETAIL:
            continue
        table = kind(focus if lists_classes else results)
        if len(table.frame):
            files = {
                f"tables/{name}.tex": render(table, "latex"),
                f"tables/{name}.csv": render(table, "csv"),
            }
            yield _Exhibit(table.frame.filter([*table.columns, *_PROVENANCE]), files)


def _figures(results: Results, focus: Results) -> Iterator[_Exhibit]:
    from textgauge.reports.figures import FIGURES, render_figure

    has_classes = not per_class_corpora(focus).empty
    for name, figure in FIGURES.items():
        shown = focus if figure.of_one_corpus else results
        if not figure.in_kit or not (figure.whole_task or has_classes):
            continue
        frame = figure.data(shown)
        if len(frame) and (chart := figure.draw(frame, shown)) is not None:
            caption = figure.full_caption(shown)
            files = {
                f"figures/{name}.tex": (_FIGURE % (name, escape_prose(caption), name)).encode(),
                f"figures/{name}.pdf": render_figure(chart, "pdf", 2),
                f"figures/{name}.csv": render(Table(name, caption, frame, ()), "csv"),
            }
            yield _Exhibit(frame, files)
