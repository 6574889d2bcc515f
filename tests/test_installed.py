"""The wheel, built from a checkout without links, at work among the user's own modules."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.browser.driving import CHROMIUM, launch_chromium, watched_context
from tests.browser.uploading import as_csv, open_page, score, upload, wait_for_rank
from tests.conftest import need
from tests.serving import Dashboard
from tests.synthetic import topic_frame

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
FOLDERS = ("bench", "registry", "dashboard")
LINKED = (*FOLDERS, "docs")
SCRIPT = """
import sys
from distributed import Client, LocalCluster
import bench, dashboard, registry, textgauge

def places():
    import bench, textgauge.bench.errors
    return bench.OWNER, textgauge.bench.errors.__file__.startswith(sys.argv[1])

if __name__ == "__main__":
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as dask:
        address = dask.scheduler_address
        textgauge.score("a.csv", methods="task", embeddings="none", scheduler=address)
        [on_worker] = Client(dask).run(places).values()
    print(len(textgauge.task_classes("a")), *places(), *on_worker, registry.OWNER, dashboard.OWNER)
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("installed")
    checkout, site, work = (scratch / name for name in ("checkout", "site", "work"))
    for folder in ("textgauge", *LINKED):
        ignore = shutil.ignore_patterns("__pycache__", "*.png", *LINKED)
        shutil.copytree(ROOT / folder, checkout / folder, ignore=ignore)
    sources = {
        str(Path("textgauge", path.relative_to(checkout))).replace("textgauge/" * 2, "textgauge/")
        for path in checkout.rglob("*")
        if path.is_file()
    }
    for folder in LINKED:  # as git writes a link where it cannot make one
        (checkout / "textgauge" / folder).write_text(f"../{folder}")
    for file in ("pyproject.toml", "setup.py", "README.md"):
        shutil.copy(ROOT / file, checkout)
    (checkout / "build/lib/bench").mkdir(parents=True)
    (checkout / "build/lib/bench/left_by_an_older_build.py").touch()
    build = ["pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation", "--no-index", checkout]
    subprocess.run([sys.executable, "-m", *build], cwd=scratch, check=True)
    with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(site)
        files = {name for name in wheel.namelist() if ".dist-info/" not in name}
    work.mkdir()
    for module in FOLDERS:
        (work / f"{module}.py").write_text("OWNER = 'mine'")
    topic_frame(120).to_csv(work / "a.csv", index=False)
    return SimpleNamespace(site=site, work=work, files=files, sources=sources)


def python(installed, *arguments):
    environment = os.environ | {"PYTHONPATH": str(installed.site)}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=installed.work, env=environment, text=True)


def test_the_wheel_holds_every_source_file_under_one_name_and_nothing_else(installed):
    assert "textgauge/dashboard/.streamlit/config.toml" in installed.files
    assert installed.files == installed.sources


def test_the_command_the_api_and_a_dask_worker_run(installed):
    (installed.work / "script.py").write_text(SCRIPT)
    printed = python(installed, "script.py", installed.site)
    assert printed.split() == ["3", "mine", "True", "mine", "True", "mine", "mine"]
    arguments = ["score", "a.csv", "--methods", "task", "--embeddings", "none", "--details"]
    assert "class2" in python(installed, "-m", "textgauge", *arguments)


@pytest.mark.browser
def test_the_dashboard_and_its_worker_run(installed, home):
    need(CHROMIUM, "needs chromium on PATH")
    # The user's folder goes first on the path, as it does under `python -m`.
    path = os.pathsep.join(map(str, [installed.work, installed.site]))
    with (
        Dashboard(home, cwd=installed.work, PYTHONPATH=path) as dashboard,
        launch_chromium() as browser,
        watched_context(browser) as context,
    ):
        page = context.new_page()
        open_page(page, dashboard)
        upload(page, as_csv(topic_frame(120)))
        score(page)
        wait_for_rank(page)
