"""Everything about one corpus on one page, for a reader who does not have textgauge."""

from dataclasses import replace

from textgauge.bench.corpora.finding import LABEL_LEAK
from textgauge.bench.methods import per_class
from textgauge.registry.queries import Results, View
from textgauge.reports.blocks import Folded, Heading, Section, ShownTable, Text
from textgauge.reports.check.sections import check_totals, overlapping_classes
from textgauge.reports.check.tables import documents_table
from textgauge.reports.corpus.reading import audit_findings
from textgauge.reports.corpus.source import corpus_in_a_line, source
from textgauge.reports.models import in_a_sentence, of_the_model
from textgauge.reports.per_class.learning import learning_curves
from textgauge.reports.per_class.sections import (
    WHAT_A_PROBLEM_IS,
    per_class_scores,
    problems_of,
    subsets,
)
from textgauge.reports.plan.sections import plan_answer, plan_figure
from textgauge.reports.ranking.sections import WHAT_DIFFICULTY_IS, neighbours
from textgauge.reports.selecting import alone, row_of
from textgauge.reports.table import Table
from textgauge.reports.task import sections as task
from textgauge.reports.task.other_models import other_models
from textgauge.reports.task.sentences import task_in_words

_SUSPECTS, _FIRST_ROWS = 100, 12
_QUOTED_WORDS = ("top_words", "ask_about")


def overview(results: Results, corpus: str, *, with_text: bool = False) -> Section:
    """It is ranked among the corpora of `results`."""
    facts = row_of(results.corpora(), corpus)
    leaks = [finding for finding in facts["audit"] if finding["kind"] == LABEL_LEAK]
    section = [
        *corpus_in_a_line(results, corpus, with_origin=False),
        *(audit_findings(leaks) if leaks else []),  # which puts all that follows in doubt
        *_whole_task(results, corpus),
        *_wrong_labels(results, corpus, with_text),
    ]
    if per_class(facts["methods"]):
        classes = _per_class(results.for_corpus(corpus), corpus)
        classes = classes if with_text else without_own_words(classes)
        title = "Each class by itself, as in the papers"
        has_task = len(results.task(corpus)) > 0
        section += [Folded(title, classes)] if has_task else [Heading(title), *classes]
    return [
        *section,
        Heading("Audit"),
        *audit_findings(facts["audit"], with_text=with_text),
        Heading("Source and method"),
        *source(results, corpus, with_paths=True, with_folders=False),
    ]


def without_own_words(section: Section) -> Section:
    """A class's most telling words come from its documents, and may be a customer's name."""
    return [
        replace(block, table=_withheld(block.table)) if isinstance(block, ShownTable) else block
        for block in section
    ]


def _withheld(table: Table) -> Table:
    frame = table.frame
    if not (is_shipped := frame["origin"] == "reference").any():
        return table.without(*_QUOTED_WORDS)
    kept = {
        column: [
            words if shown else ["(withheld)"]
            for words, shown in zip(frame[column], is_shipped, strict=True)
        ]
        for column in _QUOTED_WORDS
        if column in frame
    }
    return replace(table, frame=frame.assign(**kept))


def _whole_task(results: Results, corpus: str) -> Section:
    if reason := task.why_no_task(results, corpus):
        return reason + _budget(results, corpus)
    if of_the_model(results.task(corpus), results).empty:
        results = results.with_view(model=View.model)
    model = of_the_model(results.task(corpus), results)["model"].iloc[0]
    words = task_in_words(results, corpus)
    heading, *curves = task.task_curves(results, corpus)
    by_model = f"These scores are with {in_a_sentence(model)}."
    return [
        Text(*words.rank[:1], look="answer"),
        Text(*words.rank[1:]),
        *task.task_scores(results, corpus),
        Text(by_model, *WHAT_DIFFICULTY_IS.parts, look="small"),
        *neighbours(results.task_ranking(), corpus, "difficulty"),
        heading,
        Text(*words.scores, *words.other_curves, look="list"),
        *curves,
        *other_models(results, corpus),
        *_budget(results, corpus),
        *task.task_classes(results, corpus),
    ]


def _budget(results: Results, corpus: str) -> Section:
    if not results.planned_tasks(corpus):
        return []
    return [Heading("Label budget"), *plan_answer(results, corpus), *plan_figure(results, corpus)]


def _wrong_labels(results: Results, corpus: str, with_text: bool) -> Section:
    if (check := results.check(corpus)) is None:
        return []
    section = [Heading("Wrong labels"), *check_totals(check, with_text=with_text)]
    if with_text and len(suspects := check.documents[check.documents["suspect"]]):
        table = documents_table(suspects).head(_SUSPECTS)
        section.append(ShownTable(table, _FIRST_ROWS, captioned=True))
    return section + overlapping_classes(results, check, with_text=with_text)


def _per_class(results: Results, corpus: str) -> Section:
    section = [WHAT_A_PROBLEM_IS, *per_class_scores(results, corpus)]
    if alone(results, corpus).measures().empty:
        return section
    problems, *_ = problems_of(results, corpus)
    assert isinstance(problems, ShownTable)
    return [
        *section,
        *learning_curves(results, results.corpus_curves(corpus)),
        replace(problems, first=_FIRST_ROWS),
        *subsets(results, corpus),
    ]
