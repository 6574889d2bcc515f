"""The registry: one DuckDB file that many processes use in turn."""

import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from textgauge.bench.errors import TextgaugeError
from textgauge.registry.bundles import reference
from textgauge.registry.db import connections, faults, files, migrations, sql
from textgauge.registry.db.faults import RegistryBusyError

PATIENCE = 5.0  # seconds to wait for another program to let go of the file
_TURN_TIMEOUT = 120.0  # and for textgauge's own processes, which hold it for moments
_POLL = 0.004

_prepared: dict[Path, str | None] = {}  # file: the shipped results that this process found in it


class _Open(threading.local):
    def __init__(self) -> None:
        self.connections: dict[Path, DuckDBPyConnection] = {}


_open = _Open()


class Registry:
    """The results in one data folder, which is made on first use.

    DuckDB lets one process have a file at a time, so connections are short and wait their turn.
    """

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        home = home or os.environ.get("TEXTGAUGE_HOME") or user_data_path("textgauge", False)
        self.home = Path(home).expanduser().resolve()
        if "?" in str(self.home):  # DuckDB takes the rest for options, and misplaces its log
            raise TextgaugeError(
                f"The data folder {self.home} has a question mark in its path, which DuckDB "
                "cannot handle. Set TEXTGAUGE_HOME to another folder."
            )
        self.path = self.home / "registry.duckdb"
        self.backups = self.home / "backups"
        self.uploads = self.home / "uploads"

    @contextmanager
    def read(self) -> Iterator[DuckDBPyConnection]:
        """A read-only connection. Fetch what you need and leave: others wait meanwhile."""
        if self.path in _open.connections:
            yield _open.connections[self.path]
            return
        with self._turn(writing=False, patience=PATIENCE) as db:
            yield db

    @contextmanager
    def write(
        self, *, changes_results: bool = True, patience: float = 0.0
    ) -> Iterator[DuckDBPyConnection]:
        """A connection in one transaction, committed if the block ends without an error."""
        with self._turn(writing=True, patience=max(patience, PATIENCE)) as db:
            with sql.transaction(db):
                yield db
                if changes_results:
                    self._new_revision()  # before the commit, so that no kill leaves caches stale
            if sql.get_meta(db, "scrub"):
                self._scrub(db)

    def revision(self) -> str:
        """A key for caches, which changes whenever results do. Opens no connection as a rule."""
        if not self._is_prepared():
            with self.read():
                pass
        with faults.explaining_faults(self.path):
            token = self.home / "revision"
            return token.read_text() if token.exists() else ""

    def lock(self, name: str) -> FileLock:
        return FileLock(self.home / "locks" / name, timeout=_TURN_TIMEOUT, poll_interval=_POLL)

    def explaining_faults(self) -> AbstractContextManager[None]:
        return faults.explaining_faults(self.path)

    @contextmanager
    def _turn(self, *, writing: bool, patience: float) -> Iterator[DuckDBPyConnection]:
        deadline = time.monotonic() + patience
        with self.explaining_faults(), ExitStack() as held:
            while True:
                try:
                    db = self._connect(held, writing)
                    break
                except RegistryBusyError:
                    held.close()
                    if time.monotonic() > deadline:
                        raise
                    time.sleep(0.2)
            _open.connections[self.path] = db
            held.callback(_open.connections.pop, self.path)
            yield db

    def _connect(self, held: ExitStack, writing: bool) -> DuckDBPyConnection:
        with self.explaining_faults():
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._wait_for_turn(held, writing)
            if not self._is_prepared():
                self._prepare()
            db = held.enter_context(connections.connect(self.path, read_only=not writing))
            # Since then, another installation may have been here, or a backup been restored.
            outdated = migrations.format_version(db, self.path) < len(migrations.SCRIPTS)
            if outdated or not (writing or reference.is_loaded(db)):
                db.close()
                self._prepare()
                db = held.enter_context(connections.connect(self.path, read_only=not writing))
            return db

    def _wait_for_turn(self, held: ExitStack, writing: bool) -> None:
        # Only the holder of `next` may wait for `file`. Readers line up for `next` one at a time,
        # so however many there are, a writer has a single rival.
        try:
            with ExitStack() as line:
                line.enter_context(self.lock("writers" if writing else "readers"))
                line.enter_context(self.lock("next"))
                held.enter_context(self.lock("file"))
        except Timeout as error:
            raise RegistryBusyError(
                f"Another textgauge process has kept the registry {self.path} for minutes. "
                "If it is suspended, resume or end it, then try again."
            ) from error

    def _is_prepared(self) -> bool:
        return _prepared.get(self.path, "") == reference.stamp() and self.path.exists()

    def _prepare(self) -> None:
        """Make or upgrade the file, and bring its shipped results up to date."""
        if not self.path.exists():
            stray_log = connections.log_of(self.path)
            if stray_log.exists():  # of a file that was moved away; it must not be replayed here
                stray_log.rename(self.home / f"stray-{secrets.token_hex(4)}.wal")
            self._new_revision()
            migrations.create(self.path)
        with connections.connect(self.path, read_only=True) as db:
            version = migrations.format_version(db, self.path)
            loaded = reference.is_loaded(db)
        if version < len(migrations.SCRIPTS):
            self._new_revision()
            migrations.upgrade(self.path, self.backups)
        if not loaded:
            with connections.connect(self.path) as db, sql.transaction(db):
                self._new_revision()
                reference.load(db)
        _prepared[self.path] = reference.stamp()

    def _new_revision(self) -> None:
        draft = self.home / "revision.draft"
        draft.write_text(secrets.token_hex(8))
        draft.replace(self.home / "revision")

    def _scrub(self, db: DuckDBPyConnection) -> None:
        """Copy what is left to a new file, since deleted rows linger in the old one's blocks.

        The request is stored with the deletion, so the next write takes it up after a kill.
        """
        db.execute("CHECKPOINT")
        with files.replacing(self.path) as draft:
            db.execute(f"ATTACH {sql.literal(draft)} AS fresh")
            db.execute(f'COPY FROM DATABASE "{self.path.stem}" TO fresh')
            db.execute("DELETE FROM fresh.meta WHERE key = 'scrub'")
            db.execute("CHECKPOINT fresh")
            db.close()
