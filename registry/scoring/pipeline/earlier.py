"""What the steps may ask about results that are stored already."""

from collections.abc import Mapping

from textgauge.bench.per_class.results import RunKey
from textgauge.bench.task.building import Embedded
from textgauge.bench.task.features import Floats
from textgauge.bench.task.models.user_learner import UserLearner
from textgauge.bench.task.results import TaskKey
from textgauge.bench.task.trainings import Training
from textgauge.registry.scoring.pipeline import events


class EarlierWork:
    """The results that need not be computed again. This one knows of none."""

    kept_embedding: str | None = None  # whose results the request must not replace

    def has_curve(self, key: TaskKey, sample: int) -> bool:
        return False

    def needs_today(self, inputs: events.TodayInputs, is_news: bool) -> bool:
        """`is_news` says whether it would tell more than the curves do."""
        return is_news

    def trainings_of(self, learner: UserLearner) -> Mapping[Training, Floats | None]:
        """Each with its held-out scores, if it has kept them."""
        return {}

    def has_check(self, embedded: Embedded | None, further: str) -> bool:
        return False

    def has_run(self, key: RunKey) -> bool:
        return False
