"""Scoring and queueing with the request's options as keywords."""

from dataclasses import fields

from textgauge.registry.jobs.queue import submit_job
from textgauge.registry.scoring.request import ScoreRequest
from textgauge.registry.scoring.runner import score_corpus


def score_with(registry, reading, **options):
    return score_corpus(registry, reading, _take_request(options), **options)


def submit_with(registry, paths, **options):
    return submit_job(registry, paths, _take_request(options), **options)


def _take_request(options):
    """Without embeddings unless they are asked for: they are slow, and need a download."""
    given = {f.name: options.pop(f.name) for f in fields(ScoreRequest) if f.name in options}
    return ScoreRequest(**{"embeddings": "none"} | given)
