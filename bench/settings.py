"""Options declared once, as a dataclass's fields, for the commands and the API to share."""

from collections.abc import Iterator
from dataclasses import Field, field, fields
from typing import Any

from textgauge.bench.errors import Option


def setting(default: Any, help: str, placeholder: str | None = None, **more: Any) -> Any:
    """A field that users can set. `placeholder` stands for its value in a command's help.

    `more` may hold `keyword`, if users know it by another name, and `min` and `max`.
    """
    return field(default=default, metadata={"help": help, "placeholder": placeholder, **more})


def keyword_of(declared: Field[Any]) -> str:
    return declared.metadata.get("keyword", declared.name)


def arguments_for(settings: Any, **instead: Any) -> Iterator[str]:
    """The flags that give these settings again, without those that are None or the default."""
    for declared in fields(settings):
        value = instead.get(declared.name, getattr(settings, declared.name))
        if value is not None and value != declared.default:
            for item in value if isinstance(value, tuple) else [value]:
                yield from Option(keyword_of(declared), item).as_arguments()
