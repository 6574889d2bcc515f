"""The results that ship with the package: a bundle, loaded on first use and after an upgrade."""

import os
import zipfile
from pathlib import Path

from duckdb import DuckDBPyConnection

from bench.errors import TextgaugeError
from registry import connections

PACK = Path(__file__).with_name("reference.zip")


def pack_path() -> Path | None:
    """TEXTGAUGE_REFERENCE may name another pack, or be `off`."""
    chosen = os.environ.get("TEXTGAUGE_REFERENCE")
    if chosen == "off":
        return None
    if chosen:
        return Path(chosen)
    return PACK if PACK.exists() else None


def stamp() -> str | None:
    """What tells one pack from another, without reading it all."""
    path = pack_path()
    if path is None:
        return None
    try:
        with zipfile.ZipFile(path) as pack:
            return f"{pack.getinfo('manifest.json').CRC:08x}-{path.stat().st_size}"
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise TextgaugeError(
            f"The reference results in {path} cannot be read. Reinstall textgauge, "
            "or set TEXTGAUGE_REFERENCE to off."
        ) from error


def load(db: DuckDBPyConnection) -> None:
    """Put the pack in place of the shipped results that the registry holds."""
    connections.set_meta(db, "reference", stamp())
