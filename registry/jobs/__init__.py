"""The queue of uploads, and the processes that score them."""
