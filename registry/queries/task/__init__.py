"""Frames of the whole task."""
