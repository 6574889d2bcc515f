"""The steps of `score`, `check` and a job, as one generator of events. See `steps.py`."""
