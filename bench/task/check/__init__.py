"""Why a corpus is hard: wrong labels, classes that overlap, and whether a clean-up helped."""
