"""What the user may say about a source. Whatever is left unset is worked out from the files."""

from dataclasses import dataclass, fields

NO_COLUMN = "none"


@dataclass(frozen=True)
class ReadOptions:
    """A column is given by its name, or by its number from 1."""

    text_columns: tuple[str, ...] = ()
    label_column: str | None = None  # or several 0/1 columns, separated by commas
    split_column: str | None = None  # "none" to use no split
    id_column: str | None = None
    by: str | None = None  # each value of this column is scored by itself
    label_separator: str | None = None  # between the labels in one cell
    exact_labels: bool = False  # never split a cell, or join "Spam" with "spam" or 1.0 with 1
    label_names: str | None = None  # a file with the name of label 0 on its first line, and so on
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    sheet: str | None = None


def reading_flags(options: ReadOptions) -> list[str]:
    """The command line arguments that give these options again."""
    arguments = []
    for field in fields(options):
        value = getattr(options, field.name)
        name = field.name.replace("_", "-").replace("columns", "column")
        if value == field.default:
            continue
        if isinstance(value, bool):
            arguments.append(f"--{name}" if value else f"--no-{name}")
        else:
            for item in [value] if isinstance(value, str) else value:
                arguments += [f"--{name}", item]
    return arguments
