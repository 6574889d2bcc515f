"""Frames in, Altair charts out. Every chart reads on a light or dark page, and in grey."""
