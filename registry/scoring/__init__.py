"""One request, from a corpus that has been read to stored runs.

`pipeline/` computes and yields events, and knows no database. `runner.py` stores what it yields.
"""
