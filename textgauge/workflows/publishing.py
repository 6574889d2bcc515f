"""Writing a report or the site: the one path of the commands and the Python API.

Both may go where the user's own work is, such as a data set's card or a folder of pages. So each
marks what it wrote, and replaces only that.
"""

import os
import re
from pathlib import Path

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.wording import first_few
from textgauge.registry.db.database import Registry
from textgauge.registry.db.outputs import check_output, write_output
from textgauge.registry.queries import Results
from textgauge.reports.corpus.report import Report
from textgauge.reports.site.files import site_files

_START, _END = b"<!-- textgauge report: start -->", b"<!-- textgauge report: end -->"
# From the last start before an end, so that a mark which lost its partner costs no text.
_EARLIER_REPORT = re.compile(b"(?ms)^%b(?:(?!^%b).)*?^%b" % (_START, _START, _END))


def write_report(registry: Registry, report: Report, output: Path) -> None:
    """In the form that the file's name ends in."""
    check_output(registry, output)
    match output.suffix.lower():
        case ".html" | ".htm":
            content = report.to_html().encode()
        case ".md" | ".markdown":
            content = _card_with(report, _beginning(output.expanduser(), -1))
        case _:
            raise TextgaugeError(
                f"A report cannot be written as {output.name}. "
                "Name a file that ends in .html or .md."
            )
    write_output(registry, output, content)


def _card_with(report: Report, card: bytes) -> bytes:
    """The report takes the place of an earlier one, or else goes at the card's end."""
    section = b"\n\n".join([_START, report.to_markdown().rstrip().encode(), _END])
    if earlier := _EARLIER_REPORT.search(card):
        return card[: earlier.start()] + section + card[earlier.end() :]
    gap = b"\n" if card.endswith(b"\n") else b"\n\n" * bool(card)
    return card + gap + section + b"\n"


def write_site(results: Results, folder: Path) -> dict[str, str]:
    """Returns the files. An earlier site's other pages go: they may be of a corpus now withheld."""
    folder = folder.expanduser()
    check_output(results.registry, folder)
    if folder.exists() and not folder.is_dir():
        raise TextgaugeError(f"{folder} is a file, and the site needs a folder. Name another.")
    files = site_files(results)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = {path.name for path in folder.iterdir() if _is_of_the_site(path)}
        taken = [name for name in files if name not in earlier and os.path.lexists(folder / name)]
        if taken:
            raise TextgaugeError(
                f"{folder} already holds {first_few(taken, 3)}, which textgauge did not write. "
                "Nothing was written. Name another folder, such as a new one inside it."
            )
        for name, text in files.items():
            write_output(results.registry, folder / name, _mark(name) + text.encode())
        for name in earlier - set(files):
            (folder / name).unlink()
    except OSError as error:
        raise TextgaugeError(f"Cannot write in {folder}: {error.strerror}.") from error
    return files


def _mark(name: str) -> bytes:
    """A file's first line. It holds the file's name, so a user's copy of a page is their own."""
    words = f"textgauge export site wrote {name}, and will replace or remove it."
    return os.fsencode(f"/* {words} */\n" if name.endswith(".js") else f"<!-- {words} -->\n")


def _is_of_the_site(path: Path) -> bool:
    mark = _mark(path.name).rstrip()  # a checkout on Windows may have changed the line's end
    return path.suffix in (".html", ".js") and _beginning(path, len(mark)) == mark


def _beginning(path: Path, count: int) -> bytes:
    """So many bytes of a file, or with -1 all. Nothing if there is no such file."""
    if not path.is_file():
        return b""
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise TextgaugeError(f"Cannot read {path}: {error.strerror}.") from error
