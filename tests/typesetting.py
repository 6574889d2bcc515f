"""Compile LaTeX as a user would, and fail on anything that spoils the page."""

import re
import shutil
import subprocess

from tests.conftest import need

_FAULTS = re.compile(
    r"^(?:Overfull|Missing character|LaTeX Warning: (?:Float too large|Citation|Label `)).*",
    re.MULTILINE,
)


def compile_document(folder, *, bibliography=False):
    """The text of `folder/main.tex` as a PDF."""
    need(shutil.which("pdflatex") and shutil.which("pdftotext"), "needs pdflatex and pdftotext")
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main"]
    for command in [latex, *[["bibtex", "main"], latex] * bibliography, latex]:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
    assert _FAULTS.findall((folder / "main.log").read_text(errors="replace")) == []
    return subprocess.check_output(["pdftotext", "-layout", "main.pdf", "-"], cwd=folder, text=True)


def compile_tables(folder, sources, options=""):
    """Tables in a bare article, the narrowest page that they are likely to meet."""
    body = "\n\\clearpage\n".join(source.decode("ascii") for source in sources)
    (folder / "main.tex").write_text(
        f"\\documentclass[{options}]{{article}}\n\\usepackage{{booktabs,longtable}}\n"
        f"\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )
    return compile_document(folder)
