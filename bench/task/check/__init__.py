"""The label check: wrong labels, overlapping classes, and two versions of a corpus compared."""

CHECK = "check"  # the method's name
CHECK_VERSION = 3  # raise it whenever the numbers change
