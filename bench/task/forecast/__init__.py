"""The forecast: how a pilot's curve goes on, learnt from the whole curves of other corpora."""
