import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.conftest import need
from tests.registry.released.test_opening import unpack
from tests.registry.stored import frame, python, score
from tests.scoring import submit_with
from textgauge.registry.db.database import Registry
from textgauge.registry.store.corpora import delete_corpus

HARMLESS = {"revision", "locks"}


@pytest.fixture(autouse=True)
def usual_umask():
    need(os.name == "posix", "needs POSIX permissions")
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(home):
    return {path.name for path in home.iterdir() if path.stat().st_mode & 0o077} - HARMLESS


def test_nothing_private_is_readable_in_a_folder_made_by_mkdir(home, tmp_path):
    home.mkdir()
    score(registry := Registry())
    frame(1).to_csv(tmp_path / "upload.csv")
    submit_with(registry, tmp_path / "upload.csv", name="b")
    registry.cache_folder("content")
    with registry.write() as db:
        db.execute("UPDATE corpora SET domain = 'logged'; COMMIT; BEGIN")
        assert (home / "registry.duckdb.wal").stat().st_size and not open_to_others(home)


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_deleting_keeps_the_permissions_of_the_registry(mode):
    score(registry := Registry())
    registry.path.chmod(mode)
    delete_corpus(registry, "a")
    assert registry.path.stat().st_mode & 0o777 == mode


def test_the_upgrade_closes_what_format_1_left_open(tmp_path):
    home = unpack(tmp_path) / "home"
    assert open_to_others(home) == {"registry.duckdb", "uploads"}
    Registry(home).revision()
    assert not open_to_others(home)


# Permissions do not bind root, so the child gives root up, once it has loaded its modules.
READER = """if True:
    import os, sys, textgauge
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import list_corpora

    def read(home):
        textgauge.write_bundle("plain", f"{home}.zip", home=home)
        corpora = [study["corpus"] for study in list_corpora(Registry(home))]
        return corpora, textgauge.export("curves", home=home), os.path.getsize(f"{home}.zip")

    os.chdir(sys.argv[1])
    expected = read("new/home")
    os.remove("new/home.zip")
    for home in ("old/home", "new/home"):
        os.chmod(os.path.dirname(home), 0o777)
        for folder, _, files in os.walk(home):
            for name in [".", *files]:
                os.chmod(os.path.join(folder, name), 0o555)
    if os.getuid() == 0:
        os.setuid(65534)
    for home in ("old/home", "new/home"):
        assert read(home) == expected
        try:
            textgauge.delete("plain", home=home)
        except textgauge.TextgaugeError as error:
            print(error)"""


@pytest.mark.slow
def test_a_read_only_folder_of_either_format_is_read_and_a_write_is_explained():
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        old = unpack(folder / "old") / "home" / "registry.duckdb"
        before = old.read_bytes()
        unpack(folder / "new")
        output, _ = python(READER, folder, stdout=subprocess.PIPE).communicate()
        assert output.count("cannot be written to") == 2 and old.read_bytes() == before
