"""The DuckDB file: connections, locks and migrations."""
