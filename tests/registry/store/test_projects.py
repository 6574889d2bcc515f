"""What is kept of a corpus that has a pool, and that it goes with the corpus."""

import zipfile

import textgauge
from tests.scoring import submit_with
from tests.synthetic import topic_frame
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.reading import read_corpus
from textgauge.registry.db.database import Registry
from textgauge.registry.jobs.process import run_job
from textgauge.registry.store.projects import find_project

WHOLE = topic_frame(90)
QUICK = {"methods": "task", "embeddings": "none"}


def upload(name, tmp_path, pool):
    registry = Registry()
    WHOLE[:60].to_csv(path := tmp_path / "mine.csv", index=False)
    (pool_path := tmp_path / "pool.txt").write_text("\n".join(pool))
    options = ReadOptions(pool=(str(pool_path),))
    job = submit_with(registry, path, name=name, options=options, **QUICK)
    with registry.write(changes_results=False) as db:
        db.execute("UPDATE jobs SET state = 'running' WHERE id = ?", [job])
    run_job(registry, job)
    path.unlink(), pool_path.unlink()


def holding(home, word):
    return [path for path in home.rglob("*") if path.is_file() and word in path.read_bytes()]


def test_an_upload_is_kept_privately_and_goes_with_its_corpus_alone(home, tmp_path):
    for name in ("first", "twin"):  # with the same labelled documents
        upload(name, tmp_path, [f"secret{name} {text}" for text in WHOLE["text"][60:]])
    textgauge.rename("first", "renamed")
    files = find_project(Registry(), "renamed")
    assert read_corpus(files.paths, files.options).pool.texts[0].startswith("secretfirst")
    assert files.upload.stat().st_mode & 0o077 == 0 and len(holding(home, b"secretfirst")) == 1
    textgauge.write_bundle("renamed", bundle := tmp_path / "bundle.zip")
    with zipfile.ZipFile(bundle) as archive:
        assert not any(b"secretfirst" in archive.read(name) for name in archive.namelist())
    textgauge.delete("renamed")
    assert holding(home, b"secretfirst") == [] and len(holding(home, b"secrettwin")) == 1


def test_a_few_rows_without_a_label_keep_nothing(home, tmp_path):
    upload("mine", tmp_path, ["secret one", "secret two"])
    assert find_project(Registry(), "mine") is None and holding(home, b"secret") == []


def test_of_a_commands_files_only_the_paths_are_kept(home, tmp_path):
    (pool := tmp_path / "pool.txt").write_text("\n".join("secret " + WHOLE["text"][60:]))
    WHOLE[:60].to_csv(path := tmp_path / "mine.csv", index=False)
    textgauge.score(path, pool=pool, progress=False, **QUICK)
    files = find_project(Registry(), "mine")
    assert (files.paths, files.options.pool, files.upload) == ([path], (str(pool),), None)
    assert holding(home, b"secret") == []
