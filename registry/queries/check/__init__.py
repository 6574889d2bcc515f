"""Frames of the label check, and of two versions of a corpus."""
