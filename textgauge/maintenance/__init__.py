"""Making what ships with the package: the known corpora's results, and the forecast's weights."""
