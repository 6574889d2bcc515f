"""The papers' study: each class against the rest, and the labels and words that it needs."""
