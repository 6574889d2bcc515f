"""The science: corpora in, learning curves and scores out. No database, no screen."""
