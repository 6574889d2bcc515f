"""fastText: a document on each line, its labels marked by a prefix."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from textgauge.bench.corpora import limits
from textgauge.bench.corpora.files.content import File
from textgauge.bench.corpora.options import ReadOptions
from textgauge.bench.corpora.tables.table import RawCell, RawTable, spread
from textgauge.bench.wording import quoted

SUFFIXES = (".ft",)
_PREFIX = "__label__"
# A label ends at a space or at the next label. A comma after it is no part of it.
_PIECE = r"(?:(?!__label__)[^\s,])++"
_LABEL = re.compile(rf"__label__({_PIECE}(?:,{_PIECE})*+)(?:\s*,)?")
# Where a tab or the end of the line sets the labels off from the text, they may hold spaces.
_SPACED = r"((?:(?!__label__)[^\t\n]){1,60}?)[ ,]*+"
_LABEL_BEFORE_TAB = re.compile(rf"__label__{_SPACED}(?=\t|__label__)")
_LABEL_AT_END = re.compile(rf"__label__{_SPACED}(?=$|\t|__label__)")
# A number or a lower-case word with the first word of the text stuck to it: 1Great, posThe.
_STUCK = re.compile(r"(\d++|[a-z_-]++)(?=[^\W\d_])")
_AS_CSV = re.compile(r"__label__[^\s,;]+[,;](?!\s|__label__)")


def recognises(file: File) -> bool:
    lines = [line for line in file.head.splitlines()[:100] if line.strip()]
    marked = sum("__label__" in line and not _AS_CSV.match(line) for line in lines)
    return bool(_LABEL.search(file.head)) and 2 * marked > len(lines)


def read(file: File, options: ReadOptions) -> list[RawTable]:
    pattern = _pattern(file.head.splitlines()[:100])
    texts: list[str] = []
    labels: list[tuple[str, ...]] = []
    numbers = []
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            pieces = pattern.split(line)
            if len(pieces) == 1:
                pieces = _LABEL.split(line)
            texts.append("".join(pieces[::2]).strip())
            labels.append(tuple(pieces[1::2]))
            numbers.append(number)
            limits.check_rows(len(numbers), file.name)
    notes = [] if options.exact_labels else _part_stuck_words(texts, labels)
    if pattern is _LABEL:
        notes += _doubt_cut_labels(texts, labels)
    columns: dict[str, list[RawCell]] = {"text": [*texts], "label": [own or "" for own in labels]}
    return [RawTable(file.name, columns, numbers, "line", label="label", notes=notes)]


def _pattern(lines: Sequence[str]) -> re.Pattern[str]:
    marked = [line.strip() for line in lines if _PREFIX in line]
    if sum(line.startswith(_PREFIX) for line in marked) <= len(marked) / 2:
        tails = [line.rpartition(_PREFIX)[2].split() for line in marked]
        return _LABEL_AT_END if all(len(tail) <= 4 for tail in tails) else _LABEL
    with_tab = sum("\t" in line.rpartition(_PREFIX)[2][:60] for line in marked)
    return _LABEL_BEFORE_TAB if with_tab > 0.9 * len(marked) else _LABEL


def _part_stuck_words(texts: list[str], labels: list[tuple[str, ...]]) -> list[str]:
    """A missing space makes a rare label of a common one, or many rare labels with one start."""
    sizes = Counter(row[-1] for row in labels if row)
    forms = defaultdict(list)
    for label in sizes:
        if stuck := _STUCK.match(label):
            forms[stuck[1]].append(label)
    stem_of: dict[str, str] = {}
    for stem, found in forms.items():
        are_many = sum(sizes[label] == 1 for label in found) >= max(5, len(found) / 3)
        stem_of |= {label: stem for label in found if are_many or 10 * sizes[label] <= sizes[stem]}
    for row, own in enumerate(labels if stem_of else ()):
        if own and (stem := stem_of.get(own[-1], "")):
            texts[row] = f"{own[-1].removeprefix(stem)} {texts[row]}".strip()
            labels[row] = (*own[:-1], stem)
    note = f"Some lines lack a space after the label {quoted(sorted({*stem_of.values()}), 3)}."
    return [f"{note} What follows it is read as text."] if stem_of else []


def _doubt_cut_labels(texts: Sequence[str], labels: Sequence[tuple[str, ...]]) -> list[str]:
    """A label whose texts all begin with one of a few words, which begin no others."""
    starts: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for text, own in zip(spread(texts), spread(labels), strict=True):
        starts[own[-1:]] += text.split(maxsplit=1)[:1]
    uses = Counter(word for words in starts.values() for word in words)
    for own, words in starts.items():
        distinct = set(words)
        if (
            own
            and len(words) >= 20 * len(distinct) > 0
            and sum(map(uses.__getitem__, distinct)) == len(words)
        ):
            return [
                f"The label {own[0]!r} may go on after a space, since the same few words always "
                "follow it. If so, put a tab after the labels of each line."
            ]
    return []
