"""Time each page's redraw in Chromium, with 100 corpora and 5,000 problems.

    python -m tests.speed.dashboard

A redraw runs from a click on the sidebar's switch until the page has been painted again. It is
warm if the server has drawn that view before, and cold if the results have changed since, so that
all must be read again. The last column is the slowest of three redraws while a job is scoring.
"""

import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from registry.database import Registry
from registry.jobs import cancel_job, list_jobs, submit_job
from registry.queries import Results
from registry.worker import ensure_worker
from tests.browser.driving import launch_chromium, visit, watched_context
from tests.filled import clone, fill
from tests.serving import Dashboard
from tests.synthetic import topic_frame

CORPORA = 110  # the first few are small, so this many make 5,000 problems
PAGES = (
    "/",
    "/?ranking=Problems",
    "/?ranking=Profiles",
    "/corpus?corpus=copy+7",
    "/corpus?corpus=copy+7&tab=Problems",
    "/problem?of=copy+7",
    "/instances-features",
    "/support-vectors",
    "/feedback",
    "/feedback?gain=Corpora",
)
REDRAW = """() => new Promise(done => {
    const app = document.querySelector('[data-test-script-state]'), start = performance.now();
    const observer = new MutationObserver(() => {
        if (app.dataset.testScriptState !== 'notRunning') return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    });
    observer.observe(app, {attributeFilter: ['data-test-script-state']});
    document.querySelector('.st-key-corrected input').click();
})"""


def redraws(page, count, before=lambda: None):
    seconds = []
    for _ in range(count):
        before()
        page.wait_for_timeout(500)  # for the browser to finish with the last one
        seconds.append(page.evaluate(REDRAW))
    return seconds


def change_results(registry):
    with registry.write():
        pass


def time_idle(page, url, registry):
    visit(page, url)
    cold = redraws(page, 3, lambda: change_results(registry))
    return median(redraws(page, 4)[1:]), median(cold)


def time_during_job(page, dashboard, registry):
    corpus = registry.home.with_name("job.parquet")
    topic_frame(20_000, 200, vocabulary=20_000).to_parquet(corpus)
    job = submit_job(registry, [corpus], name="job", splits=100)
    ensure_worker(registry)
    try:
        while (running := list_jobs(registry)[0]).active and not running.done:
            page.wait_for_timeout(500)
        slowest = []
        for path in PAGES:
            visit(page, dashboard.url + path)
            slowest.append(max(redraws(page, 3)))
        assert list_jobs(registry)[0].active, "the job ended before the last page was timed"
        return slowest
    finally:
        cancel_job(registry, job)


def main():
    os.environ["TEXTGAUGE_REFERENCE"] = "off"
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        registry = clone(fill(Registry(Path(folder) / "home")), CORPORA)
        results = Results(registry)
        print(f"{len(results.corpora())} corpora, {len(results.problems()):,} problems")
        with (
            Dashboard(registry.home) as dashboard,
            launch_chromium() as browser,
            watched_context(browser) as context,
        ):
            page = context.new_page()
            idle = [time_idle(page, dashboard.url + path, registry) for path in PAGES]
            busy = time_during_job(page, dashboard, registry)
            assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()
    print(f"{'seconds':<38}{'warm':>7}{'cold':>7}{'job':>7}")
    for path, (warm, cold), during in zip(PAGES, idle, busy, strict=True):
        print(f"{path:<38}{warm:>7.2f}{cold:>7.2f}{during:>7.2f}")


if __name__ == "__main__":
    main()
