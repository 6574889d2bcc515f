import hashlib
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from tests.registry.stored import numbers, query, score
from textgauge.bench.errors import TextgaugeError
from textgauge.registry.db import database, migrations
from textgauge.registry.db.connections import STORAGE_VERSION
from textgauge.registry.db.database import Registry
from textgauge.registry.db.sql import set_meta


@pytest.fixture
def upgrade_to(tmp_path, monkeypatch):
    """Pretend to be a later release, with one more migration."""

    def upgrade(sql):
        (tmp_path / "next.sql").write_text(sql)
        monkeypatch.setattr(migrations, "SCRIPTS", [*migrations.SCRIPTS, tmp_path / "next.sql"])
        database._prepared.clear()

    return upgrade


def test_released_migrations_never_change():
    digests = [hashlib.sha256(s.read_text().encode()).hexdigest()[:12] for s in migrations.SCRIPTS]
    assert digests[:1] == ["2e5801f28131"], "add a script instead; on release, add its digest here"


def test_an_upgrade_keeps_the_results_and_leaves_a_backup(upgrade_to):
    registry = Registry()
    score(registry)
    before = numbers(registry)
    upgrade_to("CREATE TABLE added AS SELECT 1 AS one")
    assert query(registry, "FROM added") == [{"one": 1}] and numbers(registry) == before
    [backup] = registry.backups.iterdir()
    with duckdb.connect(backup, read_only=True) as db:
        assert db.execute("SELECT count(*) FROM runs").fetchone() == (len(before),)
        assert migrations.format_version(db, backup) == len(migrations.SCRIPTS) - 1


def test_a_migration_that_fails_changes_nothing(upgrade_to):
    registry = Registry()
    score(registry)
    before = numbers(registry)
    upgrade_to("DELETE FROM stored_runs; SELECT error('halfway')")
    with pytest.raises(duckdb.Error, match="halfway"):
        numbers(registry)
    migrations.SCRIPTS.pop()
    assert numbers(registry) == before


@pytest.mark.parametrize("seen_before", [True, False])
def test_a_registry_from_a_newer_release_is_refused_untouched(seen_before):
    registry = Registry()
    with registry.write() as db:
        set_meta(db, "format", "999")
    if not seen_before:
        database._prepared.clear()
    before = registry.path.read_bytes()
    for connection in (registry.read, registry.write):
        with pytest.raises(TextgaugeError, match=r"newer release.*Upgrade"), connection():
            pass
    assert registry.path.read_bytes() == before


def test_the_storage_version_is_pinned_and_no_extension_is_fetched():
    registry = Registry()
    sql = """SELECT tags['storage_version'] AS storage,
        current_setting('autoinstall_known_extensions') AS fetches
        FROM duckdb_databases() WHERE database_name = 'registry'"""
    assert query(registry, sql) == [{"storage": f"{STORAGE_VERSION}+", "fetches": False}]


def test_the_revision_changes_with_results_only():
    registry = Registry()
    first = registry.revision()
    with registry.write(changes_results=False), registry.read():
        pass
    assert registry.revision() == first
    score(registry)
    assert registry.revision() != first


@pytest.mark.slow
def test_threads_of_one_process_take_turns():
    with Registry().write() as db:
        db.execute("CREATE TABLE counter AS SELECT 0 AS n")

    def visit(_):
        query(Registry(), "FROM counter")
        with Registry().write() as db:
            db.execute("UPDATE counter SET n = n + 1")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(visit, range(12)))
    assert query(Registry(), "FROM counter") == [{"n": 12}]
