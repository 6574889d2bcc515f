"""How the solvers that work one document at a time move an SVM's bias."""

# Every document has the bias, so with its full weight each step would undo much of the last one.
# A step moves it by this share only, and it catches up between sweeps (the method of multipliers).
BIAS_SHARE = 0.1
