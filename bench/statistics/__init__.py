"""Intervals, F1, ranks and correlations, which both studies use."""
