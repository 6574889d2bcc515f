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
from textgauge.registry.db import connections, erasure, faults, files, migrations, read_only, sql
from textgauge.registry.db.faults import RegistryBusyError

FILE_NAME = "registry.duckdb"
FOLDER_PARTS = ("backups", "cache", "downloads", "locks", "revision", "uploads", "worker-fault")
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
        self.path = (self.home / FILE_NAME).resolve()  # a link's target is the file to rewrite
        if "?" in str(self.path):  # DuckDB takes the rest for options, and misplaces its log
            raise TextgaugeError(
                f"The registry {self.path} has a question mark in its path, which DuckDB "
                "cannot handle. Set TEXTGAUGE_HOME to another folder."
            )
        self.backups = self.home / "backups"
        self.uploads = self.home / "uploads"
        self.caches = self.home / "cache"
        self.locks = self.home / "locks"

    @contextmanager
    def read(self) -> Iterator[DuckDBPyConnection]:
        """A read-only connection. Fetch what you need and leave: others wait meanwhile."""
        if self.path in _open.connections:
            yield _open.connections[self.path]
            return
        with self._turn(writing=False) as db:
            yield db

    @contextmanager
    def write(self, *, changes_results: bool = True) -> Iterator[DuckDBPyConnection]:
        """A connection in one transaction, committed if the block ends without an error."""
        with self._turn(writing=True) as db, sql.transaction(db):
            yield db
            if changes_results:
                self._new_revision()  # before the commit, so that no kill leaves caches stale

    def finish_erasing(self) -> None:
        """Take deleted text off the disk, if that is due, or say why it cannot be done."""
        with self.read() as db:
            if not erasure.is_due(db):
                return
        with erasure.explaining_failure(self.path), self._turn(writing=True) as db:
            erasure.carry_out(db, self.path, self.home)

    def cache_folder(self, content_hash: str) -> Path:
        """A private folder for what is derived from a corpus's text. It goes with the corpus."""
        with self.explaining_faults():
            files.private_folder(self.home)
            return files.private_folder(files.private_folder(self.caches) / content_hash)

    def revision(self) -> str:
        """A key for caches, which changes whenever results do. Opens no connection as a rule."""
        if not self._is_prepared():
            with self.read():
                pass
        with self.explaining_faults():
            token = self.home / "revision"
            return files.patiently(token.read_text) if token.exists() else ""

    def lock(self, name: str) -> FileLock:
        return FileLock(self.locks / name, timeout=_TURN_TIMEOUT, poll_interval=_POLL)

    def explaining_faults(self) -> AbstractContextManager[None]:
        return faults.explaining_faults(self.path)

    @contextmanager
    def _turn(self, *, writing: bool) -> Iterator[DuckDBPyConnection]:
        deadline = time.monotonic() + PATIENCE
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
            if not writing and read_only.is_read_only(self.home, self.path):
                return held.enter_context(read_only.connect(self.path))
            files.private_folder(self.home)
            self._wait_for_turn(held, writing)
            if not self._is_prepared():
                self._prepare()
            with ExitStack() as opened:
                db = opened.enter_context(connections.connect(self.path, read_only=not writing))
                # Since then, another installation may have been here, or a backup been restored.
                if migrations.is_current(db, self.path) and (writing or reference.is_loaded(db)):
                    held.push(opened.pop_all())
                    return db
            self._prepare()
            return held.enter_context(connections.connect(self.path, read_only=not writing))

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
                f"Another textgauge process has kept the registry {self.path} for minutes.",
                "If it is suspended, resume or end it, then try again.",
            ) from error

    def _is_prepared(self) -> bool:
        return _prepared.get(self.path, "") == reference.stamp() and self.path.exists()

    def _prepare(self) -> None:
        """Make or upgrade the file, finish a deletion, and bring the shipped results up to date."""
        if not self.path.exists():
            stray_log = connections.log_of(self.path)
            if stray_log.exists():  # of a file that was moved away; it must not be replayed here
                stray_log.rename(stray_log.with_name(f"stray-{secrets.token_hex(4)}.wal"))
            self._new_revision()
            migrations.create(self.path)
        with connections.connect(self.path, read_only=True) as db:
            version = migrations.format_version(db, self.path)
            loaded, erasure_due = reference.is_loaded(db), erasure.is_due(db)
        if version < len(migrations.SCRIPTS):
            if erasure_due:  # or the backup would keep the words
                erasure.open_and_carry_out(self.path, self.home)
            if version == 1:  # which left these open to other accounts
                for path in (self.path, self.uploads, self.backups):
                    files.close_to_others(path)
            self._new_revision()
            migrations.upgrade(self.path, self.backups)
        elif erasure_due:
            with erasure.warning_of_failure():
                erasure.open_and_carry_out(self.path, self.home)
        if not loaded:
            with connections.connect(self.path) as db, sql.transaction(db):
                self._new_revision()
                reference.load(db)
        _prepared[self.path] = reference.stamp()

    def _new_revision(self) -> None:
        draft = self.home / "revision.draft"
        draft.write_text(secrets.token_hex(8))
        files.patiently(lambda: draft.replace(self.home / "revision"))
