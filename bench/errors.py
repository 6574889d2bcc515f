"""The one error that users are meant to see, and messages that name the option which helps.

    raise TextgaugeError(f"{file} has no text. Name its column with ", Option("text_column"), ".")

The command line then says `--text-column`, Python `text_column=`, and a page its control's label.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from textgauge.bench.shell import command_line

# Keywords whose flag has another name.
_UNLIKE_FLAGS = {"folder": "corpora", "corpora": "corpus", "problems": "problem"}


@dataclass(frozen=True)
class Option:
    """An option by its keyword in the Python API, with a value if a certain one is meant."""

    name: str
    value: str | float | bool | None = None

    def as_arguments(self) -> list[str]:
        flag = _UNLIKE_FLAGS.get(self.name, self.name).replace("_", "-")
        if self.value is False:
            return [f"--no-{flag}"]
        if self.value is True or self.value is None:
            return [f"--{flag}"]
        return [f"--{flag}", str(self.value)]

    def as_flag(self) -> str:
        return command_line(self.as_arguments())

    def as_keyword(self) -> str:
        return f"{self.name}={'' if self.value is None else repr(self.value)}"

    def as_words(self) -> str:
        """For where there is no flag, keyword or control to point at."""
        return f"the option “{self.name.replace('_', ' ')}”"


class Message(str):
    """Text and options in turn. As a plain string, it names the options by their flags."""

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> Self:
        flat = [p for part in parts for p in (part.parts if isinstance(part, Message) else [part])]
        message = super().__new__(cls, _join(flat, Option.as_flag))
        message.parts = tuple(flat)
        return message

    @property
    def options(self) -> list[Option]:
        return [part for part in self.parts if isinstance(part, Option)]

    def worded(self, naming: Callable[[Option], str]) -> str:
        return _join(list(self.parts), naming)

    def without(self, text: str) -> "Message":
        """With `text`, such as a private folder's path, left out."""
        return Message(*(p if isinstance(p, Option) else p.replace(text, "") for p in self.parts))


class TextgaugeError(Exception):
    """Something the user can put right. The message gives the cause, then the cure."""

    def __init__(self, *parts: str | Option) -> None:
        super().__init__(*parts)

    @property
    def message(self) -> Message:
        return Message(*self.args)

    def __str__(self) -> str:
        return self.message.worded(Option.as_keyword)


def _join(parts: list[str | Option], naming: Callable[[Option], str]) -> str:
    return "".join(naming(part) if isinstance(part, Option) else part for part in parts)
