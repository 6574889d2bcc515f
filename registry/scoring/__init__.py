"""One request, from a corpus that has been read to stored runs."""
