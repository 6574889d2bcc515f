"""`textgauge demo`."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from typer import Option

from textgauge.bench.corpora.options import ReadOptions
from textgauge.commands.dashboard import Browser, Port
from textgauge.commands.flags import with_flags
from textgauge.commands.score import resumable
from textgauge.registry.scoring.request import ScoreRequest


@with_flags
def demo(
    *,
    port: Port = None,
    browser: Browser = True,
    dashboard: Annotated[bool, Option(help="Serve the dashboard afterwards.")] = True,
    request: Annotated[ScoreRequest, "embeddings"],
) -> None:
    """Score a sample (SciPy's docstrings), then open the dashboard."""
    with resumable():
        from textgauge.bench.corpora.reading import read_corpus
        from textgauge.bench.corpora.sample import SAMPLE_NAME, sample_details, sample_frame
        from textgauge.commands.score_output import score_and_report
        from textgauge.registry.db.database import Registry
        from textgauge.registry.store.corpora import name_holder
        from textgauge.workflows.sources import Source

        reading = replace(read_corpus(sample_frame()), name=SAMPLE_NAME, format="sample")
        content = reading.corpus.content_hash
        if name_holder(Registry(), SAMPLE_NAME) not in (None, content):  # from another SciPy
            reading = replace(reading, name=f"{SAMPLE_NAME}-{content[:6]}")
        name = score_and_report(Source(reading, sample_details(), [], ReadOptions()), request)
    if dashboard:
        from textgauge.dashboard.server.launch import serve

        serve(port, open_browser=browser, page=f"corpus?{urlencode({'corpus': name})}")
