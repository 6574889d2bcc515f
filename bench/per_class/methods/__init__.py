"""How each per-class method of the table in `bench/methods.py` is run."""
