"""Paths and archives to files, and a file's bytes to text."""
