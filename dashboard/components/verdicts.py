"""Whether a claim of the papers holds, as a word and as a badge."""

from typing import NamedTuple


class Look(NamedTuple):
    words: str
    colour: str
    icon: str


VERDICTS = {
    "yes": Look("Holds", "green", "check"),
    "partly": Look("Holds partly", "orange", "remove"),
    "no": Look("Does not hold", "red", "close"),
    "unclear": Look("Unclear", "gray", "question_mark"),
    "not measured": Look("Not measured", "gray", "question_mark"),
}


def badge(verdict: str) -> str:
    look = VERDICTS[verdict]
    return f":{look.colour}-badge[:material/{look.icon}: {verdict.capitalize()}]"
