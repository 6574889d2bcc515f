"""Time each page's redraw in Chromium, on the shipped results.

    python -m tests.speed.dashboard [--copies 96] [--during-job] [--page /findings]

A redraw runs from a change of one parameter until the page has been painted again. It is warm if
the server has drawn that view before, new if it has drawn the page only with the parameter's other
value, and cold if the results have changed since, so that all must be read again.
While a job is scoring, the figure is the slowest of three redraws. All are in
seconds, with the server's CPU time in parentheses.
"""

import argparse
import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.browser.driving import launch_chromium, visit, watched_context
from tests.filled import clone, fill
from tests.scoring import submit_with
from tests.serving import PACK, Dashboard
from tests.synthetic import topic_frame
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.queue import cancel_job, list_jobs
from textgauge.registry.jobs.worker import ensure_worker
from textgauge.registry.queries import Results

CORRECTED, EMBEDDINGS = "corrected=true", "model=words%2Bembeddings"
CORPUS = "/corpus?corpus=banking77"
# Each view, and the parameter that is switched on and off to draw it again.
PAGES = {
    "/": EMBEDDINGS,
    "/?chart=true": EMBEDDINGS,
    "/?ranking=Corpora": CORRECTED,
    "/?ranking=Problems": CORRECTED,
    "/?ranking=Profiles": CORRECTED,
    CORPUS: EMBEDDINGS,
    f"{CORPUS}&tab=Label+planner": "target=0.7",
    f"{CORPUS}&tab=Overview": CORRECTED,
    f"{CORPUS}&tab=Problems": CORRECTED,
    f"{CORPUS}&tab=Micro+and+macro": CORRECTED,
    "/problem?of=banking77": CORRECTED,
    "/findings": CORRECTED,
    "/findings?finding=embeddings": "numbers=true",
    "/findings?finding=relations": CORRECTED,
    "/findings?finding=backtest": "multiple=4",
    "/instances-features": CORRECTED,
    "/instances-features?compare=Across+methods": CORRECTED,
    "/support-vectors": CORRECTED,
    "/feedback": CORRECTED,
    "/feedback?gain=Corpora": CORRECTED,
    "/feedback?gain=Gain+and+complexity": CORRECTED,
    "/export": EMBEDDINGS,
    "/replication": "judged=true",
    "/add-corpus": "task=Import+results",
    "/method": "doc=method",
}
REDRAW = """parameter => new Promise((done, fail) => {
    const app = document.querySelector('[data-test-script-state]'), start = performance.now();
    const observer = new MutationObserver(() => {
        if (app.dataset.testScriptState !== 'notRunning') return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    });
    observer.observe(app, {attributeFilter: ['data-test-script-state']});
    const [[name, value]] = new URLSearchParams(parameter), address = new URL(location.href);
    if (address.searchParams.has(name)) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
    history.replaceState({}, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
    const giveUp = () => app.dataset.testScriptState === 'notRunning' ? done(null) : fail('hung');
    setTimeout(giveUp, 60000);
})"""


def redraws(page, dashboard, path, count, before=lambda: None):
    """The seconds that each took, and the server's CPU seconds."""
    server, times = psutil.Process(dashboard.process.pid), []
    while len(times) < count:
        before()
        page.wait_for_timeout(500)  # for the browser to finish with the last one
        cpu_before = sum(server.cpu_times()[:2])
        if (taken := page.evaluate(REDRAW, PAGES[path])) is None:
            print(f"{path}: no redraw was seen, so it is repeated", flush=True)
        else:
            times.append((taken, sum(server.cpu_times()[:2]) - cpu_before))
    return times


def in_words(times, pick=median):
    seconds, cpu = map(pick, zip(*times, strict=True))
    return f"{seconds:>7.2f} ({cpu:.2f})"


def change_results(registry):
    with registry.write():
        pass


def time_idle(page, dashboard, path, registry):
    visit(page, dashboard.url + path)
    cold = redraws(page, dashboard, path, 3, lambda: change_results(registry))
    new, *warm = redraws(page, dashboard, path, 4)
    figures = f"{in_words(warm)} warm{in_words([new])} new{in_words(cold)} cold"
    print(f"{path:<48}{figures}", flush=True)


def time_during_job(page, dashboard, registry, paths):
    corpus = registry.home.with_name("job.parquet")
    topic_frame(20_000, 200, vocabulary=20_000).to_parquet(corpus)
    job = submit_with(registry, [corpus], name="job", splits=100)
    ensure_worker(registry)
    try:
        while (running := list_jobs(registry)[0]).active and not running.done:
            page.wait_for_timeout(500)
        for path in paths:
            visit(page, dashboard.url + path)
            slowest = in_words(redraws(page, dashboard, path, 3), max)
            print(f"{path:<48}{slowest} during a job", flush=True)
        assert list_jobs(registry)[0].active, "the job ended before the last page was timed"
    finally:
        cancel_job(registry, job)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--copies", type=int, help="add so many corpora, of 50 problems each")
    parser.add_argument("--during-job", action="store_true", help="also time them while scoring")
    parser.add_argument("--page", action="append", choices=PAGES, help="time only this one")
    options = parser.parse_args()
    paths = options.page or PAGES
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        registry = Registry(Path(folder) / "home")
        if options.copies:
            os.environ["TEXTGAUGE_REFERENCE"] = "off"
            clone(fill(registry), options.copies)
            os.environ["TEXTGAUGE_REFERENCE"] = PACK
        results = Results(registry)
        print(f"{len(results.corpora())} corpora, {len(results.problems()):,} problems")
        with (
            Dashboard(registry.home, TEXTGAUGE_REFERENCE=PACK) as dashboard,
            launch_chromium() as browser,
            watched_context(browser) as context,
        ):
            page = context.new_page()
            for path in paths:
                time_idle(page, dashboard, path, registry)
            if options.during_job:
                time_during_job(page, dashboard, registry, paths)
            assert "Traceback" not in dashboard.log.read_text(), dashboard.log.read_text()


if __name__ == "__main__":
    main()
