"""Files to a `Corpus`: readers, column roles, the audit and the catalog."""
