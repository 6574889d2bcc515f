"""What every column of every frame is called and means. Read it through `columns.describe`."""

# One entry a line reads better than wrapped ones.
# ruff: noqa: E501

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ColumnMeaning:
    title: str
    definition: str
    digits: int | None = None  # decimal places; None for text, flags and lists
    symbol: str = ""  # the papers' name for it
    latex: str = ""  # the symbol as mathematics
    style: Literal["plain", "percent", "chance", "p-value", "factor"] = "plain"

    @property
    def in_a_sentence(self) -> str:
        """The title without its capital, unless that belongs to a name such as F1."""
        return self.title[0].lower() + self.title[1:] if self.title[1].islower() else self.title

    @property
    def label(self) -> str:
        """Plain words first, the symbol beside them."""
        return f"{self.title} ({self.symbol})" if self.symbol else self.title


# fmt: off
_NAMES = {
    "corpus": ColumnMeaning("Corpus", "The collection of labelled documents."),
    "title": ColumnMeaning("Title", "The corpus's full name."),
    "task_kind": ColumnMeaning("Kind of task", "What the classes stand for, such as topics or sentiment."),
    "problem": ColumnMeaning("Problem", "One class against the rest."),
    "group": ColumnMeaning("Subset", "A part of the corpus that is scored by itself."),
    "group_column": ColumnMeaning("Grouped by", "The column that divides the corpus into subsets."),
    "label": ColumnMeaning("Class", "The name of the class."),
    "origin": ColumnMeaning("Origin", "Scored here (own), imported, or shipped with textgauge."),
    "language": ColumnMeaning("Language", "The language of the documents."),
    "domain": ColumnMeaning("Domain", "The kind of text."),
    "protocol": ColumnMeaning("Protocol", "The settings under which results compare."),
    "method": ColumnMeaning("Method", "The learner and its way of choosing labels or features."),
    "methods": ColumnMeaning("Methods", "The methods that were run."),
    "curve": ColumnMeaning("Curve", "The method, or feature feedback off and on."),
    "axis": ColumnMeaning("Axis", "Whether the curve runs over labels or features."),
    "learner": ColumnMeaning("Learner", "The learning algorithm."),
    "selection": ColumnMeaning("Selection", "How the documents to label are chosen."),
    "average": ColumnMeaning("Average", "Over all decisions (micro) or over categories (macro)."),
    "command": ColumnMeaning("Command", "The command that reproduces the results."),
    "content_hash": ColumnMeaning("Content hash", "A fingerprint of the documents and their labels."),
    "top_words": ColumnMeaning("Top words", "The words that most point to the class."),
    "confused_with": ColumnMeaning("Confused with", "A class whose documents are taken for this one."),
    "model": ColumnMeaning("Model", "What the whole task's classifier sees of a document."),
    "embedding": ColumnMeaning("Embedding model", "The name and revision of the model that embedded the texts."),
    "class_note": ColumnMeaning("Notes per class", "Why a per-class value is missing or should be read with care."),
    "note": ColumnMeaning("Notes", "Why a value is missing or should be read with care."),
}
_FLAGS = {
    "tied": ColumnMeaning("Tied", "Its 95% interval overlaps that of another, so their order is not certain."),
    "ranked": ColumnMeaning("Ranked", "Has a place in the ranking. If not, the notes say why."),
    "scored": ColumnMeaning("Scored", "Has enough distinct positives and negatives to be scored."),
    "learnable": ColumnMeaning("Learnable", "The SVM's best F1 is above 0.75 and clearly above chance."),
    "provisional": ColumnMeaning("Provisional", "Rests on few distinct positives or negatives."),
    "approximate": ColumnMeaning("Approximate", "So large that the later labels were chosen in small batches."),
    "complete": ColumnMeaning("Complete", "All the runs that were asked for have finished."),
    "multi_label": ColumnMeaning("Multi-label", "A document may have several classes."),
    "label_leak": ColumnMeaning("Label leak", "The texts give their class away."),
    "holds_embeddings": ColumnMeaning("Dense vectors", "The corpus came as dense vectors, not as texts or counts of words."),
    "goal_raised": ColumnMeaning("Goal raised", "Guessing comes near the threshold, so a higher F1 had to be reached."),
    "possible_ranks": ColumnMeaning("Possible ranks", "The ranks that are too close to tell apart, going by the 95% intervals."),
    "reached": ColumnMeaning("Reached", "The curve reaches the target."),
}
_SIZES = {
    "rank": ColumnMeaning("Rank", "The place by score, where 1 is the easiest.", 0),
    "rank_low": ColumnMeaning("Lowest possible rank", "One plus the number whose 95% interval lies wholly below.", 0),
    "rank_high": ColumnMeaning("Highest possible rank", "The number whose 95% interval does not lie wholly above.", 0),
    "documents": ColumnMeaning("Documents", "The number of labelled documents.", 0),
    "features": ColumnMeaning("Features", "The number of terms in the vocabulary.", 0),
    "classes": ColumnMeaning("Classes", "The number of distinct labels.", 0),
    "positives": ColumnMeaning("Positives", "Documents of the class.", 0),
    "negatives": ColumnMeaning("Negatives", "Documents outside the class.", 0),
    "pool": ColumnMeaning("Pool", "Training documents from which labels are chosen.", 0),
    "splits": ColumnMeaning("Splits", "The random splits, or starts, that were averaged.", 0),
    "split": ColumnMeaning("Split", "The number of the random split.", 0),
    "start": ColumnMeaning("Start", "The number of the random starting pair.", 0),
    "problems": ColumnMeaning("Problems", "The number of problems behind the mean.", 0),
    "learnable_problems": ColumnMeaning("Learnable problems", "Problems on which an SVM's best F1 is above 0.75 and clearly above chance.", 0),
    "scored_problems": ColumnMeaning("Scored problems", "Problems with enough documents to be scored.", 0),
    "all_problems": ColumnMeaning("All problems", "Each class against the rest is one problem. Two classes make a single problem.", 0),
    "size": ColumnMeaning("Size", "The number of labels or features at this point of the curve.", 0),
    "count": ColumnMeaning("Count", "High-scoring held-out documents of the other class.", 0),
}
_WHOLE_TASK = {
    "difficulty": ColumnMeaning("Difficulty", "How much is still wrong after 1,000 random labels, from 0 (no mistakes) to 1 (no better than guessing): (1 − macro F1) / (1 − chance).", 2),
    "f1_100": ColumnMeaning("F1 at 100 labels", "Macro F1 of one classifier for all classes, trained on 100 random documents.", 2),
    "f1_1000": ColumnMeaning("F1 at 1,000 labels", "Macro F1 of one classifier for all classes, trained on 1,000 random documents.", 2),
    "f1_all": ColumnMeaning("F1 with all labels", "Macro F1 of one classifier for all classes, trained on all but the held-out documents.", 2),
    "micro_f1_all": ColumnMeaning("Micro F1 with all labels", "F1 over all decisions together. With one label a document, it is the accuracy.", 2),
    "f1_official": ColumnMeaning("F1 on own test part", "Macro F1 on the corpus's own test part, after training on its training part.", 2),
    "labels_all": ColumnMeaning("Labels in all", "The number of training documents behind the F1 with all labels.", 0),
    "forecast": ColumnMeaning("Forecast", "Not measured, but forecast from a shorter curve."),
    "classes_left_out": ColumnMeaning("Classes left out", "Classes with too few different documents to be learnt and judged.", 0),
    "precision": ColumnMeaning("Precision", "Of the documents put in the class, the share that belong to it.", 2),
    "recall": ColumnMeaning("Recall", "Of the class's documents, the share that were found.", 2),
    "taken_for": ColumnMeaning("Taken for", "The class in which the classifier wrongly put its documents."),
    "class_rank": ColumnMeaning("Rank per class", "The place by a per-class measure, labels needed unless another was chosen.", 0),
}
_MEASURES = {
    "labels_needed": ColumnMeaning("Labels needed", "The labels with which one class, learnt by itself, comes near the F1 that all labels give: to 95% of it, unless another threshold is set.", 0),
    "I_pc": ColumnMeaning("Instance profile", "How far a class's F1 stays below its final value as labels are added, from 0 (easy) to 1.", 2, "I_pc", "$I_{pc}$"),
    "n_i": ColumnMeaning("Label doublings", "How often the labels must double to reach the threshold.", 1, "n_i", "$n_i$"),
    "C_i": ColumnMeaning("Instance complexity", "The instance profile times the label doublings.", 2, "C_i", "$C_i$"),
    "features_needed": ColumnMeaning("Features needed", "The words with which one class, learnt by itself, comes near the F1 that all words give: to 95% of it, unless another threshold is set.", 0),
    "F_pc": ColumnMeaning("Feature profile", "How far a class's F1 stays below its final value as words are added, from 0 (easy) to 1.", 2, "F_pc", "$F_{pc}$"),
    "n_f": ColumnMeaning("Feature doublings", "How often the features must double to reach the threshold.", 1, "n_f", "$n_f$"),
    "C_f": ColumnMeaning("Feature complexity", "The feature profile times the feature doublings.", 2, "C_f", "$C_f$"),
    "labels_per_feature": ColumnMeaning("Labels per feature", "Labels needed over features needed.", 1),
    "support_vectors": ColumnMeaning("Support vectors", "Training documents on which the full SVM rests.", 0),
    "outlier_count": ColumnMeaning("Outlier count", "Features whose information gain is over 3 standard deviations above the mean.", 0),
    "fisher_ratio": ColumnMeaning("Fisher ratio", "How well the best single feature parts the classes.", 2),
    "distance": ColumnMeaning("Distance", "How far apart two corpora's scores are.", 2),
}
_PERFORMANCE = {
    "max_f1": ColumnMeaning("Best F1", "The F1 of one class on held-out documents, at the best decision threshold.", 3, "MaxF1", "MaxF1"),
    "max_f1_all": ColumnMeaning("Best F1 per class", "An SVM's F1 on one class with all labels, at the best decision threshold, as a mean over all scored problems.", 3),
    "f1": ColumnMeaning("F1", "F1 at the learner's own threshold.", 3),
    "micro_f1": ColumnMeaning("Micro F1", "F1 over the decisions of all classes together.", 3),
    "macro_f1": ColumnMeaning("Macro F1", "The mean of the classes' F1, so every class counts alike.", 3),
    "ceiling": ColumnMeaning("Ceiling", "The F1 that labels needed are measured against: that of the same learner with all labels.", 3),
    "chance": ColumnMeaning("Chance", "The F1 of guessing, without reading the documents.", 2),
    "share": ColumnMeaning("Share", "The part of the whole: of the ceiling, or of the confusions.", 0, style="percent"),
    "target": ColumnMeaning("Target", "The best F1 to be reached.", 3),
    "best_f1": ColumnMeaning("Highest F1", "The highest point of the mean curve.", 3),
    "labels": ColumnMeaning("Labels", "Labels needed to reach the target.", 0),
    "true_positives": ColumnMeaning("True positives", "Held-out positives found.", 0),
    "false_positives": ColumnMeaning("False positives", "Held-out negatives taken for positives.", 0),
    "false_negatives": ColumnMeaning("False negatives", "Held-out positives missed.", 0),
    "active_labels": ColumnMeaning("Active labels", "The number of actively chosen labels.", 0),
    "random_f1": ColumnMeaning("Random F1", "F1 with as many labels chosen at random.", 3),
    "random_labels": ColumnMeaning("Random labels to match", "Random labels that give the same F1.", 0),
    "saving": ColumnMeaning("Saving", "Random labels to match over active labels.", 1, style="factor"),
}
_FEEDBACK = {
    "feedback_gain": ColumnMeaning("Feedback gain", "How much faster F1 rises when the labeller also marks words.", 3),
    "feedback_gain_max_f1": ColumnMeaning("Gain in best F1", "The feedback gain, measured in best F1.", 3),
    "verdict": ColumnMeaning("Feedback", "Whether feedback clearly changes F1, by more than 0.02."),
    "speed_up": ColumnMeaning("Speed-up", "The feedback gain over the speed without feedback.", 0, style="percent"),
    "p_al": ColumnMeaning("Speed without feedback", "Mean F1 at 2 to 32 labels over the SVM's best F1.", 3, "p_al", "$p_{al}$"),
    "p_ifs": ColumnMeaning("Speed with feedback", "Mean F1 at 2 to 32 labels, with feedback, over the SVM's best F1.", 3, "p_ifs", "$p_{ifs}$"),
    "f1_12_without": ColumnMeaning("F1 at 12 labels", "F1 after 12 actively chosen documents.", 3),
    "f1_32_without": ColumnMeaning("F1 at 32 labels", "F1 after 32 actively chosen documents.", 3),
    "f1_12_with": ColumnMeaning("F1 at 12 with feedback", "F1 after 12 documents with feature feedback.", 3),
    "f1_32_with": ColumnMeaning("F1 at 32 with feedback", "F1 after 32 documents with feature feedback.", 3),
    "helps": ColumnMeaning("Helps", "Problems on which feedback clearly helps.", 0),
    "hurts": ColumnMeaning("Hurts", "Problems on which feedback clearly hurts.", 0),
    "ask_about": ColumnMeaning("Words to ask about", "Words that the simulated labeller accepted most, as signs for the class or against it."),
}
_CORRELATIONS = {
    "analysis": ColumnMeaning("Analysis", "The question that the correlation answers."),
    "comparison": ColumnMeaning("Comparison", "Rows with the same number rest on the same problems, and only they compare.", 0),
    "x": ColumnMeaning("Measure", "The first of the two measures."),
    "y": ColumnMeaning("Against", "The second of the two measures."),
    "x_method": ColumnMeaning("Method", "The method behind the first measure."),
    "y_method": ColumnMeaning("Other method", "The method behind the second measure."),
    "scope": ColumnMeaning("Scope", "All problems pooled, within corpora (their means removed), or one corpus."),
    "n": ColumnMeaning("Points", "The number of problems or corpora behind the figure.", 0, "n", "$n$"),
    "pearson": ColumnMeaning("Correlation", "Pearson's correlation, from -1 to 1.", 2, "r", "$r$"),
    "pearson_within": ColumnMeaning("Within corpora", "Pearson's correlation with each corpus's mean removed.", 2),
    "spearman": ColumnMeaning("Rank correlation", "Spearman's rank correlation, from -1 to 1.", 2, "ρ", r"$\rho$"),
    "pearson_p": ColumnMeaning("p-value", "The chance of so large a correlation if there were none.", 3, style="p-value"),
    "spearman_p": ColumnMeaning("Rank p-value", "The chance of so large a rank correlation if there were none.", 3, style="p-value"),
    "slope": ColumnMeaning("Slope", "Of the least-squares line.", 3),
    "intercept": ColumnMeaning("Intercept", "Of the least-squares line.", 3),
    "carried_by": ColumnMeaning("Carried by", "The corpus without which a pooled figure falls to under half, if there is one."),
    "pearson_without": ColumnMeaning("Without it", "Pearson's correlation without the corpus that carries it.", 2),
    "lower_bounds": ColumnMeaning("Lower bounds", "Problems for which either measure is a lower bound.", 0),
}
_FINDINGS = {
    "tasks": ColumnMeaning("Tasks", "The corpora whose problems are pooled."),
    "corpus_count": ColumnMeaning("Corpora", "The number of corpora behind the figure.", 0),
    "words_f1_100": ColumnMeaning("Words at 100", "Macro F1 from words alone, at 100 random labels.", 2),
    "words_f1_1000": ColumnMeaning("Words at 1,000", "Macro F1 from words alone, at 1,000 random labels.", 2),
    "both_f1_100": ColumnMeaning("Both at 100", "Macro F1 from words and embeddings, at 100 random labels.", 2),
    "both_f1_1000": ColumnMeaning("Both at 1,000", "Macro F1 from words and embeddings, at 1,000 random labels.", 2),
    "gain_100": ColumnMeaning("Gain at 100 labels", "The rise in macro F1 at 100 random labels when sentence embeddings join the words.", 2),
    "gain_1000": ColumnMeaning("Gain at 1,000 labels", "The rise in macro F1 at 1,000 random labels when sentence embeddings join the words.", 2),
}
_REPLICATION = {
    "paper": ColumnMeaning("Paper", "The publication that makes the claim."),
    "source": ColumnMeaning("Where", "Its section, table or figure."),
    "claim": ColumnMeaning("Claim", "What the paper reports."),
    "published": ColumnMeaning("Published", "The paper's own figure.", 2),
    "ours": ColumnMeaning("Ours", "The same figure from the results here.", 2),
    "ours_standard": ColumnMeaning("Ours, standard", "The same figure under the standard protocol.", 2),
    "digits": ColumnMeaning("Digits", "The decimal places of the published figure.", 0),
    "corpora": ColumnMeaning("Corpora", "The corpora that the figure rests on."),
    "rule": ColumnMeaning("Rule", "The test that the claim is put to."),
    "holds": ColumnMeaning("Holds", "Whether the results here bear the claim out."),
    "our_corpus": ColumnMeaning("Our corpus", "The corpus here that corresponds to the paper's."),
    "stand_in": ColumnMeaning("Stand-in", "Another corpus takes the place of the paper's."),
    "measure": ColumnMeaning("Measure", "What was measured."),
    "value": ColumnMeaning("Value", "The paper's figure.", 2),
    "sd": ColumnMeaning("Deviation", "The paper's standard deviation.", 2),
}
_PLANS = {
    "best": ColumnMeaning("Best", "The model that needs the fewest labels, or else gives the highest F1."),
    "target_f1": ColumnMeaning("Target", "The macro F1 to be reached.", 2),
    "budget": ColumnMeaning("Budget", "The labels in all that were asked about.", 0),
    "outcome": ColumnMeaning("Outcome", "Whether the target is reached already, within reach of the forecast, or unlikely by more labels alone. For a budget, whether its F1 is measured or forecast."),
    "labelled": ColumnMeaning("Labelled", "The labelled documents that the corpus has; with subsets, the mean of them.", 0),
    "total_labels": ColumnMeaning("Labels in all", "Random labels to train on, counting those that the corpus has.", 0),
    "total_labels_range": ColumnMeaning("Range of labels", "From the 80% band where forecast, and from the 95% interval where measured."),
    "more_labels": ColumnMeaning("More labels", "Labels in all, less those that the corpus has.", 0),
    "cost": ColumnMeaning("Cost", "More labels times the price of one.", 2),
    "expected_at": ColumnMeaning("F1 taken at", "The labels at which the expected F1 is given: the answer, or else the end of the curve.", 0),
    "expected_f1": ColumnMeaning("Expected F1", "Macro F1 with so many labels, measured or forecast.", 2),
    "expected_f1_range": ColumnMeaning("Range of F1", "An 80% band where forecast, and a 95% interval where measured."),
    "last_rise": ColumnMeaning("Last rise", "What the last doubling of labels adds to the expected F1.", 3),
    "active_worth": ColumnMeaning("Worth of active choice", "Random labels that give as much as one chosen actively, in one queue.", 1, style="factor"),
    "active_from": ColumnMeaning("Active choice from", "The fewest labels at which its worth was measured.", 0),
    "active_to": ColumnMeaning("Active choice to", "The most labels at which its worth was measured.", 0),
    "groups": ColumnMeaning("Subsets", "The parts of the corpus that are scored by themselves. Labels are those of each.", 0),
    "weakest_classes": ColumnMeaning("Weakest classes", "The classes furthest under the target, with their F1 so far."),
}
_BACKTEST = {
    "kind": ColumnMeaning("Kind of corpus", "By its labels: two classes, 3 to 10, more, or several for a document."),
    "pilot": ColumnMeaning("Pilot", "The labelled documents that the forecast saw.", 0),
    "multiple": ColumnMeaning("Times the pilot", "The labels forecast for, over the pilot's.", 0),
    "true_f1": ColumnMeaning("True F1", "The whole corpus's macro F1 with so many labels.", 2),
    "power_law_f1": ColumnMeaning("Power law", "Macro F1 by a power law fitted to the pilot's curve.", 2),
    "pilot_f1": ColumnMeaning("Pilot's F1", "Macro F1 at the end of the pilot's curve.", 2),
    "error": ColumnMeaning("Forecast's error", "The mean absolute error of the forecast, in macro F1.", 3),
    "power_law_error": ColumnMeaning("Power law's error", "The same for a weighted power law fitted to the pilot's curve.", 3),
    "last_value_error": ColumnMeaning("Last value's error", "The same for taking the pilot's last F1 as the forecast.", 3),
    "pilot_error": ColumnMeaning("Pilot's own error", "How far the pilot's last F1 was from the whole corpus's with as many labels, before any forecast.", 3),
    "error_ratio": ColumnMeaning("Error ratio", "The forecast's error over the power law's.", 2),
    "in_band": ColumnMeaning("In the 80% band", "How often the forecast's band held the truth.", 0, style="percent"),
    "band_width": ColumnMeaning("Band's width", "Its mean width, in macro F1.", 3),
    "tested_corpora": ColumnMeaning("Corpora tested", "Those large enough for the truth to be known.", 0),
    "cases": ColumnMeaning("Forecasts", "The number of forecasts behind the row.", 0),
    "within_twice": ColumnMeaning("Within a factor of 2", "How often the labels forecast were between half and twice the truth.", 0, style="percent"),
    "in_range": ColumnMeaning("In the range", "How often the range of labels held the truth.", 0, style="percent"),
    "open_range": ColumnMeaning("Range has no end", "How often the range had no upper end within the forecast.", 0, style="percent"),
    "called_unlikely": ColumnMeaning("Called unlikely", "How often the target was wrongly called unlikely. This counts as missing the factor of 2.", 0, style="percent"),
    "over_chance": ColumnMeaning("Mean over chance", "The forecast macro F1 less that of guessing, as a mean.", 3),
    "most_over_chance": ColumnMeaning("Most over chance", "The same for the highest forecast.", 3),
}
_CHECK = {
    "row": ColumnMeaning("Row", "The document's place among the data rows of its file, from 1.", 0),
    "id": ColumnMeaning("Id", "The document's id in the file."),
    "file": ColumnMeaning("File", "The file that holds the document, where there are several."),
    "text": ColumnMeaning("Text", "The document's text."),
    "suggested": ColumnMeaning("Suggested", "The label that the text speaks for, by models that never saw this document."),
    "score": ColumnMeaning("Chance wrong", "The estimated chance that the label is wrong.", 0, style="chance"),
    "suspect": ColumnMeaning("Suspect", "Another label is suggested, and the chance that this one is wrong is 20% or more."),
    "bits": ColumnMeaning("Usable bits", "What a text tells of its label: log2 of the label's chance given the text, over its chance without it. For a corpus, the mean.", 2),
    "label_bits": ColumnMeaning("Bits in a label", "The labels' entropy: the usable bits if texts gave their labels away entirely.", 2),
    "checked": ColumnMeaning("Checked", "Documents whose label was checked.", 0),
    "unchecked": ColumnMeaning("Not checked", "Documents of a class or subset that is too small to learn.", 0),
    "estimated_wrong": ColumnMeaning("Wrong labels, estimated", "The estimated number of documents whose label is wrong, and not merely hard to predict.", 0),
    "wrong_share": ColumnMeaning("Share wrong", "The estimated wrong labels, as a share of those checked.", 1, style="percent"),
    "suspects": ColumnMeaning("Suspects", "Documents with another label suggested, and a chance of 20% or more that their own is wrong.", 0),
    "disputed": ColumnMeaning("Disputed", "Documents with another label suggested, whether their own is wrong or the text is just hard.", 0),
    "other_label": ColumnMeaning("Overlaps with", "The other class of the pair."),
    "confused": ColumnMeaning("Confused", "Documents of either class that were taken for the other.", 0),
    "confused_share": ColumnMeaning("Share confused", "The confused documents, as a share of the two classes' documents.", 0, style="percent"),
    "f1_unmerged": ColumnMeaning("F1 now", "Macro F1 on words with the classes as they are.", 3),
    "f1_merged": ColumnMeaning("F1 if merged", "Macro F1 if these two classes counted as one.", 3),
    "f1_any_merge": ColumnMeaning("F1 if any two merge", "The mean of the same over all pairs, since fewer classes are easier whichever are merged.", 3),
    "figure": ColumnMeaning("Figure", "What is compared. On the shared documents and classes, dropping and merging gain nothing."),
    "old": ColumnMeaning("Old", "The figure of the earlier version.", 3),
    "new": ColumnMeaning("New", "The figure of the later version.", 3),
    "change": ColumnMeaning("Change", "New less old.", 3),
    "edit": ColumnMeaning("Edit", "Whether the class was renamed, merged, split, regrouped, added or removed."),
    "documents_old": ColumnMeaning("Old documents", "The class's documents in the earlier version.", 0),
    "documents_new": ColumnMeaning("New documents", "The class's documents in the later version.", 0),
    "f1_old": ColumnMeaning("Old F1", "The class's F1 in the earlier version. Merged classes count as one.", 2),
    "f1_new": ColumnMeaning("New F1", "The class's F1 in the later version. Split classes count as one.", 2),
    "f1_change": ColumnMeaning("Change", "New F1 less old F1.", 2),
    "moved": ColumnMeaning("Moved", "Its F1 changed by 0.02 or more, and the interval excludes 0."),
}
# fmt: on

GLOSSARY = {
    **_NAMES,
    **_FLAGS,
    **_SIZES,
    **_WHOLE_TASK,
    **_MEASURES,
    **_PERFORMANCE,
    **_FEEDBACK,
    **_CORRELATIONS,
    **_FINDINGS,
    **_REPLICATION,
    **_PLANS,
    **_BACKTEST,
    **_CHECK,
}

PER_CLASS = frozenset({*_MEASURES, *_FEEDBACK, "max_f1", "max_f1_all", "ceiling", "f1", "labels"})
SELF_EVIDENT = frozenset({  # need no definition in a caption
    *_NAMES, "documents", "classes", "corpus_count", "tasks", "claim", "published", "ours", "holds",
    "x", "y", "x_method", "y_method",
})  # fmt: skip
