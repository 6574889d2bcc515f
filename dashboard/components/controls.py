"""Controls whose value is a parameter of the address. Each returns that value.

`name` is the parameter. Further keyword arguments go to the Streamlit widget. The address holds an
option's key, never its wording, and leaves a default out.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from textgauge.bench.wording import listed
from textgauge.dashboard import address

Options = Mapping[str, str] | Iterable[str]  # each key with its wording, or just the keys
Groups = Mapping[str, Mapping[str, str]]  # the keys and wordings under each group's title
Number = TypeVar("Number", int, float)

_SWITCH = {"true": True, "1": True, "false": False, "0": False}


def select(
    label: str,
    name: str,
    options: Options,
    default: str | None = None,
    *,
    resets: Sequence[str] = (),
    pin: bool = False,
    **look: Any,
) -> str:
    """One option, at first `default` or the first. An option "" can stand for "All".

    `resets` names the parameters that lose their meaning when this one changes. With `pin` the
    address holds even the default, so that a link outlives a change of default.
    """
    wording = _worded(options)
    chosen, default = _one(label, name, wording, default)
    if pin and not address.asked(name):
        address.put(name, [chosen])
    bound = _bind(name, chosen, None if pin else default, resets)
    keys = list(wording)
    st.selectbox(label, keys, keys.index(chosen), wording.__getitem__, **bound, **look)
    return chosen


def segments(
    label: str, name: str, options: Options, default: str | None = None, **look: Any
) -> str:
    """One of a few options, all in sight."""
    wording = _worded(options)
    chosen, default = _one(label, name, wording, default)
    _draw_segments(label, wording, chosen, **_bind(name, chosen, default), **look)
    return chosen


def tabs(name: str, options: Options, default: str | None = None) -> tuple[str, Any]:
    """The open tab's key and container, so that only its content need be worked out."""
    return next((key, tab) for key, tab in all_tabs(name, options, default).items() if tab.open)


def all_tabs(name: str, options: Options, default: str | None = None) -> dict[str, Any]:
    """Each tab's container by its key. A container's `open` says whether it is the one in sight."""
    wording = _worded(options)
    chosen, default = _one("Tab", name, wording, default)
    key_of = {words: key for key, words in wording.items()}
    bound = _bind(name, wording[chosen], wording[default], word=key_of.__getitem__)
    return dict(zip(wording, _draw_tabs(list(key_of), wording[chosen], bound), strict=True))


def grouped_tabs(name: str, groups: Groups, default: str) -> tuple[str, Any]:
    """Like `tabs`, with a tab for each group and within it a switch between the group's parts."""
    chosen, title, bound = _in_groups("Tab", name, groups, default)
    tab = _draw_tabs(list(groups), title, bound)[list(groups).index(title)]
    if len(groups[title]) > 1:
        with tab:
            bound = _bind(name, chosen, default)
            _draw_segments(title, groups[title], chosen, **bound, label_visibility="collapsed")
    return chosen, tab


def grouped_select(label: str, name: str, groups: Groups, resets: Sequence[str] = ()) -> str:
    """Like `select`, with a switch between groups. The box lists the options of one of them."""
    default = next(iter(next(iter(groups.values()))))
    chosen, title, bound = _in_groups(label, name, groups, default, resets)
    _draw_segments(f"{label}s", _worded(list(groups)), title, **bound, label_visibility="collapsed")
    keys, bound = (
        list(groups[title]),
        _bind(name, chosen, default, resets, widget=f"{name}-{title}"),
    )
    st.selectbox(label, keys, keys.index(chosen), groups[title].__getitem__, **bound)
    return chosen


def several(
    label: str,
    name: str,
    options: Options,
    default: Sequence[str] = (),
    *,
    at_most: int | None = None,
    **look: Any,
) -> list[str]:
    """Any number of options, in the order of their choosing."""
    wording = _worded(options)
    chosen = _many(label, name, wording)
    if at_most is not None and len(chosen) > at_most:
        address.refuse(name, f"{label}: only the first {at_most} can be shown.")
    chosen = chosen[:at_most] or ([] if _was_emptied(name) else list(default))
    bound = _bind(name, chosen, list(default))
    st.multiselect(
        label, list(wording), chosen, wording.__getitem__, max_selections=at_most, **bound, **look
    )
    return chosen or list(default)


def pills(label: str, name: str, options: Options) -> list[str]:
    """Any number of a few options, all in sight."""
    wording = _worded(options)
    chosen = _many(label, name, wording)
    st.pills(
        label,
        list(wording),
        selection_mode="multi",
        default=chosen,
        format_func=wording.__getitem__,
        wrap=True,
        **_bind(name, chosen, []),
    )
    return chosen


def toggle(label: str, name: str, **look: Any) -> bool:
    """Off unless asked for."""
    word = _last(name).casefold()
    if word and word not in _SWITCH:
        address.refuse(name, f"{label}: “{word}” is neither true nor false, so this is off.")
    is_on = _SWITCH.get(word, False)
    st.toggle(label, is_on, **_bind(name, is_on, False, word=lambda _: "true"), **look)
    return is_on


def slider(
    label: str, name: str, low: Number, high: Number, default: Number, step: Number, **look: Any
) -> Number:
    given = _number(label, name, low, high)
    value = default if given is None else given
    st.slider(label, low, high, value, step, **_bind(name, value, default), **look)
    return value


