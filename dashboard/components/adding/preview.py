"""Step two: what was read, the controls that change it, and the audit."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import asdict
from itertools import chain, islice, zip_longest
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.corpora.options import NO_COLUMN
from textgauge.bench.corpora.reading import Reading
from textgauge.bench.wording import counted, excerpt
from textgauge.dashboard.components.adding.draft import CHARACTERS_SHOWN, ROWS_SHOWN, Draft, Preview
from textgauge.dashboard.components.adding.messages import CHOICES, NONE, TITLES, for_the_page
from textgauge.dashboard.components.audit import show_findings
from textgauge.dashboard.components.text import escape

_MAIN_OPTIONS = {"text_column", "label_column"}
_TABLE_HEIGHT = 231  # of a header and the rows shown


def check(draft: Draft, preview: Preview) -> None:
    reading = preview.reading
    if preview.to_label and not len(preview.to_label.corpus):
        documents = counted(len(preview.to_label.pool), "document")
        # It may be a labelled file that was misread, so the cure for that stays in sight.
        cure = "If a column does hold labels, choose it here."
        if len(preview.columns) <= 1:
            cure = escape(preview.obstacle or "")
        st.info(f"**{documents}**, and no labels yet. Start with a first batch below.\n\n{cure}")
    elif preview.obstacle:
        alert = st.warning if preview.columns and not reading else st.error
        alert(escape(preview.obstacle), icon=":material/error:")
    if reading:
        _summary(reading)
    # Every control that the obstacle names is in sight.
    if len(preview.columns) > 1 or preview.cures & _MAIN_OPTIONS:
        _main_columns(draft, preview)
    if reading:
        _documents(reading.corpus)
    elif preview.raw_rows:
        st.dataframe(pd.DataFrame(preview.raw_rows), hide_index=True, alt="The file's first rows")
    if preview.cures - _MAIN_OPTIONS:
        st.session_state[f"{draft.id}-unfolded"] = True  # and stays so once the cure has worked
    unfolded = st.session_state.get(f"{draft.id}-unfolded", False)
    key = f"{draft.id}-more-{unfolded}"
    with st.expander("More reading options", unfolded, type="compact", key=key):
        if len(preview.columns) > 1:
            _other_columns(draft, preview)
        _file_options(draft)
    if not preview.obstacle:
        if preview.findings:  # the all-clear has this heading itself
            st.markdown("**Audit**")
        show_findings(
            [asdict(found) | {"message": for_the_page(found.message)} for found in preview.findings]
        )


def _summary(reading: Reading) -> None:
    corpus = reading.corpus
    documents = counted(len(corpus), "document")
    classes = counted(len(corpus.classes), "class", "classes")
    several = ", some with several labels" if corpus.multi_label else ""
    st.markdown(f"**{documents}** in **{classes}**{several}.")
    parts = [f"{count:,} {part}" for part, count in Counter(corpus.parts or ()).items()]
    notes = [
        *([f"Its own split: {', '.join(parts)}."] if parts else []),
        *([f"{counted(len(reading.pool), 'unlabelled document')}."] if reading.pool else []),
        *map(for_the_page, reading.notes),
        *(
            f"Skipped {counted(rows.count, 'row')} ({rows.reason}), first {rows.places[0]}."
            for rows in reading.skipped
        ),
    ]
    if notes:
        st.caption(escape(" ".join(notes)))


def _documents(corpus: Corpus) -> None:
    examples, classes = st.columns([5, 2])
    rows = _examples(corpus)
    shown = {"Label": [", ".join(corpus.labels[row]) for row in rows]}
    if corpus.texts is not None:
        shown["Text"] = [excerpt(corpus.texts[row], CHARACTERS_SHOWN) for row in rows]
    elif corpus.matrix is not None:
        sizes = (corpus.matrix.indptr[row + 1] - corpus.matrix.indptr[row] for row in rows)
        shown["Text"] = [f"({counted(size, 'feature')}, no text)" for size in sizes]
    examples.dataframe(pd.DataFrame(shown), hide_index=True, alt="Some of the documents")
    sizes_by_class = Counter(corpus.classes).most_common()
    bar = st.column_config.ProgressColumn(format="%,d", max_value=sizes_by_class[0][1])
    classes.dataframe(
        pd.DataFrame(sizes_by_class, columns=["Class", "Documents"]),
        column_config={"Class": counted(len(sizes_by_class), "class", "classes"), "Documents": bar},
        hide_index=True,
        height=_TABLE_HEIGHT if len(sizes_by_class) > ROWS_SHOWN else "content",
        alt="Documents in each class",
    )


def _examples(corpus: Corpus) -> list[int]:
    """The classes take turns, since files are often sorted by class."""
    by_label: dict[tuple[str, ...], list[int]] = {}
    for row, labels in enumerate(corpus.labels):
        by_label.setdefault(labels, []).append(row)
    in_turn = chain.from_iterable(zip_longest(*by_label.values()))
    return list(islice((row for row in in_turn if row is not None), ROWS_SHOWN))


def _main_columns(draft: Draft, preview: Preview) -> None:
    reading, columns = preview.reading, preview.columns
    read = reading or preview.to_label
    texts = read.text_columns if read else draft.options.text_columns
    chosen = draft.options.label_column or ""
    labels = reading.label_columns if reading else chosen.split(",")
    labels = [chosen] if chosen in columns else [name for name in labels if name in columns]
    left, right = st.columns(2)
    left.multiselect(
        options=columns,
        disabled=not columns,
        help="Several columns, such as a title and a body, are joined.",
        placeholder="Choose the column of text",
        select_all=False,
        **_control(draft, "text_columns", [name for name in texts if name in columns], tuple),
    )
    if st.session_state.setdefault(f"{draft.id}-flags", len(labels) > 1) or len(labels) > 1:
        control = _control(draft, "label_column", labels, ",".join, variant="s")
        right.multiselect(options=columns, placeholder="Choose the columns of labels", **control)
    else:
        control = _control(draft, "label_column", next(iter(labels), None))
        right.selectbox(
            options=columns,
            index=0 if labels else None,  # with None, choosing the same column again clears it
            placeholder="Choose the column of labels",
            accept_new_options=True,  # such as several names with commas between them
            **control,
        )
    if len(columns) > 2:
        right.checkbox(
            "The labels are in several columns",
            help="A 0/1 column for each class, a column for each annotator, or Code 1 to Code 5.",
            key=f"{draft.id}-flags",
        )


def _other_columns(draft: Draft, preview: Preview) -> None:
    found = preview.reading or draft.options
    choices = {NO_COLUMN: NONE} | {name: name for name in preview.columns}
    split, id_, by = st.columns(3)
    for place, role, help_ in (
        (split, "split_column", "A column that says train, dev or test."),
        (id_, "id_column", "Rows with the same id are one document."),
    ):
        # Until the file can be read, nobody knows whether it has such a column.
        value = getattr(found, role) or (NO_COLUMN if preview.reading else None)
        place.selectbox(
            options=list(choices),
            format_func=choices.__getitem__,
            placeholder="Work it out",
            help=help_,
            **_control(draft, role, _among(value, choices)),
        )
    by.selectbox(
        help="Each value of this column, such as a user or a source, is scored by itself.",
        options=preview.columns,
        index=None,
        placeholder=NONE,
        **_control(draft, "by", _among(draft.options.by, preview.columns)),
    )
    answers = [name for name in draft.options.predictions if name in preview.columns]
    st.multiselect(
        help="Columns with a language model's answers. They are never the label or the text.",
        options=preview.columns,
        placeholder=NONE,
        select_all=False,
        **_control(draft, "predictions", answers, tuple),
    )


def _among(column: str | None, offered: Container[str | None]) -> str | None:
    return column if column in offered else None


def _file_options(draft: Draft) -> None:
    options = draft.options
    st.checkbox(
        help="Never split a cell into several labels, or join Spam with spam.",
        **_control(draft, "exact_labels", options.exact_labels),
    )
    with st.container(horizontal=True):
        _choose_among(draft, "votes")
        _choose_among(draft, "header")
        _choose_among(draft, "delimiter", accept_new_options=True, help="Or type any other mark.")
        hints = {"label_separator": "Such as ;", "encoding": "Such as cp1252", "sheet": "Its name"}
        for option, hint in hints.items():
            control = _control(draft, option, getattr(options, option) or "", lambda t: t or None)
            st.text_input(placeholder=hint, width=150, **control)


def _choose_among(draft: Draft, option: str, **look: Any) -> None:
    choices, value = CHOICES[option], getattr(draft.options, option)
    current = next((words for words in choices if choices[words] == value), value)
    control = _control(draft, option, current, lambda words: choices.get(words, words))
    st.selectbox(options=list(dict.fromkeys([*choices, current])), width=190, **control, **look)


def _control(
    draft: Draft,
    option: str,
    value: Any,
    to_option: Callable[[Any], Any] = lambda value: value,
    variant: str = "",
) -> dict[str, Any]:
    """Arguments for a widget that shows the value in force, and records only real choices."""
    key = f"{draft.id}-{option}{variant}"
    st.session_state[key] = value
    return {
        "label": TITLES["text_column" if option == "text_columns" else option],
        "key": key,
        "on_change": lambda: draft.choose(option, to_option(st.session_state[key])),
    }
