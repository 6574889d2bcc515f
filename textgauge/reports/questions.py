"""The question that each page answers, in the dashboard and on the site, by the page's title."""

QUESTIONS = {
    "Leaderboard": "How hard is each corpus of labelled texts for a classifier to learn?",
    "Across corpora": "What do the corpora show together, beyond what the two papers studied?",
    "Instances and features": "Does a class that needs many words also need many labels?",
    "Support vectors": "Can a number from a single training run tell how hard a class is to learn?",
    "Feature feedback": "Which classes are learnt faster if the labeller also says which words "
    "matter? The labeller here is simulated, so a person may gain less.",
}
