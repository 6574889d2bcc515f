"""What every column of every frame is called and means. Read it through `columns.describe`."""

# One entry a line reads better than wrapped ones.
# ruff: noqa: E501

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Column:
    title: str
    definition: str
    digits: int | None = None  # decimal places; None for text, flags and lists
    symbol: str = ""  # the papers' name for it
    latex: str = ""  # the symbol as mathematics
    style: Literal["plain", "percent", "p-value", "factor"] = "plain"

    @property
    def label(self) -> str:
        """Plain words first, the symbol beside them."""
        return f"{self.title} ({self.symbol})" if self.symbol else self.title


# fmt: off
_NAMES = {
    "corpus": Column("Corpus", "The collection of labelled documents."),
    "problem": Column("Problem", "One class against the rest."),
    "group": Column("Subset", "A part of the corpus that is scored by itself."),
    "group_column": Column("Grouped by", "The column that divides the corpus into subsets."),
    "label": Column("Class", "The positive class."),
    "origin": Column("Origin", "Scored here (own), imported, or shipped with textgauge."),
    "language": Column("Language", "The language of the documents."),
    "domain": Column("Domain", "The kind of text."),
    "protocol": Column("Protocol", "The settings under which results compare."),
    "method": Column("Method", "The learner and its way of choosing labels or features."),
    "methods": Column("Methods", "The methods that were run."),
    "curve": Column("Curve", "The method, or feature feedback off and on."),
    "axis": Column("Axis", "Whether the curve runs over labels or features."),
    "learner": Column("Learner", "The learning algorithm."),
    "selection": Column("Selection", "How the documents to label are chosen."),
    "average": Column("Average", "Over all decisions (micro) or over categories (macro)."),
    "command": Column("Command", "The command that reproduces the results."),
    "content_hash": Column("Content hash", "A fingerprint of the documents and their labels."),
    "top_words": Column("Top words", "The words that most point to the class."),
    "confused_with": Column("Confused with", "A class whose documents are taken for this one."),
    "note": Column("Notes", "Why a value is missing or should be read with care."),
}
_FLAGS = {
    "tied": Column("Tied", "Shares its rank with another, as neither is clearly ahead."),
    "ranked": Column("Ranked", "Has no label leak, and half or more of its problems are learnable."),
    "scored": Column("Scored", "Has enough distinct positives and negatives to be scored."),
    "learnable": Column("Learnable", "The SVM's best F1 is above 0.75 and clearly above chance."),
    "provisional": Column("Provisional", "Rests on few distinct positives or negatives."),
    "approximate": Column("Approximate", "So large that labels were chosen from a sample, then in batches."),
    "complete": Column("Complete", "All the runs that were asked for have finished."),
    "multi_label": Column("Multi-label", "A document may have several classes."),
    "label_leak": Column("Label leak", "The texts give their class away."),
    "reached": Column("Reached", "The curve reaches the target."),
}
_SIZES = {
    "rank": Column("Rank", "One plus the number clearly easier: rank 1 is the easiest.", 0),
    "documents": Column("Documents", "The number of labelled documents.", 0, "M", "$M$"),
    "features": Column("Features", "The number of terms in the vocabulary.", 0, "N", "$N$"),
    "classes": Column("Classes", "The number of distinct labels.", 0),
    "positives": Column("Positives", "Documents of the class.", 0),
    "negatives": Column("Negatives", "Documents outside the class.", 0),
    "pool": Column("Pool", "Training documents from which labels are chosen.", 0),
    "splits": Column("Splits", "The random splits, or starts, that were averaged.", 0),
    "split": Column("Split", "The number of the random split.", 0),
    "start": Column("Start", "The number of the random starting pair.", 0),
    "problems": Column("Problems", "The number of problems behind the mean.", 0),
    "learnable_problems": Column("Learnable", "Problems that the SVM learns well enough.", 0),
    "scored_problems": Column("Scored", "Problems with enough documents to be scored.", 0),
    "all_problems": Column("All problems", "Problems, whether scored or not.", 0),
    "size": Column("Size", "The number of labels or features at this point of the curve.", 0),
    "count": Column("Count", "High-scoring held-out documents of the other class.", 0),
}
_MEASURES = {
    "labels_needed": Column("Labels needed", "Labels at which the learner comes within the threshold of its best F1.", 0),
    "I_pc": Column("Instance profile", "How far the curve over labels stays below its ceiling, from 0 (easy) to 1.", 2, "I_pc", "$I_{pc}$"),
    "n_i": Column("Label doublings", "How often the labels must double to reach the threshold.", 1, "n_i", "$n_i$"),
    "C_i": Column("Instance complexity", "The instance profile times the label doublings.", 2, "C_i", "$C_i$"),
    "features_needed": Column("Features needed", "Words at which the learner comes within the threshold of its best F1.", 0),
    "F_pc": Column("Feature profile", "How far the curve over features stays below its ceiling, from 0 (easy) to 1.", 2, "F_pc", "$F_{pc}$"),
    "n_f": Column("Feature doublings", "How often the features must double to reach the threshold.", 1, "n_f", "$n_f$"),
    "C_f": Column("Feature complexity", "The feature profile times the feature doublings.", 2, "C_f", "$C_f$"),
    "labels_per_feature": Column("Labels per feature", "Labels needed over features needed.", 1),
    "support_vectors": Column("Support vectors", "Training documents on which the full SVM rests.", 0),
    "log_support_vectors": Column("Log support vectors", "The logarithm of their number.", 2),
    "outlier_count": Column("Outlier count", "Features whose information gain is over 3 standard deviations above the mean.", 0),
    "fisher_ratio": Column("Fisher ratio", "How well the best single feature parts the classes.", 2),
    "distance": Column("Distance", "How far apart two corpora's scores are.", 2),
}
_PERFORMANCE = {
    "max_f1": Column("Best F1", "The best F1 over all thresholds, on held-out documents.", 3, "MaxF1", "MaxF1"),
    "f1": Column("F1", "F1 at the learner's own threshold.", 3),
    "micro_f1": Column("Micro F1", "F1 over the decisions of all categories together.", 3),
    "macro_f1": Column("Macro F1", "The mean of the categories' F1.", 3),
    "ceiling": Column("Ceiling", "The learner's best F1 with all labels and all features.", 3),
    "chance": Column("Chance", "The best F1 that random scores get.", 3),
    "share": Column("Share", "The part of the whole: of the ceiling, or of the confusions.", 0, style="percent"),
    "target": Column("Target", "The best F1 to be reached.", 3),
    "best_f1": Column("Highest F1", "The highest point of the mean curve.", 3),
    "labels": Column("Labels", "Labels needed to reach the target.", 0),
    "true_positives": Column("True positives", "Held-out positives found.", 0),
    "false_positives": Column("False positives", "Held-out negatives taken for positives.", 0),
    "false_negatives": Column("False negatives", "Held-out positives missed.", 0),
    "active_labels": Column("Active labels", "The number of actively chosen labels.", 0),
    "random_f1": Column("Random F1", "F1 with as many labels chosen at random.", 3),
    "random_labels": Column("Random labels to match", "Random labels that give the same F1.", 0),
    "saving": Column("Saving", "Random labels to match over active labels.", 1, style="factor"),
}
_FEEDBACK = {
    "feedback_gain": Column("Feedback gain", "How much faster F1 rises when the labeller also marks words.", 3),
    "feedback_gain_max_f1": Column("Gain in best F1", "The feedback gain, measured in best F1.", 3),
    "verdict": Column("Feedback", "Whether feedback clearly changes F1, by more than 0.02."),
    "speed_up": Column("Speed-up", "The feedback gain over the speed without feedback.", 0, style="percent"),
    "p_al": Column("Speed without feedback", "Mean F1 at 2 to 32 labels over the SVM's best F1.", 3, "p_al", "$p_{al}$"),
    "p_ifs": Column("Speed with feedback", "Mean F1 at 2 to 32 labels, with feedback, over the SVM's best F1.", 3, "p_ifs", "$p_{ifs}$"),
    "f1_12_without": Column("F1 at 12 labels", "F1 after 12 actively chosen documents.", 3),
    "f1_32_without": Column("F1 at 32 labels", "F1 after 32 actively chosen documents.", 3),
    "f1_12_with": Column("F1 at 12 with feedback", "F1 after 12 documents with feature feedback.", 3),
    "f1_32_with": Column("F1 at 32 with feedback", "F1 after 32 documents with feature feedback.", 3),
    "helps": Column("Helps", "Problems on which feedback clearly helps.", 0),
    "hurts": Column("Hurts", "Problems on which feedback clearly hurts.", 0),
    "ask_about": Column("Words to ask about", "Words that the simulated labeller accepted most, as signs for the class or against it."),
}
_CORRELATIONS = {
    "analysis": Column("Analysis", "The question that the correlation answers."),
    "x": Column("Measure", "The first of the two measures."),
    "y": Column("Against", "The second of the two measures."),
    "x_method": Column("Method", "The method behind the first measure."),
    "y_method": Column("Other method", "The method behind the second measure."),
    "scope": Column("Scope", "All problems pooled, within corpora (their means removed), or one corpus."),
    "n": Column("Points", "The number of problems or corpora behind the figure.", 0, "n", "$n$"),
    "pearson": Column("Correlation", "Pearson's coefficient, from -1 to 1.", 2, "r", "$r$"),
    "pearson_within": Column("Within corpora", "Pearson's coefficient with each corpus's mean removed.", 2),
    "spearman": Column("Rank correlation", "Spearman's coefficient, from -1 to 1.", 2, "ρ", r"$\rho$"),
    "pearson_p": Column("p-value", "The chance of so large a correlation if there were none.", 3, style="p-value"),
    "spearman_p": Column("Rank p-value", "The chance of so large a rank correlation if there were none.", 3, style="p-value"),
    "slope": Column("Slope", "Of the least-squares line.", 3),
    "intercept": Column("Intercept", "Of the least-squares line.", 3),
    "lower_bounds": Column("Lower bounds", "Problems for which either measure is a lower bound.", 0),
}
_REPLICATION = {
    "paper": Column("Paper", "The publication that makes the claim."),
    "source": Column("Where", "Its section, table or figure."),
    "claim": Column("Claim", "What the paper reports."),
    "published": Column("Published", "The paper's own figure.", 2),
    "ours": Column("Ours", "The same figure from the results here.", 2),
    "ours_standard": Column("Ours, standard", "The same figure under the standard protocol.", 2),
    "digits": Column("Digits", "The decimal places of the published figure.", 0),
    "corpora": Column("Corpora", "The corpora that the figure rests on."),
    "rule": Column("Rule", "The test that the claim is put to."),
    "holds": Column("Holds", "Yes, partly, no, or not measured."),
    "our_corpus": Column("Our corpus", "The corpus here that corresponds to the paper's."),
    "stand_in": Column("Stand-in", "Another corpus takes the place of the paper's."),
    "measure": Column("Measure", "What was measured."),
    "value": Column("Value", "The paper's figure.", 2),
    "sd": Column("Deviation", "The paper's standard deviation.", 2),
}
# fmt: on

GLOSSARY = {
    **_NAMES,
    **_FLAGS,
    **_SIZES,
    **_MEASURES,
    **_PERFORMANCE,
    **_FEEDBACK,
    **_CORRELATIONS,
    **_REPLICATION,
}
