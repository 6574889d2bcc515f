"""The settings that follow the visitor from page to page, folded away beside the title."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from textgauge.bench.methods import METHODS
from textgauge.dashboard import address, state
from textgauge.dashboard.components import controls
from textgauge.dashboard.components.text import escape
from textgauge.registry.queries import Results, View
from textgauge.registry.queries.view import FEATURE_METHODS, INSTANCE_METHODS
from textgauge.reports.models import in_a_sentence, models_on_offer

DEFAULT_PERCENT = round(View.threshold * 100)
LOWEST_PERCENT = 50
FILTER_WIDTH = 165  # two fit side by side on a phone
PER_CLASS = ("instances", "features", "threshold", "corrected")  # their parameters


def choose_results() -> Results:
    """Draw the button that opens the settings, and return the results under them."""
    protocols = list(state.results().protocols()["protocol"])
    if not protocols:
        return state.results()
    with st.popover("Settings", icon=":material/tune:"):
        protocol = controls.select(
            "Protocol",
            "protocol",
            protocols,
            help="How texts become words and how documents are split. Results compare only "
            "within one protocol. `madani` and `bednar` follow the two papers.",
        )
        st.caption("The rest apply to the per-class measures only.")
        fields = _per_class(state.results(protocol=protocol).methods())
    return state.results(protocol=protocol, **fields)


def show_changes(results: Results) -> None:
    """Name the settings that are not the default ones, since their controls are out of sight."""
    view = results.view
    changes = [f"protocol {view.protocol}"] if view.protocol != View.protocol else []
    for name, method in (("instances", view.instance_method), ("features", view.feature_method)):
        if method and address.asked(name) and name not in address.current().refused:
            axis = "labels" if name == "instances" else name
            changes.append(f"{axis} chosen by “{METHODS[method].title}”")
    changes += [f"threshold {view.threshold:.0%}"] if view.threshold != View.threshold else []
    changes += ["corrected for chance"] if view.corrected else []
    if changes:
        st.caption(f"**Settings:** {escape('; '.join(changes))}.")


def filter_corpora(results: Results) -> Results:
    """Draw the choice of language and domain, and return the results that are left."""
    corpora = results.corpora()
    kept = {}
    for column in ("language", "domain"):
        values = sorted(corpora[column].dropna().unique(), key=str.casefold)
        options = {"": "All", **{value: value for value in values}}
        kept[column] = (
            controls.select(column.capitalize(), column, options, width=FILTER_WIDTH) or None
        )
    return results.with_view(**kept)


def filter_kinds(results: Results, offered: Results) -> Results:
    """Draw the choice of a kind of task, among those of `offered`."""
    corpora = offered.corpora()
    kinds = sorted(corpora["task_kind"].dropna().unique())
    if not kinds:
        return results
    options = {"": "All", **{kind: kind for kind in kinds}}
    kind = controls.select("Kind of task", "tasks", options, width=FILTER_WIDTH)
    return results.with_view(corpora=tuple(corpora.loc[corpora["task_kind"] == kind, "corpus"]))


def choose_model(results: Results, scores: pd.DataFrame) -> Results:
    """Draw the switch of model, if these rows of `Results.task` give a choice."""
    # In a link typed by hand, the plus sign of words+embeddings arrives as a space.
    address.put("model", [word.replace(" ", "+") for word in address.asked("model")])
    models = models_on_offer(scores)
    if set(models) <= {View.model}:
        if address.asked("model") not in ([], [View.model]):
            shown = in_a_sentence(View.model)
            st.caption(f"That model has no results here, so those of {shown} are shown.")
        return results
    model = controls.segments(
        "Model",
        "model",
        models,
        View.model if View.model in models else None,
        help="What the classifier sees of a document: its words alone, or also a sentence "
        "embedding from a pretrained model. Words work offline and in any language.",
    )
    return results.with_view(model=model)


def _per_class(stored: Sequence[str]) -> dict[str, Any]:
    return {
        "instance_method": _method("Labels chosen by", "instances", INSTANCE_METHODS, stored),
        "feature_method": _method("Features chosen by", "features", FEATURE_METHODS, stored),
        "threshold": _threshold(),
        "corrected": controls.toggle(
            "Correct for chance",
            "corrected",
            help="Guessing gets an F1 of 0.67 on a class that holds half the documents, which "
            "makes that class look easy. This counts only the F1 above that of guessing.",
        ),
    }


def _method(label: str, name: str, kind: Sequence[str], stored: Sequence[str]) -> str | None:
    """None leaves the choice to the results, so a corpus without the default method has another."""
    titles = {method: METHODS[method].title for method in kind if method in stored}
    chosen = controls.select(
        label,
        name,
        {"": "The first that was run", **titles},
        help="The learner, and its way of choosing. Only methods with results are offered.",
    )
    return chosen or None


def _threshold() -> float:
    # The command line takes the threshold as a share, so a link typed by hand may too.
    shares = {f"{percent / 100:g}": str(percent) for percent in range(LOWEST_PERCENT, 101)}
    address.put("threshold", [shares.get(word, word) for word in address.asked("threshold")])
    percent = controls.slider(
        "Threshold",
        "threshold",
        LOWEST_PERCENT,
        100,
        DEFAULT_PERCENT,
        1,
        format="%d%%",
        help="A class counts as learnt when its F1 reaches this share of the F1 with all labels. "
        "The papers use 95%.",
    )
    return percent / 100
