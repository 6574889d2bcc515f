"""Checked, cached downloads. With the RCV1 recipe, the only code that uses the network."""

from pathlib import Path

import pooch

from textgauge.bench.errors import TextgaugeError


def download(address: str, sha256: str, cache: Path) -> Path:
    """The file at `address`. It gets its name in `cache` only when whole and of the right hash."""
    name = address.rpartition("/")[2].replace(".gtar.", ".tar.")
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(chunk_size=1 << 16)
    try:
        return Path(pooch.retrieve(address, sha256 or None, name, cache, downloader=downloader))
    except OSError as error:
        raise TextgaugeError(
            f"{address} could not be downloaded: {error}\n"
            f"Try again later, or get the file yourself and save it as {cache / name}."
        ) from error
    except ValueError as error:
        raise TextgaugeError(
            f"{address} does not have the checksum that the catalog expects, so it was discarded. "
            "Try again later, or score a copy that you trust by its path."
        ) from error
