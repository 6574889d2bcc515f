"""Texts as sentence embeddings, from a pretrained model or from the user."""
