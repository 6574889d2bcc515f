"""Empty documents, small classes, odd labels and signs of a misread."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from textgauge.bench.corpora.finding import EXAMPLES, Finding, example
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.corpora.sorted_rows import NO_TEXT
from textgauge.bench.corpora.tables.columns import NUMBER
from textgauge.bench.errors import Message, Option
from textgauge.bench.per_class.problems import MIN_DISTINCT
from textgauge.bench.representations.near_copies import copy_groups
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.task.mistyped import mistyped_labels
from textgauge.bench.task.task import are_strays
from textgauge.bench.wording import counted, excerpt

_LABELS_SHOWN = 8
# UTF-8 that was read in a Windows or Mac encoding, and the sign for a byte that was not decoded.
_GARBLED = re.compile("[ÃÂĂ][\x80-\xbf]|â€|Ð[\xb0-\xbf]|√[©®†º∂§]|‚Ä|\ufffd")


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
    groups, meanings = corpus.groups or [""] * len(corpus), mistyped_labels(corpus, terms.rules)
    texts = copy_groups(corpus, terms.rules).tolist()  # near copies count as one
    for labels, group, text in zip(corpus.labels, groups, texts, strict=True):
        for label in labels:
            if len(seen := distinct[group, meanings.get(label, label)]) < MIN_DISTINCT:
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
                for size, group, label in small[:_LABELS_SHOWN]
            ],
        )


def mistyped(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    corpus = reading.corpus
    if not (meanings := mistyped_labels(corpus, terms.rules)):
        return
    rows = defaultdict(list)
    for row, labels in enumerate(corpus.labels):
        for label in meanings.keys() & labels:
            rows[label].append(row)
    documents = len(set().union(*rows.values()))
    yield Finding(
        "mistyped-labels",
        f"{counted(documents, 'document has', 'documents have')} a label that looks mistyped. The "
        "difficulty and the label budget count it as the label that it probably means. Correct it "
        "in your file or, if it is a class of its own, give it a name that is less alike.",
        {"classes": len(meanings), "documents": documents},
        [
            f"{label!r} for {meanings[label]!r} in {counted(len(rows[label]), 'document')}, "
            f"first at {reading.place(rows[label][0])}"
            for label in sorted(rows, key=lambda label: (-len(rows[label]), label))[:_LABELS_SHOWN]
        ],
    )


def stray_label_counts(reading: Reading, _: TermCounts) -> Iterator[Finding]:
    rows = [row for row, labels in enumerate(reading.corpus.labels) if len(labels) != 1]
    if rows and are_strays(len(rows), len(reading.corpus)):
        yield Finding(
            "odd-labels",
            f"Only {counted(len(rows), 'document has', 'documents have')} several labels or none. "
            "The difficulty and the label budget are those of the rest, with one label each.",
            {"documents": len(rows)},
            [example(reading, row) for row in rows],
        )


def odd_labels(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    """Labels that look like several in one, or like two spellings of one that are both in use."""
    meanings = mistyped_labels(reading.corpus, terms.rules)
    classes = {label: n for label, n in reading.corpus.classes.items() if label not in meanings}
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
