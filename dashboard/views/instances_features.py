"""Instances and features: do problems that need many words also need many labels?"""

from textgauge.dashboard import state
from textgauge.dashboard.components import controls, correlating, widgets
from textgauge.dashboard.components.sections import draw
from textgauge.reports.common import definition_of
from textgauge.reports.per_class.correlations import across_methods
from textgauge.reports.questions import QUESTIONS

PAIRS = {"Profile": ("F_pc", "I_pc"), "Doublings": ("n_f", "n_i"), "Complexity": ("C_f", "C_i")}


def show() -> None:
    question = QUESTIONS["Instances and features"]
    if (results := widgets.open_page("Instances and features", question)) is None:
        return
    name, tab = controls.tabs("compare", [*PAIRS, "Across methods"])
    with tab:
        if name not in PAIRS:
            draw(state.remembered(across_methods, results))
            return
        draw([definition_of(measure) for measure in reversed(PAIRS[name])])
        correlating.show_correlation(results, *PAIRS[name], "instances-features")
