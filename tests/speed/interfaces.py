"""A labelling project's steps through the command, the API and the dashboard, in wall seconds.

    python -m tests.speed.interfaces [--documents 5000,50000] [--embeddings none] [--steps next]

The texts are spliced from a test corpus with 20 classes, and a tenth of them have labels. Each
interface has a data folder of its own, and takes the steps in order. Stored vectors are removed
before `next`, `predict` and `score`, so these embed all that they need, as the scripts do.
The API's process has done its imports, as in a notebook. The dashboard's time runs from the click
to the file, or to the page. The scripts of `peer_scripts.py` include start-up, as commands do.
"""

import argparse
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

import textgauge
from tests.browser.driving import choose, download, launch_chromium, settle, visit, watched_context
from tests.browser.uploading import button, open_page, score, unfold, upload
from tests.serving import PACK, Dashboard
from tests.speed.growth import spliced
from tests.speed.processes import TEXTGAUGE, measure, opened_home, warm_up
from tests.speed.whole_task import PEER

STEPS = (
    "next",
    "apply",
    "predict",
    "score",
    "plan",
    "report",
    "--predictions",
    "--learner",
    "site",
)
PEERS = {"next": ("next", "small-text"), "apply": ("apply",), "predict": ("predict",)}
PAGE_CHOICES = {"none": "None", "default": "The default model", "multilingual": "Multilingual"}
PATIENCE_MS = 900_000


def bayes():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.naive_bayes import ComplementNB
    from sklearn.pipeline import make_pipeline

    return make_pipeline(TfidfVectorizer(), ComplementNB())


