"""What the names of columns, files and folders say about their role."""

import re
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SURE_LABEL_NAMES = _set("label labels")
CLASS_NAMES = SURE_LABEL_NAMES | _set(
    "class classes target targets y classification klasse classe clase etiqueta 标签"
)
ANY_LABEL_NAME = CLASS_NAMES | _set(
    "category categories topic topics sentiment polarity intent intents tag tags genre genres "
    "emotion emotions stance newsgroup annotation kategorie catégorie categorie categoria "
    "categoría 类别 分类 категория"
)
CODE_NAMES = _set("code codes theme themes reason")  # what a survey's answers are coded as
VERDICT_NAMES = _set("gold truth true final corrected correct new human manual reviewed")
EARLIER_NAMES = _set("old original orig previous prev imported")  # labels that have been replaced
# Surest first: a column of the first set is preferred to any of the second.
TEXT_NAMES = (
    _set("text texts texte texto testo tekst текст 文本"),
    _set(
        "content contents body sentence review message msg document doc tweet comment description "
        "abstract article question query utterance post phrase narrative email sms feedback "
        "tokens input inhalt 内容"
    ),
)
ROUND_COLUMN = "textgauge_round"  # where `apply` notes the round in which a row was chosen
FINAL_COLUMN = "textgauge_label"  # where it puts a label that goes before the annotators' votes
TITLE_NAMES = _set("title headline heading subject titel titre titulo título 标题")
ID_NAMES = _set("id idx index uid uuid guid docid unnamed hash")
ANNOTATOR_NAMES = _set("annotator rater coder labeler labeller worker judge")
VOTER_NAMES = ANNOTATOR_NAMES | _set("expert reviewer vote ann annot anno")
PERSON_NAMES = _set("user username reviewer session")  # who labelled a text, or who wrote it
# What the halves of a pair are called, if not as texts.
PAIR_NAMES = _set(
    "premise hypothesis question answer query passage context response reply claim evidence "
    "candidate reference paragraph prompt first second left right pair"
)
# Prose that is about the text or made from it, and so is not the other half of a pair.
REMARK_NAMES = _set(
    "note notes comment comments remark remarks explanation rationale reason reasoning "
    "justification summary translation translated clean cleaned processed preprocessed normalized "
    "lemmas tokens parse selected snippet excerpt keywords address"
)
SPLIT_NAMES = _set("split set subset partition fold")
GUESS_NAMES = _set(
    "confidence probability prob pred predicted prediction predictions suggestion suggestions "
    "suggested"
)
MODEL_NAMES = _set("model llm gpt chatgpt auto")  # "model_label" has no precedence over "gold"
# A column with such a word tells about the label or the text, but is neither.
ASIDE_NAMES = GUESS_NAMES | _set(
    "count length len annotator date time timestamp created updated url"
)
# These repeat as labels do, but are more often facts about a text, or about who labelled it.
METADATA_NAMES = _set(
    "lang language locale source src origin site domain platform channel author user username "
    "country region city location year month day week version batch file filename name code "
    "annotator rater coder worker judge reviewer sprache quelle langue idioma"
)
# Of no one role, but a first row that has one is a header.
HEADER_NAMES = METADATA_NAMES | _set(
    "prompt completion instruction output response answer summary rating score stars type kind "
    "group status gold truth result outcome department priority"
)
UNLABELLED_NAMES = _set("unsup unsupervised unlabeled unlabelled")
ANY_TEXT_NAME = frozenset().union(*TEXT_NAMES, TITLE_NAMES)
TURN_COLUMNS = ("first turn", "last turn", "all turns")  # where a chat's text is not clear

_SENTENCE = 5  # words, from which a column's name is a survey's question and tells no role
_WORD_BREAK = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<![A-Za-z]{2})(?<=[XxYy])(?=[Tt]rain|[Tt]est|val|dev)"
)
_PARTS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation", "eval"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """`reviewText_2` gives review and text, and `Xtrain` x and train."""
    return tuple(re.findall(r"[^\W\d_]+", _WORD_BREAK.sub(" ", name).casefold()))


def is_named(name: str, names: frozenset[str]) -> bool:
    words = words_of(name)
    return len(words) == 1 and words[0] in names


def mentions(name: str, names: frozenset[str]) -> bool:
    return not names.isdisjoint(words_of(name)) and name.count(" ") < _SENTENCE - 1


def part_named(value: str) -> str | None:
    """The part of a split that a cell spells: train, dev or test."""
    return _PARTS.get(value.strip().casefold())


def part_mentioned(name: str) -> str | None:
    """The one part that a name such as `20news-bydate-test` speaks of."""
    parts = {_PARTS[word] for word in words_of(name) if word in _PARTS}
    return parts.pop() if len(parts) == 1 else None
