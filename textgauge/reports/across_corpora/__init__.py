"""What the corpora show together, beyond the two papers. Each file answers one question."""
