"""A job's results so far: the whole task's rank and curves, and then each class by itself."""

from textgauge.dashboard import state
from textgauge.dashboard.components.sections import draw
from textgauge.registry.jobs.queue import Job
from textgauge.registry.queries import Results
from textgauge.reports.per_class.sections import early_classes
from textgauge.reports.ranking.sections import place_of


def results_of(job: Job) -> Results | None:
    if job.active and job.replaces:  # the name still shows the results that are to be replaced
        return None
    results = state.results(protocol=job.protocol)
    return results if job.name in results.corpora()["corpus"].array else None


def show_rank(results: Results, job: Job) -> None:
    draw(place_of(results, job.name), key=job.id, protocol=job.protocol)


def show_early_classes(job: Job) -> None:
    if results := results_of(job):
        draw(early_classes(results, job.name))
