"""How a corpus's labels came about, and what its classifier achieves today."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from textgauge.bench.corpora.corpus import Corpus
from textgauge.bench.protocols import Protocol
from textgauge.bench.task.answers import Answers, with_answers
from textgauge.bench.task.building import Embedded
from textgauge.bench.task.features import Indices
from textgauge.bench.task.labelling import choice, measuring
from textgauge.bench.task.labelling.pool_sample import TaskWithPool, sample_of
from textgauge.bench.task.labelling.project import Project
from textgauge.bench.task.labelling.today import Today
from textgauge.bench.task.task import Task


class Survey:
    """`tasks` are those of the first model, by group. `rounds` is as a `Reading` has it."""

    def __init__(
        self,
        corpus: Corpus,
        pool: Corpus,
        rounds: Sequence[int] | None,
        protocol: Protocol,
        tasks: Mapping[str, Task],
    ) -> None:
        self._corpus, self._protocol = corpus, protocol
        self.sample_positions = sample_of(pool)
        self.sample = pool.take(self.sample_positions.tolist())
        self.pool_size = len(pool) if len(self.sample) else 0
        # If some labels were chosen, the others, as far as they can be told. Else None.
        self.random_rows = choice.random_rows(tasks, rounds)
        self._projects = {group: self.project(group) for group in tasks}
        compared = {group: TaskWithPool.of(each) for group, each in self._projects.items() if each}
        self.foreign_pool = _most([self._is_foreign(*each) for each in compared.items()])
        self.chosen = self.random_rows is not None or self._were_chosen([*compared.values()])

    def has_more_than_curves(self, tasks: Mapping[str, Task]) -> bool:
        """Whether `today` tells anything that cross-validation does not."""
        has_test_part = all(map(measuring.has_test_part, tasks.values()))
        return self.chosen or self.pool_size > 0 or has_test_part

    def today(
        self,
        tasks: Mapping[str, Task],
        embedded: Embedded | None = None,
        jobs: int | None = None,
        answers: Sequence[Answers] = (),
    ) -> dict[str, Today]:
        """By group, under the first model or under the one that adds these embeddings or answers.

        The embeddings may show that labels were chosen where the words did not.
        """
        projects = self._projects
        if answers:
            tasks = {group: with_answers(task, answers) for group, task in tasks.items()}
            projects = {group: self.project(group, embedded, answers) for group in tasks}
        elif embedded:
            projects = {group: self.project(group, embedded) for group in tasks}
            compared = [TaskWithPool.of(each) for each in projects.values() if each]
            self.chosen = self.chosen or self._were_chosen(compared)
        return {
            group: self._of_group(group, task, projects[group], jobs)
            for group, task in tasks.items()
        }

    def _of_group(self, group: str, task: Task, project: Project | None, jobs: int | None) -> Today:
        """From the pool or from the test part, whichever says more."""
        random = () if self.random_rows is None else self.random_rows
        in_sample = len(_rows_of(self.sample, group))
        known = Today(
            len(task),
            self.chosen,
            len(np.intersect1d(_rows_of(self._corpus, group), random)),
            round(self.pool_size * in_sample / max(len(self.sample), 1)),
            self.foreign_pool,
        )
        found = []
        if project and not self.foreign_pool:
            found.append(measuring.judge_on_pool(project, known, jobs))
        if measuring.has_test_part(task):
            found.append(measuring.judge_on_test_part(task, known))
        return min((each for each in found if each.basis), key=lambda t: t.error, default=known)

    def project(
        self, group: str, embedded: Embedded | None = None, answers: Sequence[Answers] = ()
    ) -> Project | None:
        """None if the group has no pool, or the pool lacks vectors."""
        unlabelled, vectors = _rows_of(self.sample, group), None
        if not len(unlabelled):
            return None
        rows = _rows_of(self._corpus, group)
        if embedded:
            if embedded.pool is None:
                return None
            rows = np.intersect1d(rows, embedded.rows)
            vectors = np.vstack([embedded.among(rows).vectors, embedded.pool[unlabelled]])
        labelled, pool = self._corpus.take(rows.tolist()), self.sample.take(unlabelled.tolist())
        both = np.concatenate([rows, len(self._corpus) + self.sample_positions[unlabelled]])
        answers = [column.take(both) for column in answers]
        project = Project(replace(labelled, groups=None), pool, self._protocol, vectors, answers)
        return project if project.task else None

    def _is_foreign(self, group: str, both: TaskWithPool) -> bool:
        rows = _rows_of(self._corpus, group)[both.task.documents.rows]
        known = () if self.random_rows is None else self.random_rows
        return choice.is_foreign(both, np.isin(rows, known))

    def _were_chosen(self, compared: Sequence[TaskWithPool]) -> bool:
        return not self.foreign_pool and _most(list(map(choice.were_chosen_from, compared)))


def _rows_of(corpus: Corpus, group: str) -> Indices:
    groups = corpus.groups
    return np.flatnonzero([each == group for each in groups]) if groups else np.arange(len(corpus))


def _most(of_groups: Sequence[bool]) -> bool:
    """Among many groups, one would raise a false alarm."""
    return any(of_groups) and 2 * sum(of_groups) >= len(of_groups)
