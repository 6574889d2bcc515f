"""Time each page's redraw in Chromium, with 100 corpora and 5,000 problems.

    python -m tests.speed.dashboard

A redraw runs from a click until the page has been painted again. It is warm if the server has drawn
that view before, and cold if the results have changed since, so that all must be read again.
While a job is scoring, the figure is the slowest of three redraws. All are in seconds.
"""

import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser.driving import launch_chromium, visit, watched_context
from tests.filled import clone, fill
from tests.scoring import submit_with
from tests.serving import Dashboard
from tests.synthetic import topic_frame
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import cancel_job, list_jobs
from textgauge.registry.jobs.worker import ensure_worker
from textgauge.registry.queries import Results

CORPORA = 96  # beside the shipped ones, this many make 5,000 problems
SWITCH = ".st-key-corrected input"
# Each view, and what to click to draw it again.
PAGES = {
    "/": SWITCH,
    "/?ranking=Problems": SWITCH,
    "/?ranking=Profiles": SWITCH,
    "/corpus?corpus=copy+7": SWITCH,
    "/corpus?corpus=copy+7&tab=Problems": SWITCH,
    "/corpus?corpus=copy+7&tab=Label+planner": SWITCH,
    "/corpus?corpus=copy+7&tab=Micro+and+macro": SWITCH,
    "/problem?of=copy+7": SWITCH,
    "/instances-features": SWITCH,
    "/instances-features?compare=Across+methods": SWITCH,
    "/support-vectors": SWITCH,
    "/feedback": SWITCH,
    "/feedback?gain=Corpora": SWITCH,
    "/feedback?gain=Gain+and+complexity": SWITCH,
    "/export": SWITCH,
    "/replication": ".st-key-judged input",
    "/add-corpus": "header a[href*='/add-corpus']",
    "/method": "header a[href*='/method']",
}
REDRAW = """control => new Promise((done, fail) => {
    const app = document.querySelector('[data-test-script-state]'), start = performance.now();
    const observer = new MutationObserver(() => {
        if (app.dataset.testScriptState !== 'notRunning') return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    });
    observer.observe(app, {attributeFilter: ['data-test-script-state']});
    document.querySelector(control).click();
    const giveUp = () => app.dataset.testScriptState === 'notRunning' ? done(null) : fail('hung');
    setTimeout(giveUp, 20000);
})"""


def redraws(page, path, count, before=lambda: None):
    seconds = []
    while len(seconds) < count:
        before()
        page.wait_for_timeout(500)  # for the browser to finish with the last one
        if (taken := page.evaluate(REDRAW, PAGES[path])) is None:
            print(f"{path}: no redraw was seen after a click, which is repeated", flush=True)
        else:
            seconds.append(taken)
    return seconds


def change_results(registry):
    with registry.write():
        pass


def time_idle(page, dashboard, path, registry):
    visit(page, dashboard.url + path)
    cold = redraws(page, path, 3, lambda: change_results(registry))
    warm = redraws(page, path, 6)[1:]
    print(f"{path:<44}{median(warm):>7.2f} warm{median(cold):>7.2f} cold", flush=True)


def time_during_job(page, dashboard, registry):
    corpus = registry.home.with_name("job.parquet")
    topic_frame(20_000, 200, vocabulary=20_000).to_parquet(corpus)
    job = submit_with(registry, [corpus], name="job", splits=100)
    ensure_worker(registry)
    try:
        while (running := list_jobs(registry)[0]).active and not running.done:
            page.wait_for_timeout(500)
        for path in PAGES:
            visit(page, dashboard.url + path)
            print(f"{path:<44}{max(redraws(page, path, 3)):>7.2f} during a job", flush=True)
        assert list_jobs(registry)[0].active, "the job ended before the last page was timed"
    finally:
        cancel_job(registry, job)


def main():
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["TEXTGAUGE_REFERENCE"] = "off"
        registry = clone(fill(Registry(Path(folder) / "home")), CORPORA)
        del os.environ["TEXTGAUGE_REFERENCE"]
        results = Results(registry)
        print(f"{len(results.corpora())} corpora, {len(results.problems()):,} problems")
        with (
            Dashboard(registry.home, TEXTGAUGE_REFERENCE="") as dashboard,
            launch_chromium() as browser,
            watched_context(browser) as context,
        ):
            page = context.new_page()
            for path in PAGES:
                time_idle(page, dashboard, path, registry)
            time_during_job(page, dashboard, registry)
            assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()


if __name__ == "__main__":
    main()
