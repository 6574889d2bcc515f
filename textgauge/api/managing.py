"""Sharing, renaming and deleting stored results."""

from collections.abc import Sequence
from pathlib import Path

from textgauge.api.keywords import StrPath


def write_bundle(
    corpora: str | Sequence[str],
    path: StrPath,
    *,
    words: bool = False,
    protocol: str | None = None,
    home: StrPath | None = None,
) -> None:
    """Save results in one file, for a colleague to import. It holds no documents.

    Args:
        corpora: A corpus's name, or several.
        path: The zip file to write.
        words: Include each class's telling words.
        protocol: Only the results under this protocol. Default: all.
        home: The data folder. Default: TEXTGAUGE_HOME, else the user's.

    Example:
        >>> textgauge.write_bundle("reviews", "reviews.zip")
    """
    from textgauge.registry.bundles import transfer
    from textgauge.registry.db.database import Registry

    names = [corpora] if isinstance(corpora, str) else corpora
    transfer.write_bundle(Registry(home), names, Path(path), words=words, protocol=protocol)


def import_bundle(
    path: StrPath, *, name: str | None = None, home: StrPath | None = None
) -> list[str]:
    """Add a bundle's results to the registry: all of them, or after an error none.

    Args:
        path: A file made by `write_bundle`.
        name: The name to store its corpus under. Default: the one in the bundle.
        home: The data folder. Default: TEXTGAUGE_HOME, else the user's.

    Returns:
        The names of the corpora that gained any results.

    Example:
        >>> textgauge.import_bundle("reviews.zip", home="colleague")
        ['reviews']
    """
    from textgauge.registry.bundles import transfer
    from textgauge.registry.db.database import Registry

    return transfer.import_bundle(Registry(home), Path(path), name=name)


def rename(corpus: str, name: str, *, home: StrPath | None = None) -> None:
    """Give a corpus another name.

    Args:
        corpus: The name that it has.
        name: The new name, which none of your corpora may have.
        home: The data folder. Default: TEXTGAUGE_HOME, else the user's.

    Example:
        >>> textgauge.rename("reviews", "old reviews")
    """
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import rename_corpus

    rename_corpus(Registry(home), corpus, name)


def delete(corpus: str, *, replacement: bool = False, home: StrPath | None = None) -> None:
    """Remove a corpus and all that is stored of it, under every protocol, without asking.

    A replacement that is waiting or being scored stays, and takes the name.

    Args:
        corpus: Its name.
        replacement: Keep the corpus, and discard its unfinished replacement.
        home: The data folder. Default: TEXTGAUGE_HOME, else the user's.

    Example:
        >>> textgauge.delete("old reviews")
    """
    from textgauge.registry.db.database import Registry
    from textgauge.registry.store.corpora import delete_corpus, discard_replacement

    (discard_replacement if replacement else delete_corpus)(Registry(home), corpus)
