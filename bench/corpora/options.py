"""What the user may say about a source. Whatever is left unset is worked out from the files."""

from dataclasses import dataclass

from textgauge.bench.settings import setting

NO_COLUMN = "none"


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name, or by its number from 1."""

    text_columns: tuple[str, ...] = setting(
        (),
        "The text, by name or by number from 1. Give several to join them.",
        "COLUMN",
        keyword="text_column",
    )
    label_column: str | None = setting(
        None, "The labels; or several 0/1 columns, with commas between.", "COLUMN"
    )
    split_column: str | None = setting(None, "Train, dev or test for each row; or none.", "COLUMN")
    id_column: str | None = setting(None, "Names documents in the audit; or none.", "COLUMN")
    by: str | None = setting(None, "Score each value of this column by itself.", "COLUMN")
    label_separator: str | None = setting(None, "The mark between labels in one cell.", "MARK")
    exact_labels: bool = setting(
        False, "Split no cell, and keep Spam apart from spam and 1.0 from 1."
    )
    label_names: str | None = setting(
        None, "The names of numbered labels, one on each line.", "FILE"
    )
    encoding: str | None = setting(None, "Such as utf-8 or cp1252.", "NAME")
    delimiter: str | None = setting(None, "One character, tab or space.", "MARK")
    header: bool | None = setting(None, "Whether a row names the columns.")
    sheet: str | None = setting(None, "Read only this sheet of a workbook.", "NAME")
