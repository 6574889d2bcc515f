"""The settings behind a table or figure, in a caption's words."""

from typing import TYPE_CHECKING

from textgauge.bench.methods import METHODS
from textgauge.bench.study.protocols import Protocol

if TYPE_CHECKING:
    from textgauge.registry.queries import Results


def protocol_of(results: "Results") -> Protocol | None:
    """The protocol as it was stored with the results, if there are any."""
    protocols = results.protocols()
    settings = protocols.loc[protocols["protocol"] == results.view.protocol, "settings"]
    return Protocol.from_settings(settings.iloc[0]) if len(settings) else None


def count_splits(results: "Results") -> str:
    """Such as "10" or "5 to 10"."""
    splits = results.corpora()["splits"]
    return " to ".join(map(str, sorted({splits.min(), splits.max()})))


def describe_setting(results: "Results", *, methods: bool = True, measures: bool = True) -> str:
    """Such as "Protocol standard, 10 splits", and with `measures` what they were derived from."""
    view, protocol = results.view, protocol_of(results)
    if protocol is None or results.corpora().empty:
        return f"Protocol {view.protocol}."
    count = count_splits(results)
    unit = ("start" if protocol.own_split else "split") + ("" if count == "1" else "s")
    parts = [f"Protocol {view.protocol}, {count} {unit}"]
    if measures and methods:
        used = {"labels": view.instance_method, "features": view.feature_method}
        stored = results.methods()
        parts += [f"{axis}: {METHODS[m].title}" for axis, m in used.items() if m and m in stored]
    if measures:
        parts.append(f"threshold {view.threshold * 100:g}% of the ceiling")
        parts += ["corrected for chance"] if view.corrected else []
    return "; ".join(parts) + "."
