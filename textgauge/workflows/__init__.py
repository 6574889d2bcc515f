"""The steps that a command and its Python function share."""
