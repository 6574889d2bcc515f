"""Labelling in rounds: what to label next, how good the classifier is today, and its guesses."""
