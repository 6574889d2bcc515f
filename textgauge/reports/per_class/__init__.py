"""The papers' study, in which each class is learnt by itself against the rest."""
