"""Serving the dashboard, and deciding who may see and change what."""
