"""The label check: wrong labels, overlapping classes, and two versions of a corpus compared."""
