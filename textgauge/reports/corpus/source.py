"""What a stored corpus is, where it came from, and how it was scored."""

import re
import shlex

from textgauge.bench.shell import stored_command_line
from textgauge.registry.queries import Results
from textgauge.reports.blocks import Fact, Facts, Section, Strong, Text, WebAddress
from textgauge.reports.captions import describe_setting
from textgauge.reports.columns import format_value
from textgauge.reports.selecting import alone, row_of

_ADDRESS = re.compile(r"https?://[^\s<>]+")
# Of an absolute path on any platform, up to its last part.
_FOLDERS = re.compile(r"^(--[\w-]+=)?(?=[/~]|[A-Za-z]:[\\/]|\\\\).*[\\/](?=[^\\/])")
_ORIGINS = {"own": "scored here", "imported": "imported", "reference": "shipped with textgauge"}
_DETAILS = {
    "makers": "Made and labelled by",
    "source": "Source",
    "terms": "Terms",
    "preparation": "Preparation",
    "stands_in_for": "Stands in for",
}


def corpus_in_a_line(results: Results, corpus: str, *, with_origin: bool = True) -> Section:
    facts = row_of(results.corpora(), corpus)
    kind = format_value("task_kind", facts["task_kind"])
    words = [
        f"{facts['documents']:,} documents",
        f"{facts['classes']:,} classes" + (", multi-label" if facts["multi_label"] else ""),
        kind and f"task: {kind}",
        *(format_value(column, facts[column]) for column in ("language", "domain")),
        _ORIGINS[facts["origin"]] * with_origin,
    ]
    return [Text(" · ".join(filter(None, words)), look="small")]


def source(
    results: Results, corpus: str, *, with_paths: bool = False, with_folders: bool = True
) -> Section:
    """The command that scored a user's corpus names their files, and so needs `with_paths`.

    The folders above those files often name the user, and are of no use on another machine.
    """
    facts = row_of(results.corpora(), corpus)
    details, is_shipped = facts["details"], facts["origin"] == "reference"
    credits = [
        Fact(title, WebAddress(words) if is_shipped and _ADDRESS.fullmatch(words) else words)
        for field, title in _DETAILS.items()
        if (words := details.get(field))
    ]
    methods = "; ".join(format_value("method", method) for method in facts["methods"])
    setting = describe_setting(alone(results, corpus), measures=False)
    command = format_value("command", facts["command"]) if with_paths or is_shipped else ""
    command = command if with_folders else "\n".join(map(_without_folders, command.splitlines()))
    return [
        Facts(credits),
        *_to_copy("Citation", details.get("bibtex")),
        Facts([Fact("How it was scored", f"{setting} {methods}.")]),
        *_to_copy("To reproduce it", stored_command_line(command)),
        Text(f"Name in commands: {corpus}. Content hash: {facts['content_hash']}", look="small"),
    ]


def _without_folders(command: str) -> str:
    try:
        return shlex.join(_FOLDERS.sub(r"\1", word) for word in shlex.split(command))
    except ValueError:  # a quote is not closed on its line
        return ""


def _to_copy(title: str, code: str | None) -> Section:
    return [Text(Strong(title)), Text(*code.splitlines(), look="code")] if code else []
