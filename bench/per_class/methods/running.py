"""Run a per-class method: put its learner together with its way of choosing."""

from typing import Any

from textgauge.bench.methods import Method
from textgauge.bench.per_class.lars import FEATURE_CAP, training_entries
from textgauge.bench.per_class.learners import committee, svm, tree
from textgauge.bench.per_class.methods import feedback, full
from textgauge.bench.per_class.results import Outcome
from textgauge.bench.per_class.splits import training_order
from textgauge.bench.per_class.trial import Trial, doublings

# Modules with `ceiling`, `instance_curve` and, but for the tree, `feature_curve`.
_LEARNERS: dict[str, Any] = {"committee": committee, "svm": svm, "tree": tree}
# How a split orders its features, and for how many of them that order is worked out.
_ORDERS = {"ig": (training_order, None), "lars": (training_entries, FEATURE_CAP)}
_WHOLE_METHODS = {"full": full.run, "feedback": feedback.run}


def run_method(method: Method, trial: Trial) -> Outcome:
    if method.choice in _WHOLE_METHODS:
        return _WHOLE_METHODS[method.choice](trial)
    learner = _LEARNERS[method.learner]
    if method.kind == "features":
        ordering, cap = _ORDERS[method.choice]
        order = trial.split.once(ordering)
        curve = learner.feature_curve(trial, order, doublings(len(order[:cap])))
    else:
        curve = learner.instance_curve(trial, active=method.choice == "active")
    return Outcome({method.name: curve}, learner.ceiling(trial))
