"""textgauge bundle and import"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def bundle(
    names: Annotated[list[str], Argument(metavar="NAME", help="The corpora to send.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The zip to write.")],
    words: Annotated[bool, Option("--words", help="Include each class's telling words.")] = False,
    protocol: Annotated[str | None, Option(help="Only the results under this protocol.")] = None,
) -> None:
    """Write results to one file, for a colleague to import. It holds no documents."""
    from textgauge.registry.bundles.transfer import write_bundle
    from textgauge.registry.db.database import Registry

    write_bundle(Registry(), names, output, words=words, protocol=protocol)
    print(f"Wrote {output}. It is added to another registry with: textgauge import FILE")


def import_(
    file: Annotated[Path, Argument(metavar="FILE", help="A file made by `textgauge bundle`.")],
    name: Annotated[str | None, Option(help="The name to store the corpus under.")] = None,
) -> None:
    """Add the results in a bundle to your registry."""
    from textgauge.registry.bundles.transfer import import_bundle
    from textgauge.registry.db.database import Registry

    if added := import_bundle(Registry(), file, name=name):
        print(f"Imported {', '.join(map(repr, added))}.")
    else:
        print("You have these results already. Nothing was changed.")
