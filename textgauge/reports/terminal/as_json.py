"""What `--json` prints in place of a section."""

import json
from typing import TYPE_CHECKING

import pandas as pd

from textgauge.registry.queries import Results
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.registry.queries.frames import json_rows
from textgauge.reports.check.versions import version_cautions
from textgauge.reports.plan.sentences import NO_WHOLE_TASK, describe_plan

if TYPE_CHECKING:
    from textgauge.registry.queries.check.versions import VersionReport
    from textgauge.reports.labelling.results import Applied


def check_as_json(report: CheckReport) -> str:
    frames = {
        name: json_rows(getattr(report, name))
        for name in ("overlaps", "examples", "documents", "doubtful")
    }
    return json.dumps(report.summary | frames, indent=2)


def applied_as_json(applied: "Applied") -> str:
    return json.dumps(applied.summary | {"rows": json_rows(applied.rows)}, indent=2)


def versions_as_json(report: "VersionReport") -> str:
    [summary] = json_rows(pd.DataFrame([report.summary]))
    rest = {"cautions": version_cautions(report), "classes": json_rows(report.classes)}
    return json.dumps(summary | rest, indent=2)


def plan_as_json(results: Results, name: str) -> str:
    """The best model's row, and beside it the answer in words, every model and every class."""
    plan, question = results.forecast(name), results.question
    models = json_rows(plan)
    return json.dumps(
        {
            **(models[0] if models else dict.fromkeys(plan.columns) | {"corpus": name}),
            "answer": describe_plan(plan).answer if models else NO_WHOLE_TASK,
            "models": models,
            "classes": []
            if question.budget and question.target is None
            else json_rows(results.plan(question.f1, name)),
        },
        indent=2,
    )
