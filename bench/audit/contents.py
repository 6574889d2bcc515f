"""Duplicates, empty documents, small classes and signs of a misread."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from textgauge.bench.corpora.finding import EXAMPLES, Finding, example
from textgauge.bench.corpora.reading import NO_TEXT, Reading
from textgauge.bench.corpora.tables.columns import NUMBER
from textgauge.bench.errors import Message, Option
from textgauge.bench.per_class.problems import MIN_DISTINCT
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.wording import counted, excerpt

_SMALL_CLASSES_SHOWN = 8
# UTF-8 that was read in a Windows or Mac encoding, and the sign for a byte that was not decoded.
_GARBLED = re.compile("[ÃÂĂ][\x80-\xbf]|â€|Ð[\xb0-\xbf]|√[©®†º∂§]|‚Ä|\ufffd")


def duplicates(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    corpus = reading.corpus
    _, which, sizes = np.unique(terms.fingerprints, return_inverse=True, return_counts=True)
    copies = defaultdict(list)
    for row in np.flatnonzero((sizes[which] > 1) & (np.diff(terms.matrix.indptr) > 0)).tolist():
        copies[which[row], corpus.groups[row] if corpus.groups else None].append(row)
    sets = sorted((rows for rows in copies.values() if len(rows) > 1), key=len, reverse=True)
    if not sets:
        return
    documents = sum(map(len, sets))
    message = (
        f"{counted(documents - len(sets), 'document repeats', 'documents repeat')} the words of "
        "another. Copies stay on one side of every random split."
    )
    counts = {"documents": documents, "sets": len(sets), "copies": documents - len(sets)}
    if parts := corpus.parts:
        crossing = [
            rows for rows in sets if {parts[row] == "test" for row in rows} == {True, False}
        ]
        counts["sets_across_split"] = len(crossing)
        if crossing:
            message += (
                f" The corpus's own split has {counted(len(crossing), 'text')} on both sides."
            )
    shown = [f"{len(rows)} times, first at {example(reading, rows[0])}" for rows in sets[:EXAMPLES]]
    yield Finding("duplicates", message, counts, shown)

    if mixed := [rows for rows in sets if len({corpus.labels[row] for row in rows}) > 1]:
        documents = sum(map(len, mixed))
        message = (
            f"{counted(len(mixed), 'text stands', 'texts stand')} under different labels, in "
            f"{documents:,} documents. No classifier can get them all right."
        )
        if reading.text_columns and 5 * documents > len(corpus):
            cure = " If each row is one label or one vote, merge the rows of a text with "
            message = Message(message, cure, Option("id_column", reading.text_columns[-1]), ".")
        yield Finding(
            "conflicting-labels",
            message,
            {"documents": documents, "sets": len(mixed)},
            [_conflict(reading, rows) for rows in mixed[:EXAMPLES]],
        )


def _conflict(reading: Reading, rows: list[int]) -> str:
    labels = reading.corpus.labels
    other = next(row for row in rows if labels[row] != labels[rows[0]])
    return f"{reading.place(rows[0])} [{', '.join(labels[rows[0]])}] and {example(reading, other)}"


def empty_documents(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    wordless = np.flatnonzero(np.diff(terms.matrix.indptr) == 0).tolist()
    blank = [entry for entry in reading.skipped if entry.reason == NO_TEXT]
    sentences = [
        f"{counted(entry.count, 'row has', 'rows have')} no text, so cannot be scored."
        for entry in blank
    ]
    if wordless:
        subject = counted(len(wordless), "document has", "documents have")
        sentences.append(f"{subject} no words to learn from, but will be scored with the rest.")
    if sentences:
        shown = [example(reading, row) for row in wordless[:EXAMPLES]]
        shown += [place for entry in blank for place in entry.places]
        counts = {"documents": len(wordless), "skipped": sum(entry.count for entry in blank)}
        yield Finding("empty-documents", " ".join(sentences), counts, shown[:EXAMPLES])


def small_classes(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    corpus = reading.corpus
    distinct: dict[tuple[str, str], set[int]] = defaultdict(set)
    groups = corpus.groups or [""] * len(corpus)
    for labels, group, text in zip(corpus.labels, groups, terms.fingerprints.tolist(), strict=True):
        for label in labels:
            if len(seen := distinct[group, label]) < MIN_DISTINCT:
                seen.add(text)
    small = sorted((len(seen), *key) for key, seen in distinct.items() if len(seen) < MIN_DISTINCT)
    if small:
        yield Finding(
            "small-classes",
            f"{len(small):,} of {counted(len(distinct), 'class', 'classes')} "
            f"{'has' if len(small) == 1 else 'have'} under {MIN_DISTINCT} distinct documents: too "
            "few to score on random splits.",
            {"classes": len(small), "of": len(distinct)},
            [
                f"{label}{f' in {group}' if group else ''}: {size}"
                for size, group, label in small[:_SMALL_CLASSES_SHOWN]
            ],
        )


def odd_labels(reading: Reading, _: TermCounts) -> Iterator[Finding]:
    """Labels that look like several in one, or like two spellings of one."""
    classes = reading.corpus.classes
    joined = [
        label
        for label in classes
        if len(pieces := re.split(r"\s*[,;|/+&#]\s*", label)) > 1
        and all(piece in classes for piece in pieces)
    ]
    if joined:
        yield Finding(
            "odd-labels",
            Message(
                f"{counted(len(joined), 'label looks', 'labels look')} like other labels joined "
                "together. If they are, give the mark between them with ",
                Option("label_separator"),
                ".",
            ),
            {"classes": len(joined)},
            joined[:EXAMPLES],
        )
    words = [label for label in classes if not NUMBER.fullmatch(label)]
    if words and 10 * (documents := sum(classes[w] for w in words)) < sum(classes.values()):
        yield Finding(
            "odd-labels",
            f"The labels are numbers, except in {counted(documents, 'document')}. Those count as "
            "classes too: empty the cell where a label is missing.",
            {"classes": len(words), "documents": documents},
            words[:EXAMPLES],
        )
    bare = {
        label: re.sub(r"(?<=\w)[\s_-]+(?=[^\W\d])|[.\"']", "", label.casefold())
        for label in classes
    }
    uses = Counter(key for key in bare.values() if len(key) > 1 and not key.isdigit())
    if alike := sorted((label for label in classes if uses[bare[label]] > 1), key=bare.__getitem__):
        yield Finding(
            "odd-labels",
            f"{len(alike):,} labels are spelled almost alike, and count as different classes.",
            {"classes": len(alike)},
            [f"{label}: {classes[label]:,}" for label in alike[: 2 * EXAMPLES]],
        )


def unseen_labels(reading: Reading, _: TermCounts) -> Iterator[Finding]:
    """Parts of a split that name their classes differently, such as 0 and 1 against neg and pos."""
    corpus = reading.corpus
    sizes: dict[str, Counter[str]] = defaultdict(Counter)
    rows = Counter(zip(corpus.parts or (), corpus.labels, strict=False))
    for (part, labels), count in rows.items():
        sizes[part].update(dict.fromkeys(labels, count))
    if not (trained := sizes.pop("train", None)):
        return
    for part, own in sorted(sizes.items()):
        unseen = [label for label, _count in own.most_common() if label not in trained]
        if 2 * (uses := sum(own[label] for label in unseen)) > own.total():
            yield Finding(
                "unseen-labels",
                f"{uses / own.total():.0%} of the labels in the {part} part never occur in the "
                "training part, and count as classes of their own. If they are the same classes, "
                "give them the same names.",
                {"classes": len(unseen), "documents": uses},
                unseen[:EXAMPLES],
            )


def garbled_text(reading: Reading, _: TermCounts) -> Iterator[Finding]:
    checked = reading.corpus.texts or ()
    found = [
        text[max(0, match.start() - 20) :]
        for text in checked
        if not text.isascii() and (match := _GARBLED.search(text))
    ]
    if found:
        yield Finding(
            "garbled-text",
            f"{len(found):,} of {len(checked):,} documents have letters that were decoded wrongly. "
            "If the corpus mixes encodings, save all of it as UTF-8.",
            {"documents": len(found), "checked": len(checked)},
            [excerpt(text) for text in found[:EXAMPLES]],
        )
