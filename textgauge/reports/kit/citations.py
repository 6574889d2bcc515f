"""BibTeX for the methods and for each corpus."""

import re
from importlib.resources import files

import pandas as pd

from textgauge.reports.formats.tex_text import escape

_ENTRY = re.compile(r"^\s*@\w+\s*\{\s*([\w:./-]+)\s*,.*?(?=^\s*@|\Z)", re.MULTILINE | re.DOTALL)


def method_entries() -> dict[str, str]:
    return _entries((files(__package__) / "methods.bib").read_text("utf-8"))


def corpus_entries(corpus: pd.Series) -> dict[str, str]:
    """By key. A corpus that came without a citation is identified by its content."""
    if entries := _entries(corpus["details"].get("bibtex") or ""):
        return entries
    fingerprint = escape(corpus["content_hash"][:12])
    key = f"corpus-{fingerprint}"
    return {
        key: f"@misc{{{key},\n"
        f"  key = {{{fingerprint}}},\n"
        f"  title = {{{{{_balanced(escape(corpus['corpus']))}}}}},\n"
        f"  note = {{{corpus['documents']:,} documents, content hash {fingerprint}}}\n}}"
    }


def _entries(bibtex: str) -> dict[str, str]:
    ascii_only = re.sub(r"[^\x00-\x7f]+", lambda match: f"{{{escape(match[0])}}}", bibtex)
    return {match[1]: match[0].strip() for match in _ENTRY.finditer(ascii_only)}


def _balanced(latex: str) -> str:
    """BibTeX counts escaped braces too."""
    return latex.replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")
