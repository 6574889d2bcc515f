"""The label check's part of `Results`."""

from typing import TYPE_CHECKING

import pandas as pd

from textgauge.registry.queries.check import checks
from textgauge.registry.queries.check.checks import CheckReport
from textgauge.registry.queries.selection import Selection

if TYPE_CHECKING:
    from textgauge.registry.queries.check.versions import VersionReport


class CheckFrames(Selection):
    def checks(self, corpus: str | None = None) -> pd.DataFrame:
        """The label check's numbers, for each corpus that has one."""
        return self._alone(corpus)._of(checks.check_summaries)

    def overlaps(self, corpus: str | None = None) -> pd.DataFrame:
        return self._alone(corpus)._of(checks.check_overlaps)

    def check(self, corpus: str) -> CheckReport | None:
        """The stored label check, with its list of documents. None if it was not run."""
        return checks.stored_report(self._stored_of(corpus))

    def compare(self, old: str, new: str) -> "VersionReport":
        from textgauge.registry.queries.check.versions import compare_versions  # slow to import

        return compare_versions(self._stored_of(old), self._stored_of(new))

    def comparable(self) -> list[str]:
        """The corpora of the protocol that `compare` takes, whatever the filters."""
        return checks.comparable(self._protocol)
