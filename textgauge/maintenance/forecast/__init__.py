"""Fitting the forecast to pilots of known corpora, and testing it on others."""
