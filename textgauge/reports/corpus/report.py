"""One corpus's report, in each form that it can be sent in."""

import hashlib
import re
from dataclasses import dataclass, field

from anyascii import anyascii

from textgauge.registry.queries import Results
from textgauge.reports.blocks import Section, Text
from textgauge.reports.corpus.overview import overview
from textgauge.reports.html.page import made_with, notebook_html, page_html
from textgauge.reports.html.sections import Renderer
from textgauge.reports.markdown import heading_markdown, section_markdown
from textgauge.reports.selecting import shipped_names

_STEM_LENGTH = 60


@dataclass(frozen=True)
class Report:
    """A notebook shows it as the HTML file looks, and `print` gives its Markdown."""

    title: str
    section: Section = field(repr=False)

    @classmethod
    def of(cls, results: Results, corpus: str, *, with_text: bool = False) -> "Report":
        """Among the shipped corpora alone, so that it names none of the user's others."""
        results = results.with_view(corpora=(*shipped_names(results), corpus))
        with results.registry.read():  # one connection for all its parts
            return cls(results.titles()[corpus], overview(results, corpus, with_text=with_text))

    def to_html(self) -> str:
        """A whole page, which needs no other file and no network."""
        return page_html(self.title, Renderer().section(self.section))

    def to_markdown(self) -> str:
        """A section for a data set's card. It has no charts."""
        heading = heading_markdown(f"How hard is {self.title}?", 2)
        first, *rest = self.section
        return f"{heading}\n\n{section_markdown([first, Text(made_with()), *rest])}\n"

    def __str__(self) -> str:
        return self.to_markdown()

    def _repr_html_(self) -> str:
        return notebook_html(self.title, Renderer().section(self.section))


def file_stem(corpus: str) -> str:
    """A name that every disk and address takes, and that differs for each corpus, even in case."""
    words = re.findall("[a-z0-9]+(?:_[a-z0-9]+)*", anyascii(corpus).lower())
    stem = "-".join(words)[:_STEM_LENGTH] or "corpus"
    return stem if stem == corpus else f"{stem}.{hashlib.sha256(corpus.encode()).hexdigest()[:8]}"
