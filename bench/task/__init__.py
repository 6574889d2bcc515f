"""The whole task: one classifier for all classes, its curves, the forecast and the label check."""
