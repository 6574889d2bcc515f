"""Files as surveys, annotation tools and research groups save them, with their right corpus."""

import json
import random

import numpy as np
import pandas as pd

from tests.bench.corpora.saving import delimited, json_lines, workbook

CLASSES = ("arts", "money", "sport")
PEOPLE = ("ann", "bob", "cy")
_RANDOM = random.Random(0)
_WORDS = [
    "late",
    "goal",
    "bank",
    "rate",
    "play",
    "stage",
    "coach",
    "share",
    "paint",
    "team",
    "fund",
    "song",
]
ROWS = [
    (f"{' '.join(_RANDOM.choices(_WORDS, k=7))} on day {k}", _RANDOM.choice(CLASSES))
    for k in range(60)
]
TEXTS = [text for text, _ in ROWS]
LABELS = [label for _, label in ROWS]
OTHER = [_RANDOM.choice(CLASSES) for _ in ROWS]  # an older or a model's opinion
CODES = [_RANDOM.sample(CLASSES, _RANDOM.choice([1, 1, 2, 3])) for _ in ROWS]
CODED = [(text, *sorted(codes)) for text, codes in zip(TEXTS, CODES, strict=True)]
# One annotator in turn is wrong on every other document.
VOTES = [
    [CLASSES[CLASSES.index(label) - (k % 6 == who)] for who in range(3)]
    for k, label in enumerate(LABELS)
]
TICKS = [
    [int((label == "sport") != (k % 15 == w)) for w in range(3)] for k, label in enumerate(LABELS)
]
TICKED = [(text, str(int(label == "sport"))) for text, label in ROWS]
ANSWERED = 25
FRAME = pd.DataFrame(ROWS, columns=["text", "label"])
QUESTION = "Which topic would you like to hear about next time?"


def table(header, cells, name="a.csv"):
    return {name: delimited([(t, *row) for t, row in zip(TEXTS, cells, strict=True)], header)}


def slots(header, blank=""):
    return table(header, [[*codes, *[blank] * (len(header) - 1 - len(codes))] for codes in CODES])


def csv(frame):
    return {"a.csv": frame.to_csv(index=False)}


def argilla(question, *, imported=False):
    """As `to_list(flatten=True)` gives it."""
    return [
        {"id": f"r{k}", "status": "completed" if k < ANSWERED else "pending", "text": text}
        | ({"label": OTHER[k]} if imported else {})
        | {f"{question}.suggestion": OTHER[k], f"{question}.suggestion.score": 0.5}
        | (
            {
                f"{question}.responses": VOTES[k],
                f"{question}.responses.users": list(PEOPLE),
                f"{question}.responses.status": ["submitted"] * 3,
                "why.responses": [f"since it speaks of {text}"],
            }
            if k < ANSWERED
            else {}
        )
        for k, text in enumerate(TEXTS)
    ]


def argilla_nested(k):
    responses = [{"value": v, "user_id": u} for v, u in zip(VOTES[k], PEOPLE, strict=True)]
    return {
        "id": f"r{k}",
        "fields": {"text": TEXTS[k]},
        "metadata": {"label": OTHER[k]},
        "suggestions": {"about": {"value": OTHER[k], "score": None, "agent": None}},
        "responses": {"about": responses} if k < ANSWERED else {},
        "status": "completed" if k < ANSWERED else "pending",
    }


def label_studio(answers, imported=False):
    """JSON-MIN: what was imported, the task's id, the answers, and who gave them."""
    return [
        {"text": TEXTS[k]}
        | ({"label": OTHER[k]} if imported else {})
        | {"id": k, "about": answer, "annotator": 1, "annotation_id": k + 9, "lead_time": k / 7}
        for k, answer in enumerate(answers)
    ]


def chats(talk):
    conversations = (
        [{"role": ("user", "assistant")[n % 2], "content": c} for n, c in enumerate(talk(k))]
        for k in range(60)
    )
    return {"a.jsonl": json_lines({"messages": turns} for turns in conversations)}


def by_annotator(titles):
    return {
        title: [("text", "label"), *zip(TEXTS, (votes[who] for votes in VOTES), strict=True)]
        for who, title in enumerate(titles)
    }


def files_by(titles):
    return {f"{title}.csv": delimited(rows, None) for title, rows in by_annotator(titles).items()}


def text_once(with_ids):
    rows = [
        (
            k if who == 0 or with_ids == "all" else "",
            TEXTS[k] if who == 0 else "",
            PEOPLE[who],
            vote,
        )
        for k in range(60)
        for who, vote in enumerate(VOTES[k])
    ]
    frame = pd.DataFrame(rows, columns=["id", "text", "annotator", "label"])
    return csv(frame if with_ids else frame.drop(columns="id"))


