"""The commands that reproduce an export."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import pandas as pd

if TYPE_CHECKING:
    from registry.queries import Results, View


def export_command(name: str, view: "View", **options: Any) -> str:
    """`textgauge export` with the view's departures from the defaults, and the options."""
    changed = {
        "corpus" if field.name == "corpora" else field.name: getattr(view, field.name)
        for field in fields(view)
        if getattr(view, field.name) != field.default
    }
    return shlex.join(["textgauge", "export", name, *_flags({**changed, **options})])


def _flags(options: Mapping[str, Any]) -> list[str]:
    words = []
    for option, given in options.items():
        flag = f"--{option.replace('_', '-')}"
        for value in given if isinstance(given, tuple | list) else [given]:
            if value is not None and value is not False and value != "":
                words += [flag] if value is True else [flag, str(value)]
    return words


def reproduce_script(results: "Results", *, paths: bool) -> str:
    """A shell script that scores the kit's corpora and makes the kit again."""
    corpora = results.corpora()
    view = results.with_view(corpora=tuple(corpora["corpus"])).view
    lines = [
        "#!/bin/sh",
        "# Scores each corpus and makes this kit again. Stored runs are reused: to compute",
        "# everything anew, set TEXTGAUGE_HOME to an empty folder first.",
        "set -e",
        *(_score_line(corpus, paths) for _, corpus in corpora.iterrows()),
        export_command("kit", view, output="kit.zip"),
    ]
    return "\n".join(lines) + "\n"


def _score_line(corpus: pd.Series, paths: bool) -> str:
    """The stored command, quoted anew: one that came in a bundle is somebody else's text."""
    name, shipped = (
        json.dumps(corpus["corpus"], ensure_ascii=False),
        corpus["origin"] == "reference",
    )
    try:
        words = shlex.split(corpus["command"]) if isinstance(corpus["command"], str) else []
    except ValueError:
        words = []
    if words[:2] != ["textgauge", "score"] or not (paths or shipped):
        return f"# Score {name} from its own files: content hash {corpus['content_hash'][:12]!r}."
    if not shipped:  # it may have been renamed since
        at = words.index("--name") if "--name" in words else len(words)
        words[at : at + 2] = ["--name", corpus["corpus"]]
    return shlex.join(words)
