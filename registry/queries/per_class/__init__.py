"""Frames of the papers' study, which learns each class against the rest."""
