"""Rasa's training data in YAML: the examples of each intent."""

import re
from collections.abc import Iterator
from typing import Any

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, RawTable
from textgauge.bench.errors import TextgaugeError

SUFFIXES = ()  # most YAML files beside a corpus are settings
_NLU = re.compile(rb"^(?:\xef\xbb\xbf)?nlu:", re.M)
# [Berlin](city), [Berlin]{"entity": "city"}, or a list of such objects.
_ENTITY = re.compile(r"\[([^][]*+)\](?:\([^()]*+\)|\{[^{}]*+\}|\[\{[^][]*+\])")


def recognises(file: File) -> bool:
    return file.suffix in (".yml", ".yaml") and bool(_NLU.search(file.data))


def read(file: File, options: ReadOptions) -> list[RawTable]:
    import yaml

    texts: list[RawCell] = []
    labels: list[RawCell] = []
    size = 0
    numbered = enumerate(file.lines(), 1)
    lines: list[int | None] = []
    try:
        # This loader makes nothing but strings, so an intent called "no" stays a word.
        for item in yaml.load(file.text(), yaml.BaseLoader)["nlu"]:
            for example in _examples(item.get("examples", "")) if "intent" in item else ():
                texts.append(_ENTITY.sub(r"\1", example).strip())
                lines.append(next((n for n, line in numbered if _begins(line, example)), None))
                labels.append(item["intent"].strip())
                size += len(example)
                limits.check_bytes(size, file.name)
                limits.check_rows(len(texts), file.name)
    except (yaml.YAMLError, RecursionError, AttributeError, LookupError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise TextgaugeError(
            f"{file.name}{f', line {mark.line + 1}' if mark else ''}: this is not Rasa's YAML. "
            'Under "nlu:", each "- intent:" needs its "examples:".'
        ) from error
    columns = {"text": texts, "intent": labels}
    numbers = range(1, len(texts) + 1)
    return [RawTable(file.name, columns, numbers, "example", label="intent", lines=lines)]


def _begins(line: str, example: str) -> bool:
    """The YAML library does not tell the lines, so each example is looked for after the last."""
    written = line.strip().lstrip("- ").removeprefix("text:").strip(" \"'")
    return bool(written) and written == example.strip().partition("\n")[0].lstrip("- ").strip(
        " \"'"
    )


def _examples(given: Any) -> Iterator[str]:
    if isinstance(given, str):
        lines = map(str.strip, given.split("\n"))
        return (line[1:] for line in lines if line.startswith("-"))  # Rasa passes over the others
    return (item if isinstance(item, str) else item["text"] for item in given)
