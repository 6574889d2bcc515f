"""textgauge list, rename and delete"""

import sys
from typing import Annotated

from typer import Argument, Option, confirm

from textgauge.bench.errors import TextgaugeError

_ORIGINS = {"own": "yours", "imported": "imported", "reference": "shipped"}


def list_(
    shipped: Annotated[bool, Option("--all", help="Also the results that ship.")] = False,
) -> None:
    """List the scored corpora, and say where the registry is."""
    from rich.console import Console
    from rich.table import Column, Table

    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import list_corpora
    from textgauge.reports.terminal.printing import literal

    registry, console = Registry(), Console()
    studies = list_corpora(registry)
    shown = [study for study in studies if shipped or study["origin"] != "reference"]
    words = [Column(title, overflow="fold") for title in ("Corpus", "Protocol", "From")]
    counts = [Column(title, justify="right") for title in ("Documents", "Methods", "Splits")]
    table = Table(*words, *counts, "State", box=None, pad_edge=False)
    for study in shown:
        cells = (
            *(study["corpus"], study["protocol"], _ORIGINS[study["origin"]]),
            *(f"{study['documents']:,}", len(study["methods"]), study["splits"]),
            "complete" if study["complete"] else "partly scored",
        )
        table.add_row(*(literal(str(cell), console) for cell in cells))
    console.print(table if shown else "You have no corpora yet. Add one with: textgauge score PATH")
    if len(shown) < len(studies):
        console.print("Add --all for the results that ship with textgauge.")
    console.print(literal(f"Registry: {registry.path}", console), soft_wrap=True)


def rename(
    old: Annotated[str, Argument(metavar="OLD")], new: Annotated[str, Argument(metavar="NEW")]
) -> None:
    """Give a corpus another name."""
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import rename_corpus

    print(f"Renamed {old!r} to {rename_corpus(Registry(), old, new)!r}.")


def delete(
    name: Annotated[str, Argument(metavar="NAME")],
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Delete a corpus's results, and all that is stored of its text."""
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import delete_corpus, require_corpus

    registry = Registry()
    corpus_id = require_corpus(registry, name)
    if not yes:
        if not sys.stdin.isatty():
            raise TextgaugeError(f"Deleting {name!r} cannot be undone. Add --yes to confirm it.")
        confirm(f"Delete {name!r} and its results under every protocol, for good?", abort=True)
    delete_corpus(registry, name, corpus_id)
    print(f"Deleted {name!r}.")
