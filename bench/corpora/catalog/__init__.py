"""Known corpora: who made them, on what terms, and how to get them."""
