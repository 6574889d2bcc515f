"""The Python API. Each function imports what it needs, so that `import textgauge` is instant."""
