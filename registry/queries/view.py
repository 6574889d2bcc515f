"""The choices that frames depend on."""

from dataclasses import dataclass, replace

from textgauge.bench.errors import TextgaugeError
from textgauge.bench.methods import METHODS
from textgauge.bench.settings import setting
from textgauge.bench.task.models import WORDS

TASK_MEASURES = ("difficulty", "f1_100", "f1_1000", "f1_all")

# Of each class against the rest.
INSTANCE_MEASURES = ("labels_needed", "I_pc", "n_i", "C_i")
FEATURE_MEASURES = ("features_needed", "F_pc", "n_f", "C_f")
MEASURES = INSTANCE_MEASURES + FEATURE_MEASURES
COUNTS = ("labels_needed", "features_needed")  # averaged on the log scale

# In order of preference.
INSTANCE_METHODS = tuple(
    name for kind in ("active", "random") for name, method in METHODS.items() if method.kind == kind
)
FEATURE_METHODS = tuple(name for name, method in METHODS.items() if method.kind == "features")


@dataclass(frozen=True)
class View:
    protocol: str = setting("standard", "The protocol whose results to use.", "NAME")
    measure: str = setting(
        "difficulty",
        "What ranks go by: difficulty, f1_100, f1_1000 or f1_all for the whole task, or a measure "
        "per class such as labels_needed.",
        "NAME",
    )
    model: str = setting(WORDS, "The whole task's classifier: words or words+embeddings.", "NAME")
    instance_method: str | None = setting(
        None, "The curve behind labels needed and I_pc. Default: the best stored.", "METHOD"
    )
    feature_method: str | None = setting(
        None, "The curve behind features needed and F_pc. Default: the best stored.", "METHOD"
    )
    threshold: float = setting(
        0.95, "The share of a class's best F1 that counts as learnt.", "SHARE"
    )
    corrected: bool = setting(False, "Subtract chance before the per-class measures are derived.")
    corpora: tuple[str, ...] = setting(
        (), "Keep only these corpora. Ranks are among those kept.", "NAME"
    )
    language: str | None = setting(None, "Keep only the corpora in this language.", "NAME")
    domain: str | None = setting(None, "Keep only the corpora of this domain.", "NAME")

    def __post_init__(self) -> None:
        names = [self.corpora] if isinstance(self.corpora, str) else self.corpora
        object.__setattr__(self, "corpora", tuple(names))
        if not 0 < self.threshold <= 1:
            raise TextgaugeError(
                f"The threshold {self.threshold:g} is not a share of the best F1. "
                "Use a number above 0 and at most 1, such as 0.95."
            )
        for what, chosen, known in (
            ("measure", self.measure, TASK_MEASURES + MEASURES),
            ("instance method", self.instance_method, INSTANCE_METHODS),
            ("feature method", self.feature_method, FEATURE_METHODS),
        ):
            if chosen is not None and chosen not in known:
                raise TextgaugeError(
                    f"There is no {what} {chosen!r}. Use one of: {', '.join(known)}."
                )

    @property
    def per_class(self) -> "View":
        """The same view, ranked by a measure per class."""
        return self if self.measure in MEASURES else replace(self, measure=MEASURES[0])