SPOKEN = [("Okay.", label) if k % 5 == 0 else (text, label) for k, (text, label) in enumerate(ROWS)]
TALKS = pd.DataFrame(
    [(k // 6, k % 6, text, PEOPLE[k // 6 % 3], label) for k, (text, label) in enumerate(SPOKEN)],
    columns=["transcript_id", "utterance_id", "text", "annotator_id", "label"],
)
NUMBERED = [(text, str(CLASSES.index(label))) for text, label in ROWS]
NONE_APPLIES = [(row[0],) if k % 4 == 1 else row for k, row in enumerate(CODED)]
LISTS = pd.DataFrame({"text": TEXTS, "labels": [list(row[1:]) for row in NONE_APPLIES]})
FLAGS = [[int(name in codes) for name in CLASSES] for codes in CODES]
LINES = "\n".join(TEXTS), "\n".join(LABELS)

# By its description: the files, and the documents that they hold.
CLEAR = {
    "Argilla, flat": ({"a.jsonl": json_lines(argilla("about"))}, ROWS[:ANSWERED]),
    "Argilla with an imported label": (
        {"a.parquet": pd.DataFrame(argilla("about", imported=True)).to_parquet()},
        ROWS[:ANSWERED],
    ),
    "Argilla through pandas": (csv(pd.DataFrame(argilla("label"))), ROWS[:ANSWERED]),
    "Argilla through NumPy": (
        csv(
            pd.DataFrame(argilla("label")).map(
                lambda c: np.array(c, object) if type(c) is list else c
            )
        ),
        ROWS[:ANSWERED],
    ),
    "Argilla, nested": (
        {"a.json": json.dumps([argilla_nested(k) for k in range(60)])},
        ROWS[:ANSWERED],
    ),
    "Argilla's first releases": (
        csv(FRAME.assign(label=OTHER, annotation=LABELS, annotation_agent="ann")),
        ROWS,
    ),
    "Label Studio with an imported label": (
        {"a.json": json.dumps(label_studio(LABELS, True))},
        ROWS,
    ),
    "a taxonomy": (
        {"a.json": json.dumps(label_studio([{"taxonomy": [["news", c]]}] for c in LABELS))},
        [(text, f"news/{label}") for text, label in ROWS],
    ),
    "a taxonomy in CSV": (
        csv(
            pd.DataFrame(label_studio(json.dumps([{"taxonomy": [[c] for c in s]}]) for s in CODES))
        ),
        CODED,
    ),
    "a label beside the one it replaced": (csv(FRAME.assign(old_label=OTHER, llm=OTHER)), ROWS),
    "a label that sums up its annotators": (
        table(
            ("text", "label", "ann1", "ann2", "ann3"),
            [(c, *v) for c, v in zip(LABELS, VOTES, strict=True)],
        ),
        ROWS,
    ),
    "lines": ({"test.txt": LINES[0], "test_label.txt": LINES[1], "README.txt": "Hello"}, ROWS),
    "lines by suffix": ({"train.en": LINES[0], "train.labels": LINES[1]}, ROWS),
    "X and y from pandas": (
        {
            f"{letter}_{part}.csv": FRAME[column].iloc[rows].to_csv()
            for letter, column in (("X", "text"), ("y", "label"))
            for part, rows in (("train", slice(40)), ("test", slice(40, 60)))
        },
        ROWS,
    ),
    "X and y without headers": ({"Xtrain.csv": LINES[0], "ytrain.csv": LINES[1]}, ROWS),
    "X and y as Series without a name": (
        {
            "X_train.csv": pd.Series(TEXTS).to_csv(index=False),
            "y_train.csv": pd.Series(label for _, label in NUMBERED).to_csv(index=False),
        },
        NUMBERED,
    ),
    "X and y in JSON": ({"X.json": json.dumps(TEXTS), "y.json": json.dumps(LABELS)}, ROWS),
    "lines under a header": ({"a.txt": LINES[0], "a_labels.txt": f"label\n{LINES[1]}"}, ROWS),
    "labels by id": (
        {
            "tweets.csv": FRAME.text.to_csv(index_label="id"),
            "labels.csv": FRAME.label[::-1].to_csv(index_label="id"),
        },
        ROWS,
    ),
    "labels by id in text files": (
        {
            "train_text.txt": FRAME.text.to_csv(sep="\t", header=False),
            "train_gold.txt": FRAME.label.to_csv(sep="\t", header=False),
        },
        ROWS,
    ),
    "slots": (slots((QUESTION, "Code 1", "Code 2", "Code 3", "Code 4")), CODED),
    "slots from R": (slots(("answer", "theme_a", "theme_b", "theme_c"), "NA"), CODED),
    "slots in words": (slots(("text", "primary topic", "secondary topic", "third topic")), CODED),
    "annotators": (table(("text", "annotator_1", "annotator_2", "annotator_3"), VOTES), ROWS),
    "annotators by name": (table(("text", "coder_ann", "coder_bob", "coder_cy"), VOTES), ROWS),
    "numbered labels that agree": (table(("text", "label1", "label2", "label3"), VOTES), ROWS),
    "annotators who tick": (table(("text", "Rater A", "Rater B", "Rater C"), TICKS), TICKED),
    "a file for each coder": (files_by(["coder_1", "coder_2", "coder_3"]), ROWS),
    "a sheet for each person": ({"a.xlsx": workbook(**by_annotator(PEOPLE))}, ROWS),
    "a question for a header": (table((QUESTION, "Theme"), zip(LABELS)), ROWS),
    "a column named code": (table(("verbatim", "Code"), zip(LABELS)), ROWS),
    "numbers for names": (
        table(("verbatim", "1", "2", "30"), FLAGS),
        [(t, *sorted({"arts": "1", "money": "2", "sport": "30"}[c] for c in s)) for t, *s in CODED],
    ),
    "utterances": (csv(TALKS), SPOKEN),
    "utterances with one id": (csv(TALKS.iloc[:, 2:].assign(id=range(60))), SPOKEN),
    "utterances without ids": (csv(TALKS.iloc[:, 2:]), SPOKEN),
    "utterances, of which some have several coders": (
        csv(pd.concat([TALKS, *(TALKS[:12].assign(annotator_id=who) for who in ("di", "ed"))])),
        SPOKEN,
    ),
    **{f"the text once, ids: {ids}": (text_once(ids), ROWS) for ids in ("all", "first", None)},
    **{
        f"{mark} for no label": ({"a.csv": delimited([*rows, *[("not yet", mark)] * 9])}, rows)
        for mark, rows in (("nan", ROWS), ("#N/A", ROWS), ("NA", NUMBERED), ("NULL", NUMBERED))
    },
    "empty lists": ({"a.parquet": LISTS.to_parquet()}, NONE_APPLIES),
    "empty lists in CSV": (csv(LISTS), NONE_APPLIES),
    "empty lists where labelling stopped": (
        csv(pd.concat([LISTS, pd.DataFrame({"text": "not yet", "labels": [[]] * 40})])),
        NONE_APPLIES,
    ),
    "a fenced reply": (
        chats(lambda k: [TEXTS[k], f'```json\n{{"category": "{LABELS[k]}"}}\n```']),
        ROWS,
    ),
    "a reply with a reason": (
        chats(lambda k: [TEXTS[k], json.dumps({"reason": f"It says {k} so", "label": LABELS[k]})]),
        ROWS,
    ),
    "a reply with a list": (chats(lambda k: [TEXTS[k], json.dumps({"tags": CODES[k]})]), CODED),
    "some corrections": (
        chats(lambda k: [TEXTS[k], *([OTHER[k], "No, again."] * (k % 3 == 0)), LABELS[k]]),
        ROWS,
    ),
    "examples before the text": (
        chats(lambda k: ["A late goal.", "sport", TEXTS[k], LABELS[k]]),
        ROWS,
    ),
    "Rasa with comments": (
        {
            "nlu.yml": "nlu:\n"
            + "".join(f"- intent: {c}\n  examples: |\n    # - old\n    - {t}\n" for t, c in ROWS)
        },
        ROWS,
    ),
}

# The files; what the question says; and for each option that it offers, a value and the result.
UNCLEAR = {
    "Label Studio's CSV": (
        csv(pd.DataFrame(label_studio(LABELS, True)).sort_index(axis="columns")),
        "'about', 'label'",
        {"label_column": ("about", ROWS)},
    ),
    "a corrected label": (
        csv(FRAME.assign(label=OTHER, checked=LABELS)),
        "'label', 'checked'",
        {"label_column": ("checked", ROWS)},
    ),
    "a stance on a target": (
        table(("text", "target", "stance"), zip(["tax", "war"] * 30, LABELS, strict=True)),
        "'target', 'stance'",
        {"label_column": ("stance", ROWS)},
    ),
    "a few labels beside a full column": (
        csv(
            pd.DataFrame({"text": TEXTS, "desk": ["a", "b"] * 30, "queue": LABELS[:25] + [""] * 35})
        ),
        "'desk', 'queue'",
        {"label_column": ("queue", ROWS[:25])},
    ),
    "an imported label beside annotators": (
        table(
            ("text", "label", "ann1", "ann2", "ann3"),
            [(c, *v) for c, v in zip(OTHER, VOTES, strict=True)],
        ),
        "'label', 'ann1', 'ann2', 'ann3'",
        {"label_column": ("ann1,ann2,ann3", ROWS)},
    ),
    "people's columns": (
        table(("text", "Alice", "Bob", "Carol"), VOTES),
        "'Alice', 'Bob', 'Carol'",
        {"label_column": ("Alice,Bob,Carol", ROWS)},
    ),
    "people's ticks": (
        table(("text", "Alice", "Bob", "Carol"), TICKS),
        "votes on one question",
        {
            "votes": (True, TICKED),
            "label_column": ("Bob", [(t, str(k[1])) for t, k in zip(TEXTS, TICKS, strict=True)]),
        },
    ),
    "files that may be versions": (
        files_by(["round1", "round2", "round3"]),
        "hold the same texts",
        {"votes": (True, ROWS)},
    ),
    "a header that is a class": (
        table(("comment", "sport"), zip(LABELS)),
        "names of its columns or a document",
        {"header": (True, ROWS)},
    ),
    "corrections in other words": (
        chats(lambda k: [TEXTS[k], OTHER[k], f"No, look at line {k}.", LABELS[k]]),
        "several turns",
        {"text_column": ("first turn", ROWS)},
    ),
}
