"""`textgauge catalog`."""

from typing import Annotated

from typer import Argument

from textgauge.bench.errors import TextgaugeError

_FACTS = (
    "title",
    "language",
    "domain",
    "task_kind",
    "family",
    "makers",
    "terms",
    "source",
    "preparation",
    "stands_in_for",
)


def catalog(
    name: Annotated[str | None, Argument(metavar="NAME", help="Show this entry in full.")] = None,
) -> None:
    """List the corpora that `score` knows by name."""
    from textgauge.bench.corpora.catalog import entries
    from textgauge.reports.terminal.printing import print_line

    known = entries.catalog()
    if name is None:
        print(f"{'Name':<26}{'Title':<33}{'Documents':>9}  From")
        for entry in known.values():
            documents = f"{entry.size[0]:,}" if entry.size else ""
            way = "download" if entry.recipe else "local copy"
            print(f"{entry.name:<26}{entry.title:<33}{documents:>9}  {way}")
        return
    if name not in known:
        raise TextgaugeError(f"The catalog has no {name!r}. Use one of: {', '.join(known)}.")
    for fact in _FACTS:
        if value := getattr(known[name], fact):
            print_line(f"{fact.replace('_', ' ').capitalize():<15}{value}")
    print(f"\n{known[name].bibtex}")
