"""The label check, and the comparison of two versions of a corpus."""
