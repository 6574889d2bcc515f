"""Filled-in sheets, joined to their source. docs/labelling.md gives the rules."""
