"""What is said of results, the same in every medium.

Each subject has a folder: corpus, ranking, task, plan, check, per_class and across_corpora. There
`sections.py` makes lists of the blocks in `blocks.py`, out of `sentences.py`, `tables.py` and
`figures.py`. The terminal, HTML, Markdown and the dashboard each have one renderer
for those blocks.
"""
