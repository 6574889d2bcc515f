"""A `Corpus` to a matrix: tokens, counts and weights."""
