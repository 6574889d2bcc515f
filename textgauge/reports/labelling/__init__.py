"""A labelling project: the next batch, the predictions, and the sheets that people fill in."""
