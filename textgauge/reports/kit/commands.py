"""The commands that reproduce an export."""

import shlex
from contextlib import suppress
from typing import Any

import pandas as pd

from textgauge.bench.errors import Option
from textgauge.bench.settings import arguments_for
from textgauge.bench.shell import command_line
from textgauge.registry.queries import Results, View


def export_command(name: str, view: View, **options: Any) -> str:
    """`textgauge export` with the view's departures from the defaults, and the options."""
    return command_line(_export_words(name, view, **options))


def _export_words(name: str, view: View, **options: Any) -> list[str]:
    flags = [
        word
        for option, given in options.items()
        for value in (given if isinstance(given, tuple | list) else [given])
        if value is not None and value is not False and value != ""
        for word in Option(option, value).as_arguments()
    ]
    return ["textgauge", "export", name, *arguments_for(view), *flags]


def reproduce_script(results: Results, *, paths: bool) -> str:
    """A shell script that scores the kit's corpora and makes the kit again."""
    corpora = results.corpora()
    view = results.with_view(corpora=tuple(corpora["corpus"])).view
    lines = [
        "#!/bin/sh",
        "# Scores each added corpus and makes this kit again. Stored runs are reused: to compute",
        "# them anew, set TEXTGAUGE_HOME to an empty folder first.",
        "# The other corpora's results come with textgauge. Their commands are comments, since",
        "# some of them need your own copy of the text.",
        "set -e",
        *(line for _, corpus in corpora.iterrows() for line in _score_lines(corpus, paths)),
        shlex.join(_export_words("kit", view, output="kit.zip")),
    ]
    return "\n".join(lines) + "\n"


def _score_lines(corpus: pd.Series, paths: bool) -> list[str]:
    """The stored commands, quoted anew: one that came in a bundle is somebody else's text."""
    shipped = corpus["origin"] == "reference"
    known = isinstance(corpus["command"], str) and (paths or shipped)
    lines = []
    for command in corpus["command"].splitlines() if known else []:
        with suppress(ValueError):  # an unclosed quote
            words = shlex.split(command)
            if not shipped:  # it may have been renamed since
                at = words.index("--name") if "--name" in words else len(words)
                words[at : at + 2] = ["--name", corpus["corpus"]]
            if words[:2] == ["textgauge", "score"]:
                lines.append("# " * shipped + shlex.join(words))
    name, fingerprint = corpus["corpus"], corpus["content_hash"][:12]
    return lines or [f"# Score {name!r} (content hash {fingerprint!r}) from its own files."]
