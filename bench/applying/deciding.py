"""What each answer does to the source: its row, and the label that the row gets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from textgauge.bench.applying.class_names import ACCEPT, DROP, KEEP, ClassNames, UnclearError
from textgauge.bench.applying.label_style import LabelStyle
from textgauge.bench.applying.matching import Found, TextIndex, as_number
from textgauge.bench.applying.sheets import Answer, read_answers
from textgauge.bench.applying.source import Source
from textgauge.bench.corpora.tables.labels import read_labels
from textgauge.bench.corpora.tables.table import RawTable
from textgauge.bench.corpora.tables.votes import Labels
from textgauge.bench.errors import Option
from textgauge.bench.wording import first_few

LABELLED, CORRECTED, DROPPED = "labelled", "corrected", "dropped"
UNCHANGED, CONFLICT, UNPLACED, BLANK = "unchanged", "conflict", "unplaced", "blank"
CHANGES = (LABELLED, CORRECTED, DROPPED)
OUTCOMES = (*CHANGES, UNCHANGED, CONFLICT, UNPLACED, BLANK)


@dataclass(frozen=True)
class Verdict:
    answer: Answer
    outcome: str
    row: int | None = None  # of the source
    labels: Labels | None = None  # that the answer gives; None if it drops the row
    reason: str = ""  # why it is not applied


def decide(source: Source, sheets: Sequence[Any], style: LabelStyle) -> list[Verdict]:
    """One verdict for each row of the sheets. No row of the source is changed by two."""
    texts = TextIndex({row: document.text for row, document in source.documents.items()})
    known = ClassNames(style.spelling, True, source.options)
    answers = [answer for sheet in sheets for answer in read_answers(sheet, texts, known)]
    found = [texts.find(answer.text) for answer in answers]
    garbled = {answer.sheet for answer, each in zip(answers, found, strict=True) if each.garbled}
    judge = _Judge(source, style, texts, _takes_several(source, style, answers))
    # A new class is then named as it is most often written.
    uses = Counter(answer.label for answer in answers)
    verdicts = {}
    for k in sorted(range(len(answers)), key=lambda k: -uses[answers[k].label]):
        answer = replace(answers[k], garbled=answers[k].garbled or answers[k].sheet in garbled)
        verdicts[k] = judge.verdict(answer, found[k])
    return _reconciled([verdicts[k] for k in range(len(answers))])


def _takes_several(source: Source, style: LabelStyle, answers: Sequence[Answer]) -> bool:
    """Before there are any labels, the sheets say whether a document may have several."""
    if len(source.reading.corpus) or source.options.label_separator:
        return style.takes_several
    cells = [answer.label for answer in answers]
    table = RawTable(answers[0].sheet, {"label": cells}, range(len(cells)))
    read = read_labels(table, ["label"], replace(source.options, votes=False), ())
    return any(len(labels or ()) > 1 for labels in read.labels)


class _Judge:
    def __init__(self, source: Source, style: LabelStyle, texts: TextIndex, several: bool) -> None:
        self._source, self._style, self._texts = source, style, texts
        self._classes = ClassNames(style.spelling, several, source.options)

    def verdict(self, answer: Answer, found: Found) -> Verdict:
        classes, candidates = self._classes, found.rows
        if found.is_faint:
            candidates = [row for row in candidates if self._agreeing(answer, row) - {"file"}]
        is_decided = not classes.is_blank(answer.decision)
        if not is_decided and classes.is_blank(answer.label):
            return Verdict(answer, BLANK)
        try:
            shown = self._shown(answer)
            if (
                answer.is_review
                and not is_decided
                and self._is_untouched(answer, candidates, shown)
            ):
                return Verdict(answer, BLANK)
            wanted = self._decided(answer, shown) if is_decided else shown
            row = self._row(answer, candidates, shown)
            verdict = self._compared(Verdict(answer, UNCHANGED, row, wanted), shown)
            if verdict.outcome in CHANGES:
                self._check_writable(row, wanted)
        except UnclearError as error:
            return Verdict(answer, UNPLACED, reason=error.reason)
        return verdict

    def _is_untouched(self, answer: Answer, candidates: list[int], shown: Labels | None) -> bool:
        """Most rows of a suspects' sheet come back as they went, with no `label` corrected."""
        row = self._likeliest(answer, candidates)
        present = set(map(self._labels, candidates if row is None else [row]))
        if shown in present:
            return True
        # A suggestion is never the label of its time, so then it is the source that has changed.
        is_suggested = not self._classes.is_blank(answer.suggested)
        return is_suggested and self._classes.labels(answer.suggested) in present

    def _labels(self, row: int) -> Labels | None:
        return self._source.documents[row].labels

    def _shown(self, answer: Answer) -> Labels | None:
        """The labels in the column `label`."""
        if self._classes.is_blank(answer.label):
            return None
        if self._classes.word(answer.label, bare=False) == DROP:
            return None
        return self._classes.labels(answer.label, garbled=answer.garbled)

    def _decided(self, answer: Answer, shown: Labels | None) -> Labels | None:
        word = self._classes.word(answer.decision, bare=True)
        if word == DROP:
            return None
        if word == KEEP:
            if shown is None and not (answer.is_review and self._style.takes_several):
                raise UnclearError(f"It says {KEEP}, but has no label to keep.")
            return shown or ()
        if word == ACCEPT and self._classes.is_blank(answer.suggested):
            if not (self._style.takes_several and answer.is_review):
                raise UnclearError(f"It says {ACCEPT}, but has no suggestion. Write the class.")
            return ()
        cell = answer.suggested if word == ACCEPT else answer.decision
        return self._classes.labels(cell, garbled=answer.garbled, new=False)

    def _row(self, answer: Answer, candidates: list[int], shown: Labels | None) -> int:
        if not candidates:
            raise UnclearError(
                "No document has this text. If it is from a file of the pool, give that to ",
                Option("pool"),
                ".",
            )
        row = self._likeliest(answer, candidates)
        labelled = [each for each in candidates if self._labels(each) is not None]
        if row is None and answer.is_review:
            fitting = [each for each in labelled if self._labels(each) == shown] or labelled
            row = fitting[0] if len(fitting) == 1 else None
        elif row is None and self._texts.are_copies(candidates):
            row = (labelled or candidates)[0]  # what was said of the text holds for each copy
        if row is None:
            places = first_few([self._source.place(each) for each in candidates[:3]], 3)
            raise UnclearError(
                f"{len(candidates):,} documents have this text ({places}), and the columns 'row' "
                "and 'id' do not say which is meant."
            )
        # A document of the pool's files may have joined the source in an earlier round.
        if not self._source.is_own(row) and labelled and self._texts.are_copies(candidates):
            return labelled[0]
        return row

    def _likeliest(self, answer: Answer, candidates: list[int]) -> int | None:
        """The one that more of the sheet's row, line, id and file point to than to any other."""
        if len(candidates) < 2:
            return next(iter(candidates), None)

        def agreement(row: int) -> float:
            agrees = self._agreeing(answer, row)
            # Row and line say the same, and move when the source is sorted; an id does not.
            return bool(agrees & {"row", "line"}) + 1.5 * ("id" in agrees) + 4 * ("file" in agrees)

        scores = list(map(agreement, candidates))
        best = max(scores)
        return candidates[scores.index(best)] if scores.count(best) == 1 else None

    def _agreeing(self, answer: Answer, row: int) -> set[str]:
        """Those of the sheet's hints that fit this row, though a spreadsheet has retyped them."""
        origin = {key: str(value) for key, value in vars(self._source.origin(row)).items()}
        return {
            key
            for key, hint in answer.hints.items()
            if (as_number(hint) or hint) == (as_number(origin[key]) or origin[key])
        }

    def _compared(self, verdict: Verdict, shown: Labels | None) -> Verdict:
        """With what the source has now."""
        assert verdict.row is not None
        answer, wanted, now = verdict.answer, verdict.labels, self._labels(verdict.row)
        if answer.is_tied:
            return replace(verdict, outcome=CONFLICT, reason="Its annotators disagree.")
        if wanted is not None and wanted == now:
            return verdict
        if wanted is None and (now is None or answer.is_review):
            return replace(verdict, outcome=DROPPED)
        if now is None:
            return replace(verdict, outcome=LABELLED)
        is_kept = self._classes.word(answer.decision, bare=True) == KEEP
        if answer.is_review and shown in (now, wanted, None) and not is_kept:
            return replace(verdict, outcome=CORRECTED)
        if is_kept and shown is None:
            return verdict
        reason = f"The sheet says {_said(wanted)}, but the corpus has {_said(now)}"
        if answer.is_review and not is_kept:
            reason += f", and not {_said(shown)} as the sheet shows"
        return replace(verdict, outcome=CONFLICT, reason=f"{reason}.")

    def _check_writable(self, row: int, labels: Labels | None) -> None:
        if labels is None and row in self._source.merged_rows:
            raise UnclearError(
                f"The document has several rows, from {self._source.place(row)}. Remove them in "
                "the corpus itself."
            )
        if labels is not None:
            self._style.check(labels)


def _reconciled(verdicts: list[Verdict]) -> list[Verdict]:
    """Answers on one document must agree, and then the first of them makes the change."""
    on_row = defaultdict(list)
    for k, verdict in enumerate(verdicts):
        if verdict.outcome in (*CHANGES, UNCHANGED):
            on_row[verdict.row].append(k)
    for positions in on_row.values():
        given = [verdicts[k] for k in positions]
        for k, verdict in zip(positions, given, strict=True):
            if other := next((each for each in given if each.labels != verdict.labels), None):
                reason = (
                    f"It says {_said(verdict.labels)}, but {other.answer.sheet}, "
                    f"{other.answer.place} says {_said(other.labels)}."
                )
                verdicts[k] = replace(verdict, outcome=CONFLICT, reason=reason)
            elif k != positions[0]:
                verdicts[k] = replace(verdict, outcome=UNCHANGED)
    return verdicts


def _said(labels: Labels | None) -> str:
    return DROP if labels is None else repr(", ".join(labels)) if labels else "no class"
