"""Records into and out of the registry, the names of corpora, and their removal."""
