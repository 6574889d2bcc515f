"""Seconds from choosing a 1,000-document file in the browser to seeing its rank.

    python -m tests.speed.upload [CORPUS.parquet]

The documents are drawn from 20 Newsgroups unless another corpus is given, and are scored with the
page's defaults beside the shipped results. The shipped results are loaded beforehand.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import psutil

from tests.browser.driving import launch_chromium, watched_context
from tests.browser.uploading import JOB_MS, button, open_page, score, upload, wait_for_rank
from tests.conftest import SHARED
from tests.serving import PACK, Dashboard

DOCUMENTS = 1_000
TARGET_SECONDS = 10


def cpu_seconds(dashboard):
    """Of the server, its worker and the job so far."""
    server = psutil.Process(dashboard.process.pid)
    return [sum(process.cpu_times()[:2]) for process in (server, *server.children(recursive=True))]


def measure(source, scratch):
    frame = pd.read_parquet(source).sample(DOCUMENTS, random_state=0)
    frame.to_json(scratch / "upload.jsonl", orient="records", lines=True)
    with (
        Dashboard(scratch / "home", TEXTGAUGE_REFERENCE=PACK) as dashboard,
        launch_chromium() as browser,
        watched_context(browser) as context,
    ):
        page = context.new_page()
        open_page(page, dashboard)
        at_start = cpu_seconds(dashboard)[0]
        start = time.perf_counter()
        upload(page, scratch / "upload.jsonl")
        button(page, "Score").wait_for()
        previewed = time.perf_counter()
        score(page)
        wait_for_rank(page)
        ranked = time.perf_counter()
        server, *others = cpu_seconds(dashboard)
        cpu = f"server {server - at_start:.1f} s, scoring {sum(others):.1f} s"
        print(f"CPU until the rank: {cpu}", flush=True)
        page.get_by_text("With words and embeddings").wait_for(timeout=5 * JOB_MS)
        return previewed - start, ranked - previewed, time.perf_counter() - ranked


def main(source=SHARED / "corpora/20newsgroups.parquet"):
    with TemporaryDirectory() as scratch:
        preview, scoring, embedding = measure(source, Path(scratch))
    print(f"{DOCUMENTS:,} documents of {Path(source).name}")
    print(f"upload, preview and audit  {preview:5.1f} s")
    print(f"Score to rank on screen    {scoring:5.1f} s")
    print(f"in all                     {preview + scoring:5.1f} s (target {TARGET_SECONDS} s)")
    print(f"then the embedding curve   {embedding:5.1f} s")
    return preview + scoring > TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
