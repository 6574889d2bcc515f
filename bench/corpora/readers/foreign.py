"""Files that hold no corpus, or hold one in a format that is not read, named as what they are."""

import re

from textgauge.bench.corpora.files.content import File
from textgauge.bench.errors import TextgaugeError

_LETTER = "a word processor's document"
_AS_TABLE = "Save it as CSV, JSON Lines or Parquet."
_AS_FOLDERS = "Give a table of texts and labels, or text files in a folder for each class."
_OFFICE = rb"PK\x03\x04(?!.*xl/workbook).*"  # a zip that is no workbook, up to an entry's name
_BINARY = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": ("a picture", _AS_FOLDERS),
    rb"%PDF": ("a PDF document", _AS_FOLDERS),
    rb"\{\\rtf": (_LETTER, _AS_FOLDERS),
    _OFFICE + rb"(word/document|opendocument\.text)": (_LETTER, _AS_FOLDERS),
    _OFFICE + rb"(ppt/|opendocument\.)presentation": ("a presentation", _AS_FOLDERS),
    rb"Rar!\x1a|7z\xbc\xaf": ("a RAR or 7z archive", "Unpack it, and give the folder."),
    rb"SQLite format 3|.{8}DUCK.\0\0": ("a database", _AS_TABLE),
    rb"\x80[\x02-\x05][\x95c}\]]": ("a Python pickle, which can run code when opened", _AS_TABLE),
    rb"\x93NUMPY": ("a NumPy array", "Load it in Python, and hand it over with its labels."),
}
_MARKUP = re.compile(r"<(\?xml|!doctype|html|table)", re.I)
# A label, perhaps a weight and a tag, and then a namespace or a feature with its value.
_VOWPAL = re.compile(
    r"[-+\d.,: ]+(?:(?:'\S* )?(?<= )\|[^\s|]+ |\S*\| ?(?:\S+ )?\S+:[-+\d.e]+(?: |$))"
)


def refuse_binary(file: File) -> None:
    if file.suffix == ".doc":
        _refuse(file, _LETTER, _AS_FOLDERS)
    for pattern, (kind, cure) in _BINARY.items():
        if re.match(pattern, file.data, re.S):
            _refuse(file, kind, cure)


def refuse_text(file: File, is_named_as_table: bool) -> None:
    """For what no other reader took, before it is read as delimited text."""
    lines = file.head.splitlines()[:100]
    if sum(bool(_VOWPAL.match(line[:1000])) for line in lines) > 0.8 * len(lines):
        _refuse(file, "in Vowpal Wabbit's format", "Save it as svmlight, or its texts as CSV.")
    if file.suffix in (".yml", ".yaml"):
        _refuse(file, "YAML without Rasa's intents and examples", _AS_TABLE)
    if _MARKUP.match(file.head) and not is_named_as_table:
        _refuse(file, "XML or HTML", _AS_TABLE)


def _refuse(file: File, kind: str, cure: str) -> None:
    raise TextgaugeError(f"{file.name} is {kind}. That format is not read. {cure}")
