"""Words and header lines that give the label away.

A word that people really write, such as "wheat" or the name of a product, may decide a class, or
even every class. A leak is mechanical. People vary a word's place, its capitals and the
punctuation around it, whereas a program writes its tag the same way each time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from textgauge.bench.audit.signs import MIN_SIZE, Sample, Sign, incidence
from textgauge.bench.corpora.cleaning import KEPT_HEADERS, clean_text, split_headers
from textgauge.bench.corpora.finding import EXAMPLES, LABEL_LEAK, Finding
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.protocols import TermRules
from textgauge.bench.representations.terms import TermCounts
from textgauge.bench.representations.tokens import tokenizer
from textgauge.bench.wording import counted, excerpt

_EDGE = 600  # characters at either end of a document, where a marker would have been put
_EDGE_WORDS = 3
_LINE = 80
_WORD = re.compile(r"\w+")
_CODE = re.compile(r"[^\W\d]+\d+|_*(label|class)_\w+")
_NEARLY_ALWAYS = 0.9
_Mark = tuple[str, int, str]  # the kind of place, the position there, the word or line


def in_text(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    corpus, rules = reading.corpus, terms.rules
    sample = Sample(corpus, terms)
    counts = terms.matrix[sample.rows]
    words = _single_words(sample, counts, terms.vocabulary)
    tests = [words]
    leak: list[Sign] = []
    if corpus.texts is not None:
        texts = [corpus.texts[row] for row in sample.rows]
        texts = [(clean_text(text) if rules.clean else text).strip() for text in texts]
        folded = [text.casefold() for text in texts]
        places, codes = _fixed_places(sample, folded)
        names = _class_names(sample, counts, terms.vocabulary, rules)
        tests = [_in_one_form(names, sample, texts), places, _in_one_form(words, sample, texts)]
        leak = _names_at_edges(sample, folded) or codes
    leak = next(filter(sample.is_most_of_corpus, tests), leak)
    if leak:
        yield _finding(
            LABEL_LEAK,
            "The text gives the label away in {}. Scores would measure that, not the task: remove "
            "it from the text, or choose other text columns.",
            leak,
            sample,
        )
    elif words:
        message = "One word nearly decides {}. That is no leak, unless it was added to the text."
        yield _finding("easy-class", message, words, sample)


def in_headers(reading: Reading, terms: TermCounts) -> Iterator[Finding]:
    corpus, rules = reading.corpus, terms.rules
    if corpus.texts is None:
        return
    sample = Sample(corpus, terms)
    telling: Counter[str] = Counter()
    lines: dict[str, str] = {}
    for row, labels in zip(sample.rows, sample.labels, strict=True):
        for name, value in dict(split_headers(corpus.texts[row])[0]).items():
            # A label such as "1" or "com" is in every address and date.
            named = any(len(label) > 3 and label.casefold() in value.casefold() for label in labels)
            if named and name.lower() not in KEPT_HEADERS:
                telling[name] += 1
                lines.setdefault(name, excerpt(f"{name}: {value}"))
    names = [name for name, count in telling.most_common() if 5 * count >= len(sample.rows)]
    if names and telling[names[0]] >= MIN_SIZE:
        fate = (
            "They are left out: only From and Subject are scored."
            if rules.clean
            else "With cleaning switched off, they are scored."
        )
        yield Finding(
            "label-leak-removed" if rules.clean else LABEL_LEAK,
            f"Headers name the class in {telling[names[0]]:,} of {len(sample.rows):,} documents "
            f"checked ({', '.join(names)}). {fate}",
            {"documents": telling[names[0]], "checked": len(sample.rows)},
            [lines[name] for name in names[:EXAMPLES]],
        )


def _finding(kind: str, message: str, signs: Sequence[Sign], sample: Sample) -> Finding:
    best = {s.label: s for s in sorted(signs, key=lambda s: (s.documents, len(s.shown), s.shown))}
    ranked = sorted(best.values(), key=lambda sign: (-sign.documents, sign.label))
    documents = min(len(sample.rows), sum(sign.documents for sign in ranked))
    extent = (
        f"{counted(len(ranked), 'class', 'classes')} "
        f"({documents:,} of {len(sample.rows):,} documents checked)"
    )
    return Finding(
        kind,
        message.format(extent),
        {"classes": len(ranked), "documents": documents, "checked": len(sample.rows)},
        [
            f"{sign.label}: {sign.shown} in {sign.documents:,} of {sample.sizes[sign.label]:,}"
            for sign in ranked[: 2 * EXAMPLES]
        ],
    )


def _single_words(sample: Sample, counts: csr_array, vocabulary: Sequence[str]) -> list[Sign]:
    """Words said about once in each document. "The" marks English, but is said again and again."""
    has = csr_array((np.ones(counts.nnz, np.int32), counts.indices, counts.indptr), counts.shape)
    uses = np.bincount(counts.indices, counts.data, counts.shape[1])
    return [
        Sign(label, repr(vocabulary[column]), documents, vocabulary[column])
        for label, column, documents in sample.signs(has, recall=0.95, precision=0.95)
        if documents >= 2 * MIN_SIZE and uses[column] <= 1.5 * documents
    ]


def _class_names(
    sample: Sample, counts: csr_array, vocabulary: Sequence[str], rules: TermRules
) -> list[Sign]:
    """Classes whose every document has their name, mostly once. A real topic comes up again."""
    terms_of = tokenizer(rules)
    name_terms = [set(terms_of(label)) for label in sample.classes]
    wanted = set().union(*name_terms)
    column_of = {term: column for column, term in enumerate(vocabulary) if term in wanted}
    by_term = counts.tocsc()
    signs = []
    for k, (label, terms) in enumerate(zip(sample.classes, name_terms, strict=True)):
        size = sample.sizes[label]
        if size < MIN_SIZE or not terms or not terms <= column_of.keys():
            continue
        times = by_term[:, [column_of[term] for term in terms]].toarray().min(axis=1)
        own = times[sample.members[[k]].indices]
        inside = int(np.count_nonzero(own))
        is_telling = 2 * (np.count_nonzero(times) - inside) < len(sample.rows) - size
        if inside >= 0.98 * size and np.mean(own == 1) >= 0.6 and is_telling:
            signs.append(Sign(label, "its name", inside, terms_of(label)[0]))
    return signs


def _in_one_form(signs: Sequence[Sign], sample: Sample, texts: Sequence[str]) -> list[Sign]:
    """Those whose term is nearly always spelled alike, and stands between the same characters."""
    if not sample.is_most_of_corpus(signs):
        return []
    kept: dict[str, Sign] = {}
    for sign in signs:
        if sign.label in kept:
            continue
        # The term may be a stem, or be marked as belonging to the second half of a pair.
        start = re.escape(sign.term.split()[0])
        mention = re.compile(rf"(?:^|[^a-z\d]){start}[a-z]*.?", re.I | re.S)
        rows = sample.members[[sample.classes.index(sign.label)]].indices.tolist()
        # In a list of several labels, what stands beside a label depends on the others.
        alone = [row for row in rows if len(sample.labels[row]) == 1]
        rows = alone if len(alone) >= MIN_SIZE else rows
        found = [forms for row in rows if (forms := set(mention.findall(texts[row])))]
        uses = Counter(form for forms in found for form in forms)
        if max(uses.values(), default=0) >= _NEARLY_ALWAYS * len(found):
            kept[sign.label] = sign
    return list(kept.values())


def _marks(text: str) -> set[_Mark]:
    start, end = text[:_EDGE], text[-_EDGE:]
    lines = (line.strip() for line in [*start.split("\n")[:12], *end.split("\n")[-4:]])
    first, last = _WORD.findall(start[:_LINE]), _WORD.findall(end[-_LINE:])[::-1]
    return {
        *(("start", k, word) for k, word in enumerate(first[:_EDGE_WORDS])),
        *(("end", k, word) for k, word in enumerate(last[:_EDGE_WORDS])),
        *(("line", 0, line) for line in lines if 0 < len(line) <= _LINE),
    }


def _fixed_places(sample: Sample, texts: Sequence[str]) -> tuple[list[Sign], list[Sign]]:
    """Words and lines that mark a class by where they stand, and those of them that are codes."""
    has, marks = incidence(map(_marks, texts))
    signs, codes = [], []
    for label, column, documents in sample.signs(has, recall=0.9, precision=0.95):
        place, _, text = marks[column]
        shown = f"the line {text!r}" if place == "line" else f"{text!r} at the {place}"
        signs.append(Sign(label, shown, documents))
        if _CODE.fullmatch(text) and documents >= 2 * MIN_SIZE:
            codes.append(signs[-1])
    return signs, codes


class _Tag(NamedTuple):
    """How a class's name stands at an edge of a text."""

    edge: str
    before: str = ""  # the mark next to it, such as a bracket or a line break
    after: str = ""

    @property
    def is_bare(self) -> bool:
        return not (self.before or self.after)


