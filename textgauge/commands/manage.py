"""textgauge list, rename and delete"""

import sys
from typing import Annotated

from typer import Argument, Option, confirm

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.shell import command_line

_ORIGINS = {"own": "yours", "imported": "imported", "reference": "shipped"}


def list_(
    shipped: Annotated[bool, Option("--all", help="Also the results that ship.")] = False,
) -> None:
    """List the scored corpora, and say where the registry is."""
    from rich.console import Console
    from rich.table import Column, Table

    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import list_corpora, list_replacements
    from textgauge.reports.replacements import describe_replacement
    from textgauge.reports.terminal.printing import literal, print_line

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
    for name, pending in list_replacements(registry).items():
        console.print(literal(describe_replacement(pending, repr(name)), console))
        if not pending.is_under_way:
            discard = command_line(["textgauge", "delete", name, "--replacement"])
            print_line(f"To discard it: {discard}")
    if len(shown) < len(studies):
        console.print("Add --all for the results that ship with textgauge.")
    console.print(literal(f"Registry: {registry.path}", console), soft_wrap=True)


def rename(
    old: Annotated[str, Argument(metavar="OLD")], new: Annotated[str, Argument(metavar="NEW")]
) -> None:
    """Give a corpus another name."""
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import list_replacements, rename_corpus
    from textgauge.reports.replacements import effect_of_renaming

    registry = Registry()
    pending = list_replacements(registry).get(old)
    new = rename_corpus(registry, old, new)
    print(f"Renamed {old!r} to {new!r}.")
    if pending and new != old:
        print(effect_of_renaming(pending, repr(old)))


def delete(
    name: Annotated[str, Argument(metavar="NAME")],
    replacement: Annotated[
        bool,
        Option("--replacement", help="Keep the corpus, and discard its unfinished replacement."),
    ] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Delete a corpus's results, and all that is stored of its text.

    A replacement that is waiting or being scored stays, and takes the name.
    """
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store import corpora
    from textgauge.reports.replacements import effect_of_deleting

    registry = Registry()
    corpus_id = corpora.require_corpus(registry, name)
    pending = corpora.list_replacements(registry).get(name)
    if replacement:
        if pending and not yes:
            _confirm(f"the replacement for {name!r}")
        corpora.discard_replacement(registry, name)
        print(f"Discarded the replacement. {name!r} is unchanged.")
        return
    if pending:
        print(effect_of_deleting(pending, repr(name)))
    if not yes:
        _confirm(f"{name!r} and its results under every protocol")
    corpora.delete_corpus(registry, name, corpus_id)
    print(f"Deleted {'the old ' if pending and pending.is_under_way else ''}{name!r}.")


def _confirm(what: str) -> None:
    if not sys.stdin.isatty():
        raise TextgaugeError(f"Deleting {what} cannot be undone. Add --yes to confirm it.")
    confirm(f"Delete {what}, for good?", abort=True)
