"""Texts as sentence embeddings, from an ONNX model or from the user."""