class Files:
    """A project with a column of answers that are mostly right, and a filled-in batch for it."""

    def __init__(self, folder, documents):
        whole, rng = spliced("congress_bills", documents), np.random.default_rng(0)
        answers = whole["label"].mask(rng.random(documents) < 0.3, rng.permutation(whole["label"]))
        frame = whole.assign(label=whole["label"][: documents // 10])
        self.folder, self.data, self.answered = folder, folder / "bills.csv", folder / "llm.csv"
        frame.to_csv(self.data, index=False)
        frame.assign(llm=answers).to_csv(self.answered, index=False)
        self.batch = whole.tail(100).assign(row=whole.index[-100:] + 1)

    def sheet(self):
        self.batch.to_excel(path := Path(f"{self.data}.xlsx"), index=False)
        return path

    def output(self, name):
        return Path(tempfile.mkdtemp(dir=self.folder)) / name


def by_command(files, embeddings, steps):
    model, task = ["--embeddings", embeddings], ["--methods", "task"]
    commands = {
        "next": ["next", files.data, *model, "-o", files.output("batch.xlsx")],
        "apply": ["apply", files.data, files.sheet(), "-o", files.output("new.csv")],
        "predict": ["predict", files.data, *model, "-o", files.output("predicted.csv")],
        "score": ["score", files.data, *model],
        "plan": ["plan", "bills", "--target", 0.9],
        "report": ["report", "bills", "-o", files.output("report.html")],
        "--predictions": ["score", files.answered, *model, *task, "--predictions", "llm"],
        "--learner": ["score", files.data, *model, *task, "--learner", f"{__file__}:bayes"],
        "site": ["export", "site", "-o", files.output("site")],
    }
    with opened_home() as home:
        return {step: measure([*TEXTGAUGE, *commands[step]], home) for step in anew(steps, home)}


def by_api(files, embeddings, steps):
    with opened_home() as home:
        data, sheet, output = files.data, files.sheet(), files.output
        model = {"embeddings": embeddings, "progress": False, "home": home}
        calls = {
            "next": lambda: textgauge.next_batch(data, output=output("batch.xlsx"), **model),
            "apply": lambda: textgauge.apply(data, sheet, output=output("new.csv"), home=home),
            "predict": lambda: textgauge.predict(data, output=output("predicted.csv"), **model),
            "score": lambda: textgauge.score(data, **model),
            "plan": lambda: textgauge.forecast("bills", 0.9, home=home),
            "report": lambda: textgauge.report("bills", output("report.html"), home=home),
            "--predictions": lambda: textgauge.score(
                files.answered, methods="task", predictions="llm", **model
            ),
            "--learner": lambda: textgauge.score(data, methods="task", learner=bayes, **model),
            "site": lambda: textgauge.export("site", output("site"), home=home),
        }
        return {step: seconds(calls[step]) for step in anew(steps, home)}


def by_dashboard(files, embeddings, steps):
    """It shows a corpus's page in place of a report, and has no learners and no site."""
    with (
        opened_home() as home,
        Dashboard(Path(home), TEXTGAUGE_REFERENCE=PACK) as dashboard,
        launch_chromium() as browser,
        watched_context(browser) as context,
    ):
        page, address = context.new_page(), f"{dashboard.url}/corpus?corpus=bills"
        page.set_default_timeout(PATIENCE_MS)

        def scored(file, choices):
            upload(page, file)
            unfold(page, "More reading options", "A model's answers")
            for control, choice in choices.items():
                choose(page, control, choice)
                page.keyboard.press("Escape")
                settle(page)
            score(page)
            button(page, "Dismiss").first.wait_for()

        def applied():
            page.get_by_role("tabpanel").locator("input[type=file]").last.set_input_files(sheet)
            download(page, "Download the updated corpus")

        open_page(page, dashboard)
        model, sheet = {"Sentence embeddings": PAGE_CHOICES[embeddings]}, files.sheet()
        found = {"score": seconds(lambda: scored(files.data, model))}
        found["report"] = seconds(lambda: visit(page, address))
        found["plan"] = seconds(lambda: visit(page, f"{address}&tab=Label+planner&target=0.9"))
        visit(page, f"{address}&tab=Label+more")
        choose(page, "Format of the predictions", "CSV")
        expect(button(page, "Download the batch")).to_be_visible()
        actions = {
            "next": lambda: download(page, "Download the batch"),
            "apply": applied,
            "predict": lambda: download(page, "Download the predictions"),
        }
        for step in anew([step for step in steps if step in actions], home):
            settle(page)
            found[step] = seconds(actions[step])
        if "--predictions" in steps:
            open_page(page, dashboard)
            button(page, "Dismiss").click()
            expect(button(page, "Dismiss")).to_have_count(0)
            choices = {"A model's answers": "llm"} | (model if embeddings == "none" else {})
            found["--predictions"] = seconds(lambda: scored(files.answered, choices))
        return found


def by_script(files, embeddings, step, wanted):
    """Wall seconds, by script. They have no multilingual model."""
    features, found = "words" if embeddings == "none" else "embeddings", {}
    for script in PEERS.get(step, ()) if embeddings != "multilingual" else ():
        if script in wanted and (script != "small-text" or find_spec("small_text")):
            files.sheet()
            found[script] = measure([sys.executable, PEER, script, files.data, features], "").wall
    return found


def anew(steps, home):
    for step in steps:
        if step in ("next", "predict", "score"):
            for vectors in Path(home).glob("cache/*/vectors-*"):
                vectors.unlink()
        yield step


def seconds(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def report(files, command, embeddings, steps, scripts):
    api, pages = by_api(files, embeddings, steps), by_dashboard(files, embeddings, steps)
    for step in steps:
        ours, page = command[step], f"{pages[step]:.1f}" if step in pages else ""
        peers = by_script(files, embeddings, step, scripts).items()
        against = "; ".join(
            f"{name} {wall:.1f}, {wall / ours.wall:.1f} times" for name, wall in peers
        )
        cells = step, f"{ours.wall:.1f}", f"{ours.peak_gb:.2f}", f"{api[step]:.1f}", page, against
        print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", default="5000,50000")
    parser.add_argument("--embeddings", choices=PAGE_CHOICES, default="default")
    parser.add_argument("--steps", default=",".join(STEPS), help="plan and later ones need score")
    parser.add_argument("--peers", default="next,small-text,apply,predict")
    options = parser.parse_args()
    steps = [step for step in STEPS if step in options.steps.split(",")]
    warm_up("default")
    with tempfile.TemporaryDirectory() as folder:
        sizes = map(int, options.documents.split(","))
        projects = {size: Files(Path(tempfile.mkdtemp(dir=folder)), size) for size in sizes}
        # A command's peak memory counts that of this process, so they run before it has grown.
        commands = [by_command(files, options.embeddings, steps) for files in projects.values()]
        quick_steps = [step for step in steps if step != "site"]
        by_api(Files(Path(folder), 500), options.embeddings, quick_steps)  # for its imports
        for (size, files), command in zip(projects.items(), commands, strict=True):
            print(f"{size:,} documents\n| step | command | peak GB | API | dashboard | peers |")
            report(files, command, options.embeddings, steps, options.peers.split(","))


if __name__ == "__main__":
    main()
