"""One corpus as a whole: what was read, where it came from, and the summary of its results."""
