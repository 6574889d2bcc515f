"""Measure how many labels and words a text classification corpus needs."""
