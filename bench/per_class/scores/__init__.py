"""Scores from stored curves: plain NumPy, one measure a file, for many problems at once."""