def number(label: str, name: str, low: Number, high: Number, **look: Any) -> Number | None:
    """A whole number if the bounds are whole. None if the box is left empty."""
    text(label, name, **look)  # Streamlit's number box cannot be emptied once it has a default
    return _number(label, name, low, high)


def text(label: str, name: str, **look: Any) -> str:
    typed = _last(name)
    st.text_input(label, typed, **_bind(name, typed, ""), **look)
    return typed


def _draw_segments(label: str, wording: Mapping[str, str], chosen: str, **more: Any) -> None:
    st.segmented_control(
        label,
        list(wording),
        default=chosen,
        required=True,
        format_func=wording.__getitem__,
        wrap=True,
        **more,
    )


def _draw_tabs(titles: list[str], chosen: str, bound: dict[str, Any]) -> Sequence[Any]:
    # Streamlit would take tabs with another default for new ones.
    first_open = st.session_state.setdefault(f"{bound['key']}-first", chosen)
    return st.tabs(titles, default=first_open if first_open in titles else None, **bound)


def _in_groups(
    label: str, name: str, groups: Groups, default: str, resets: Sequence[str] = ()
) -> tuple[str, str, dict[str, Any]]:
    """The chosen option, its group's title, and what binds the widget that chooses a group.

    The address holds only the option. A group's title stands for its first, in a link too.
    """
    first = {title: next(iter(options)) for title, options in groups.items()}
    if (asked := _last(name)) in first and asked != first[asked]:
        address.put(name, [first[asked]])
    wording = {key: words for options in groups.values() for key, words in options.items()}
    chosen, _ = _one(label, name, wording, default)
    title = next(title for title, options in groups.items() if chosen in options)
    plain = next((title for title in groups if first[title] == default), None)
    bound = _bind(name, title, plain, resets, first.__getitem__, widget=f"{name}-group")
    return chosen, title, bound


def _bind(
    name: str,
    value: Any,
    default: Any,
    resets: Sequence[str] = (),
    word: Callable[[Any], str] = str,
    widget: str = "",
) -> dict[str, Any]:
    """The arguments that make a widget show `value` and write its changes to the address.

    `widget` names it, where several set one parameter.
    """
    widget = widget or name
    # A widget holds on to its own value, so one that disagrees is replaced by a new one.
    key = _widget_keys().get(widget)
    if key is None or key not in st.session_state or st.session_state[key] != value:
        key = _widget_keys()[widget] = f"{name}-{uuid4().hex[:8]}"

    def on_change() -> None:
        new = st.session_state[key]
        words = [] if new == default else new if isinstance(new, list) else [word(new)]
        address.put(name, words)
        for dependent in resets:
            address.put(dependent, [])

    return {"key": key, "on_change": on_change}


def _widget_keys() -> dict[str, str]:
    return st.session_state.setdefault("widget_keys", {})


def _was_emptied(name: str) -> bool:
    """An emptied box means the default, but stays empty for the visitor to fill."""
    return st.session_state.get(_widget_keys().get(name, name)) == []


def _worded(options: Options) -> dict[str, str]:
    """Streamlit tells options apart by their wording, so a repeated one gains its key."""
    wording = dict(options) if isinstance(options, Mapping) else {key: key for key in options}
    uses = Counter(wording.values())
    return {key: f"{words} ({key})" if uses[words] > 1 else words for key, words in wording.items()}


def _last(name: str) -> str:
    return (address.read(name) or [""])[-1]


def _find(word: str, wording: Mapping[str, str]) -> str | None:
    """The option meant by a word in a link, which may have been typed by hand."""
    if word in wording:
        return word
    alike = (
        k for k, words in wording.items() if word.casefold() in (k.casefold(), words.casefold())
    )
    return next(alike, None)


def _one(label: str, name: str, wording: Mapping[str, str], default: str | None) -> tuple[str, str]:
    """The chosen option and the default one."""
    default = next(iter(wording)) if default is None else default
    if not (word := _last(name)):
        return default, default
    if (found := _find(word, wording)) is None:
        instead = wording[default]
        address.refuse(name, f"{label}: “{word}” is not on offer here, so “{instead}” is shown.")
    return default if found is None else found, default


def _many(label: str, name: str, wording: Mapping[str, str]) -> list[str]:
    found = {word: _find(word, wording) for word in address.read(name)}
    if lacking := [f"“{word}”" for word, key in found.items() if key is None]:
        verb = "is" if len(lacking) == 1 else "are"
        address.refuse(name, f"{label}: {listed(lacking)} {verb} not on offer here.")
    return list(dict.fromkeys(key for key in found.values() if key is not None))


def _number(label: str, name: str, low: Number, high: Number) -> Number | None:
    if not (word := _last(name).strip()):
        return None
    kind = type(low)
    with suppress(ValueError):
        if low <= (number := kind(_plain_digits(word, kind))) <= high:
            return number
    wanted = f"a {'whole ' if kind is int else ''}number from {low:,} to {high:,}"
    address.refuse(name, f"{label}: “{word}” is not {wanted}, so it is ignored.")
    return None


def _plain_digits(typed: str, kind: type) -> str:
    """A number as people write it, such as "20,000", "$0.10" or "0,10", as Python reads it."""
    digits = "".join(c for c in typed if not c.isspace() and unicodedata.category(c) != "Sc")
    if kind is int:
        return re.sub(r"[.,'](?=\d{3}(\D|$))", "", digits)
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        return digits.replace(",", "")
    return digits.replace(".", "").replace(",", ".") if "," in digits else digits
