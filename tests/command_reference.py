"""Writes docs/commands.md from the commands themselves: python -m tests.command_reference"""

import inspect
import re
from pathlib import Path

import typer

from textgauge.commands.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_OPENING = """\
# Commands

<!-- Written by `python -m tests.command_reference`. Change the commands' help, not this page. -->

`python -m textgauge` is the same as `textgauge`, and so is `python3 run.py` in a checkout.
Results go to standard output and progress to standard error. A mistake ends with its cause, its
cure and a status of 1, or 2 for a wrong option. Ctrl-C ends scoring with 130, and keeps the runs
that had finished.

`score` answers on one screen of 25 lines: what was read, the rank, the budget for a macro F1 of
0.85, the wrong labels, the papers' two main measures and the next commands. An audit finding is
given in full if it puts the scores in doubt, as a leak does, or bears on a fifth of the documents.
The others are named. Grave findings and notices are never cut, so many of them can take more
lines. `--details` prints every finding with its examples, every model, and the classes' tables.

`score --json` prints one object. It has the corpus's row of the ranking (`corpus`, `rank`,
`difficulty`, `f1_100`, `f1_1000`, `f1_all` and so on), `protocol` and `corpora_ranked`; the
[frames](scores.md) `task`, `task_curves`, `task_classes` and `problems`, as lists of rows;
`check`, the numbers and overlaps of the [label check](check.md), or `null` without that method;
`reading` and `findings`, as from `inspect --json`; and `notices`, on anything that was left out.
A missing number is `null`.

| variable | meaning |
|---|---|
| `TEXTGAUGE_HOME` | the folder of the [registry](registry.md); by default the user's data folder |
| `TEXTGAUGE_CORPORA` | a folder with local copies of the [catalog's](catalog.md) corpora |
| `TEXTGAUGE_REFERENCE` | `off` leaves the shipped results out; a path names another pack of them |
| `HF_HUB_OFFLINE` | `1` prevents the download of an embedding model; scoring then ends on words |
"""


def render():
    group = typer.main.get_command(app)
    commands = dict(sorted(group.commands.items()))
    lines = [_OPENING, "| command | what it does |", "|---|---|"]
    for name, command in commands.items():
        lines.append(f"| [`{name}`](#{name}) | {command.get_short_help_str(limit=200)} |")
    for name, command in commands.items():
        context = typer.Context(command, info_name=name)
        usage = " ".join(["textgauge", name, *command.collect_usage_pieces(context)])
        usage = re.sub("[{}]", "", usage)
        lines += ["", f"## {name}", "", f"```\n{usage}\n```", "", inspect.cleandoc(command.help)]
        records = [record for p in command.params if (record := p.get_help_record(context))]
        if records:
            lines += ["", "| argument | meaning |", "|---|---|"]
            lines += [f"| `{_flag(flag)}` | {_code_flags(_cell(text))} |" for flag, text in records]
    return "\n".join(lines) + "\n"


def _cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def _flag(text):
    return _cell(re.sub(r"^([^-]\S*) <.*>$", r"\1", text))  # an argument's type adds nothing


def _code_flags(text):
    return re.sub(r"--[a-z-]+|\$[A-Z_]+|\[(?:default|\d|x[<>])[^]]*\]", r"`\g<0>`", text)


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
