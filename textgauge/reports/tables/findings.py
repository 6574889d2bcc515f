"""The tables of what the corpora show together."""

from textgauge.reports.captions import PRETRAINED
from textgauge.reports.tables.kind import TableKind, intervals

# fmt: off
FINDINGS_TABLES = (
    TableKind(
        "two-difficulties", "The whole task against each class alone",
        "Each corpus's difficulty as a whole, beside what its learnable classes need one at a "
        "time. A corpus has no rank per class if under half of its classes are learnable.",
        lambda results: results.two_difficulties(),
        ("corpus", "difficulty", "rank", "labels_needed", "class_rank", "learnable_problems",
         "all_problems"),
        whole_task=True, in_kit=False,
    ),
    TableKind(
        "difficulty-agreement", "Agreement of the two kinds of difficulty",
        "Difficulty against each per-class score, over the n corpora that have both ranks.",
        lambda results: results.difficulty_agreement(),
        ("y", "n", "spearman"),
        intervals("spearman"),
        meanings={"n": "The number of corpora."},
        whole_task=True, in_kit=False,
    ),
    TableKind(
        "embedding-gains", "Where embeddings help most",
        f"What sentence embeddings add to words, largest gain first. {PRETRAINED}",
        lambda results: results.embedding_gains(),
        ("corpus", "task_kind", "words_f1_100", "gain_100", "words_f1_1000", "gain_1000"),
        intervals("gain_1000"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "embedding-gains-by-kind", "What embeddings add, by kind of task",
        f"What sentence embeddings add to words, as means over corpora. {PRETRAINED}",
        lambda results: results.embedding_gains_by_kind(),
        ("task_kind", "corpus_count", "gain_100", "gain_1000"),
        dict.fromkeys(("gain_100", "gain_1000"), "sd"),
        whole_task=True, uses_model=False, in_kit=False,
    ),
    TableKind(
        "relations", "The papers' relations beyond topics",
        "The correlations of Madani et al. for each kind of task, over its learnable problems. "
        "A relation holds if the whole 95% interval of r has the published sign, and r is at most "
        "0.15 weaker than published. If r is weaker still, it holds partly. If the interval "
        "includes 0, or leaving out one corpus halves r, the verdict is unclear where the interval "
        "also reaches the strength that would hold, and otherwise no.",
        lambda results: results.relations(),
        ("x", "y", "tasks", "corpus_count", "n", "published", "pearson", "pearson_within", "holds"),
        intervals("pearson", "pearson_within"),
        meanings={"n": "The number of problems."},
        in_kit=False,
    ),
)
# fmt: on
