"""The examples in the README and the docs, page by page and in their order, on made-up files."""

import re
import shlex
from pathlib import Path

import pytest

import textgauge
from tests.annotating import fill_in, labels_by_text
from tests.command_reference import PAGE
from tests.synthetic import topic_frame
from textgauge.registry.bundles.reference import PACK

pytestmark = pytest.mark.slow

ROOT = PAGE.parents[1]
# These need a server, a download or an hour. Each has a test of its own, as has the guide.
ELSEWHERE = re.compile(
    r"textgauge (dashboard|rebuild|refit|score industry_sector)|--scheduler|finetune.py"
)
SYNOPSIS = re.compile(r"\[--|\b(NAME|OLD)\b")
TICKETS = topic_frame(300, seed=2)


def examples(page):
    """Each block of Python as one string, and each command as a list of words."""
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text("utf-8")):
        if language == "python" and "textgauge." in block:
            yield block
        # A description follows its command after a gap.
        for line in re.findall(r"(?m)^(textgauge .*?)(?:   .*)?$", block):
            if not (ELSEWHERE.search(line) or SYNOPSIS.search(line)):
                yield shlex.split(line, comments=True)[1:]


PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(PAGE.parent.glob("*.md"))]
    if page.name not in ("commands.md", "guide.md") and any(examples(page))
]


def save_the_files_that_examples_name():
    for name, seed in {"reviews": 0, "pilot": 1, "base": 3, "mine": 4}.items():
        topic_frame(120, seed=seed).to_csv(f"{name}.csv", index=False)
    topic_frame(120, seed=3)[1:].to_csv("data.csv", index=False)
    TICKETS.assign(label=TICKETS["label"][:120]).to_csv("tickets.csv", index=False)
    answers = TICKETS["label"].mask(TICKETS.index % 4 == 0, "class0")
    TICKETS.assign(label=TICKETS["label"][:90], llm=answers).to_csv("answered.csv", index=False)
    for number, (text, genre) in enumerate(topic_frame(60).to_numpy()):
        Path("licensed/bnc", genre).mkdir(parents=True, exist_ok=True)
        Path("licensed/bnc", genre, f"{number}.txt").write_text(text)
    sources = topic_frame(120, 2).assign(source=["wire", "radio"] * 60)
    sources.to_csv("licensed/tdt3.csv", index=False)


def test_the_examples_are_found():
    assert {"README.md", "api.md", "check.md", "labelling.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs(page, command, tmp_path, monkeypatch, request):
    monkeypatch.setenv("TEXTGAUGE_REFERENCE", str(PACK))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    save_the_files_that_examples_name()
    text, truth = page.read_text("utf-8"), labels_by_text(TICKETS)
    names = {"ask_someone": truth.get}
    if "~/corpora" in text:
        Path("corpora").symlink_to(request.getfixturevalue("shared") / "corpora")
    if "--corpus mine" in text:
        textgauge.score("mine.csv", splits=3, progress=False)
    for example in examples(page):
        if isinstance(example, str):
            exec(example, names)
        else:
            ran = command(*example)
            assert ran.status == 0, (example, ran.err)
            if column := {"next": "label", "check": "decision"}.get(example[0]):
                fill_in(example[example.index("--output") + 1], truth, column)
    tables = list(Path().glob("*.tex"))
    assert all("\\toprule" in table.read_text("utf-8") for table in tables)
    assert tables or page.name not in ("README.md", "api.md", "export.md")
