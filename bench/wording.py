"""Counts, lists and excerpts, as messages at every level put them."""

from collections.abc import Sequence


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(words: Sequence[str], most: int) -> str:
    """Such as "a, b and 3 more"."""
    more = len(words) - most
    return ", ".join(words[:most]) + (f" and {more:,} more" if more > 0 else "")


def quoted(names: Sequence[str], most: int = 12) -> str:
    return first_few([repr(name[:60]) for name in names], most)


def excerpt(text: str, length: int = 80) -> str:
    """The start of a text, on one line."""
    line = " ".join(text[: 10 * length].split())
    return line if len(line) <= length else line[:length] + "…"
