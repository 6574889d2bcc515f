"""A study's units of work, planned and then run on threads or on a cluster."""
