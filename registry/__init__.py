"""The DuckDB registry: stored curves, queries over them, and the job queue."""
