"""Results in one file: bundles for colleagues, and the results that ship with the package."""
