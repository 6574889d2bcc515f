"""The paper kit: one zip with all that a paper needs, and a document that shows it."""

import io
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from textgauge.bench.errors import TextgaugeError
from textgauge.dashboard.report.captions import describe_setting, protocol_of
from textgauge.dashboard.report.formats import render
from textgauge.dashboard.report.formats.tex_text import escape_prose
from textgauge.dashboard.report.kit.citations import corpus_entries, method_entries
from textgauge.dashboard.report.kit.commands import reproduce_script
from textgauge.dashboard.report.kit.methods import methods_paragraph
from textgauge.dashboard.report.table import Table
from textgauge.dashboard.report.tables import TABLES, why_empty

if TYPE_CHECKING:
    from textgauge.registry.queries import Results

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


def build_kit(results: "Results", *, paths: bool = True) -> bytes:
    """The user's own corpora in detail, among all the others.

    Without `paths`, the commands that name the user's own files are left out.
    """
    protocol = protocol_of(results)
    if protocol is None or results.corpora().empty:
        raise TextgaugeError(why_empty(results, "kit"))
    own = results.corpora().query("origin != 'reference'")["corpus"]
    focus = results.with_view(corpora=tuple(own)) if len(own) else results
    files = dict([*_tables(results, focus), *_figures(results, focus)])
    inputs = [name.removesuffix(".tex") for name in files if name.endswith(".tex")]
    # A long table would overtake the floats before it, so each starts a page.
    body = "\n".join(
        rf"\clearpage\input{{{name}}}\clearpage"
        if rb"\begin{longtable}" in files[f"{name}.tex"]
        else rf"\input{{{name}}}"
        for name in inputs
    )
    paragraph = methods_paragraph(results, protocol)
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


def _tables(results: "Results", focus: "Results") -> Iterator[tuple[str, bytes]]:
    for name, recipe in TABLES.items():
        shown = focus if "problem" in recipe.columns else results
        if recipe.in_kit and not (table := recipe(shown)).frame.empty:
            yield f"tables/{name}.tex", render(table, "latex")
            yield f"tables/{name}.csv", render(table, "csv")


def _figures(results: "Results", focus: "Results") -> Iterator[tuple[str, bytes]]:
    from textgauge.dashboard.report.figures import FIGURES, render_figure

    for name, figure in FIGURES.items():
        shown = focus if figure.of_one_corpus else results
        if (chart := figure.build(shown)) is not None:
            caption = f"{figure.caption} {describe_setting(shown, methods=False)}"
            yield f"figures/{name}.tex", (_FIGURE % (name, escape_prose(caption), name)).encode()
            yield f"figures/{name}.pdf", render_figure(chart, "pdf", 2)
            yield (
                f"figures/{name}.csv",
                render(Table(name, caption, figure.data(shown), ()), "csv"),
            )
