"""The three learners, and the ways of feeding them that several methods share."""
