"""Frames in, tables and charts out. Screen and export share this code."""
