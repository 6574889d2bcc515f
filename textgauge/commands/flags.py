"""A command's flags, made from the dataclasses that declare the options."""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields, is_dataclass
from functools import wraps
from typing import Annotated, Any, get_args, get_origin

import typer

from textgauge.bench.errors import Option
from textgauge.bench.settings import keyword_of

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
# The fields of `ScoreRequest` that other commands take too, and so that their suggestions repeat.
PREDICT_OPTIONS = ("embeddings", "ngrams", "stem", "stop_words", "clean", "seed", "jobs")
NEXT_OPTIONS = (*PREDICT_OPTIONS, "embed_limit")
CHECK_OPTIONS = (
    *("protocol", "ngrams", "stem", "stop_words", "clean", "seed"),
    *("embeddings", "embed_limit", "learner", "learner_labels", "learner_folds", "jobs"),
)

_KEYWORD = inspect.Parameter.KEYWORD_ONLY
_PLAIN_TYPES = (bool, bool | None, int, int | None, float, float | None)


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """In place of each parameter that is a dataclass, gives a command a flag for each field.

    `Annotated[ScoreRequest, "jobs"]` gives flags for the named fields only.
    """
    own = inspect.signature(command, eval_str=True).parameters
    groups: dict[str, tuple[Any, list[Field[Any]]]] = {}
    for name, parameter in own.items():
        kind = parameter.annotation
        group, *only = get_args(kind) if get_origin(kind) is Annotated else [kind]
        if is_dataclass(group):
            groups[name] = group, [f for f in fields(group) if not only or f.name in only]

    @wraps(command)
    def gathering(**arguments: Any) -> None:
        for name, (group, offered) in groups.items():
            given = {field.name: arguments.pop(field.name) for field in offered}
            arguments[name] = group(**{k: _frozen(v) for k, v in given.items() if v is not None})
        command(**arguments)

    parameters: list[inspect.Parameter] = []
    for name, parameter in own.items():
        if name in groups:
            parameters += map(_parameter, groups[name][1])
        else:
            parameters.append(parameter.replace(kind=_KEYWORD))
    gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathering


def _parameter(field: Field[Any]) -> inspect.Parameter:
    repeats = field.default == ()
    kind: Any = list[str] | None if repeats else str | None
    if field.type in _PLAIN_TYPES:
        kind = field.type
    flag = Option(keyword_of(field)).as_flag()
    if kind == bool | None or field.default is True:
        flag += f"/{Option(keyword_of(field), False).as_flag()}"
    option = typer.Option(
        flag,
        metavar=field.metadata["placeholder"],
        help=field.metadata["help"],
        min=field.metadata.get("min"),
        max=field.metadata.get("max"),
    )
    default = None if repeats else field.default
    return inspect.Parameter(
        field.name, _KEYWORD, default=default, annotation=Annotated[kind, option]
    )


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
