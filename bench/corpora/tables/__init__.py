"""The tables that readers give, and which of their columns hold the text and the labels."""
