"""The whole task: one classifier for all of a corpus's classes."""
