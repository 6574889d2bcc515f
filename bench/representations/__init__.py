"""Documents to a matrix: their words, or their sentence embeddings."""