def _names_at_edges(sample: Sample, texts: Sequence[str]) -> list[Sign]:
    """A class's name as a tag, such as "[spam]" or "sport:", though only some documents have it.

    People also write "Excel: ...", but beside "Excel - ...", "Excel ..." and "... in Excel". So a
    tag has to account for nearly all uses of the name with a mark or, if it is bare, of any kind.
    """
    tagged: defaultdict[_Tag, Counter[str]] = defaultdict(Counter)
    uses: Counter[tuple[str, str]] = Counter()
    for text, labels in zip(texts, sample.labels, strict=True):
        for label in labels:
            name = label.casefold()
            if name in text:
                uses[label, "anywhere"] += bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
                for tag in _tags(text, name):
                    tagged[tag][label] += 1
                    uses[label, tag.edge] += 1
                    uses[label, "marked"] += not tag.is_bare
    of_single_classes = []
    for tag, found in tagged.items():
        least, among = (0.4, "anywhere") if tag.is_bare else (0.15, "marked")
        signs = [
            Sign(label, f"its name at the {tag.edge}", documents)
            for label, documents in found.items()
            if documents >= max(MIN_SIZE, least * sample.sizes[label])
            and documents >= max(0.8 * uses[label, among], 0.4 * uses[label, tag.edge])
        ]
        if sample.is_most_of_corpus(signs):
            return signs
        if not tag.is_bare:
            of_single_classes += [s for s in signs if s.documents >= 0.8 * sample.sizes[s.label]]
    return of_single_classes


def _tags(text: str, name: str) -> Iterator[_Tag]:
    before, _, after = text.partition(name)
    if not before.strip("[(<#") and not after[:1].isalnum():
        mark = after.lstrip(" ")[:1] or "\n"
        yield _Tag("start", before, mark if mark in ":|-\n" and not before else "")
    before, _, after = text.rpartition(name)
    if not after.strip("])>") and not before[-1:].isalnum():
        mark = before.rstrip(" ")[-1:] or "\n"
        yield _Tag("end", mark if mark in "[(<#:=|\n" else "")
