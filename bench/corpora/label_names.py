"""The names of numbered labels, from a file beside the corpus."""

import re

from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.readers import decoding
from textgauge.bench.corpora.tables.label_cells import tidy
from textgauge.bench.errors import TextgaugeError

_FILE_NAMES = re.compile(r"(.+\.labels|class|classes|labels|label_names|mapping)\.txt", re.I)
_NUMBERED = re.compile(r"\s*(-?\d+)(?:\t|\s*[,;:=]\s*| +)([^\t]+).*")


def is_list_of_names(file: File) -> bool:
    return bool(_FILE_NAMES.fullmatch(file.path.name))


def read_label_names(file: File) -> list[dict[str, str]]:
    """The name of each number: as the lines give them, or else counting from 0 and from 1."""
    with decoding(file):
        lines = file.text().rstrip().split("\n")
    numbered = {found[1]: tidy(found[2]) for found in map(_NUMBERED.fullmatch, lines) if found}
    is_numbered = len(numbered) == len(lines) and ("0" in numbered or "\t" in lines[0])
    names = [*numbered.values()] if is_numbered else list(map(tidy, lines))
    if "" in names or len(set(names)) < len(names):
        raise TextgaugeError(
            f"{file.name} has a blank line or a name twice. It should name label 0 on its first "
            "line, label 1 on the next, and so on."
        )
    if is_numbered:
        return [numbered]
    return [{str(number): name for number, name in enumerate(names, first)} for first in (0, 1)]
