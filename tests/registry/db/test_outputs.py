import os
import threading

import pytest

import textgauge
from tests.conftest import need
from tests.registry.stored import files_of_at_most, numbers, score
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles.reference import PACK
from textgauge.registry.db.database import Registry
from textgauge.registry.db.outputs import check_output, write_output


def test_no_bundle_or_export_lands_on_the_registry(home, tmp_path):
    score(registry := Registry())
    before = numbers(registry)
    (link := tmp_path / "link.csv").symlink_to(registry.path)
    for path in (registry.path, home / "locks" / ".." / "registry.duckdb", link):
        with pytest.raises(TextgaugeError, match="textgauge's own files"):
            textgauge.write_bundle("a", path)
        with pytest.raises(TextgaugeError, match="textgauge's own files"):
            textgauge.export("curves", path, format="csv")
    assert numbers(registry) == before


@pytest.mark.parametrize(
    "path",
    [
        "registry.duckdb.wal",
        "revision",
        "locks/file",
        "uploads/a/b.csv",
        "backups/x",
        "../other/registry.duckdb",
        PACK,
    ],
)
def test_the_other_files_of_the_product_are_refused(home, path):
    with pytest.raises(TextgaugeError, match="textgauge's own files"):
        check_output(Registry(), home / path)


def test_a_file_of_the_users_may_lie_in_the_data_folder(home):
    home.mkdir()
    write_output(Registry(), home / "table.csv", b"new")
    assert [path.read_bytes() for path in home.iterdir()] == [b"new"]


def test_an_export_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    score(Registry())
    (folder := tmp_path / "paper").mkdir()
    (folder / "curves.csv").write_text("old")
    with pytest.raises(TextgaugeError, match="Cannot write"), files_of_at_most(100):
        textgauge.export("curves", folder / "curves.csv")
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_links_permissions_and_neighbours_stay(tmp_path):
    (target := tmp_path / "target").touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(target)
    (neighbour := tmp_path / "target.draft").write_text("mine")
    write_output(Registry(), link, b"new")
    assert link.is_symlink() and target.read_bytes() == b"new"
    assert target.stat().st_mode & 0o777 == 0o600 and neighbour.read_text() == "mine"


def test_a_pipe_is_written_to(tmp_path):
    need(hasattr(os, "mkfifo"), "needs named pipes")
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=write_output, args=[Registry(), pipe, b"new"]).start()
    assert pipe.read_bytes() == b"new" and pipe.is_fifo()
