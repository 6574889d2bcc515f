"""Scoring and queueing with the request's options as keywords."""

from dataclasses import fields

from textgauge.registry.jobs.queue import submit_job
from textgauge.registry.scoring.pipeline.events import Progress
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import Scoring


def score_with(registry, reading, on_progress=None, on_event=None, **options):
    """Returns the corpus's name. `on_event` gets every event, and `on_progress` only the counts."""
    with Scoring(registry, reading, _take_request(options), **options) as scoring:
        for event in scoring:
            if on_event:
                on_event(event)
            if on_progress and isinstance(event, Progress):
                on_progress(event)
    return scoring.name


def submit_with(registry, paths, **options):
    return submit_job(registry, paths, _take_request(options), **options)


def _take_request(options):
    """Without embeddings unless they are asked for: they are slow, and need a download."""
    given = {f.name: options.pop(f.name) for f in fields(ScoreRequest) if f.name in options}
    return ScoreRequest(**{"embeddings": "none"} | given)
