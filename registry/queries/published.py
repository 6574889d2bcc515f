"""The corpus tables of Madani, Raghavan & Jones (2009), as printed. They enter no ranking."""

import pandas as pd

MADANI = "Madani, Raghavan & Jones (2009)"
BEDNAR = "Bednár"

# The paper's name: the shipped corpus, and whether that only stands in for it.
OURS = {
    "TechTC-100": ("techtc100", False),
    "WebKB": ("webkb", False),
    "Reuters-21578": ("reuters10", False),
    "20 Newsgroups": ("20newsgroups", False),
    "BNC": ("brown", True),
    "Enron": ("enron_williams_part", True),
    "TDT3": ("tdt2", True),
    "RCV1": ("rcv1_subsets", True),
    "Industry Sector": (None, False),
}

_TABLE_2 = ("documents", "features", "problems", "max_f1")
_SIZES = {
    "TechTC-100": (149, 18073, 100, 0.972),
    "WebKB": (2101, 28682, 4, 0.918),
    "Reuters-21578": (9410, 33378, 10, 0.874),
    "20 Newsgroups": (19976, 137728, 20, 0.851),
    "BNC": (2642, 233288, 15, 0.774),
    "Enron": (1971, 711815, 8, 0.887),
    "TDT3": (67111, 85436, 10, 0.918),
    "RCV1": (23149, 47236, 87, 0.759),
    "Industry Sector": (9565, 69297, 104, 0.909),
}

TABLE_3 = ("I_pc", "n_i", "C_i", "F_pc", "n_f", "C_f")
_MEANS = {
    "TechTC-100": (0.04, 3.24, 0.20, 0.07, 1.89, 0.14),
    "WebKB": (0.31, 8.75, 2.72, 0.11, 4.00, 0.51),
    "Reuters-21578": (0.35, 8.20, 2.93, 0.12, 4.80, 0.69),
    "20 Newsgroups": (0.48, 10.40, 5.04, 0.23, 10.05, 2.32),
    "BNC": (0.39, 7.93, 3.34, 0.24, 11.47, 2.97),
    "Enron": (0.46, 8.33, 3.82, 0.13, 7.67, 1.18),
    "TDT3": (0.48, 9.30, 4.55, 0.20, 6.50, 1.34),
    "RCV1": (0.53, 10.67, 5.81, 0.23, 7.69, 1.81),
    "Industry Sector": (0.59, 10.34, 6.20, 0.29, 5.97, 1.77),
}
_DEVIATIONS = {
    "TechTC-100": (0.06, 2.23, 0.33, 0.02, 1.43, 0.14),
    "WebKB": (0.13, 0.50, 1.04, 0.04, 2.16, 0.47),
    "Reuters-21578": (0.13, 1.03, 1.24, 0.07, 2.04, 0.56),
    "20 Newsgroups": (0.04, 0.68, 0.71, 0.08, 1.39, 0.95),
    "BNC": (0.16, 1.91, 1.73, 0.11, 3.83, 1.60),
    "Enron": (0.09, 0.87, 0.94, 0.06, 4.42, 0.70),
    "TDT3": (0.13, 1.06, 1.53, 0.04, 1.78, 0.53),
    "RCV1": (0.14, 1.84, 2.25, 0.09, 2.04, 0.79),
    "Industry Sector": (0.12, 1.43, 1.71, 0.09, 1.52, 0.61),
}

_TABLE_5 = ("f1_12_without", "f1_32_without", "f1_12_with")
_FEEDBACK = {
    "TechTC-100": (0.486, 0.594, 0.847),
    "WebKB": (0.262, 0.424, 0.520),
    "Reuters-21578": (0.516, 0.570, 0.651),
    "20 Newsgroups": (0.180, 0.259, 0.336),
    "BNC": (0.209, 0.332, 0.264),
    "Enron": (0.218, 0.444, 0.465),
    "TDT3": (0.202, 0.259, 0.336),
    "RCV1": (0.134, 0.260, 0.231),
    "Industry Sector": (0.071, 0.123, 0.199),
}


def published() -> pd.DataFrame:
    """One row for each corpus and figure of Tables 2, 3 and 5."""
    rows = [
        (MADANI, source, corpus, *OURS[corpus], measure, float(values[k]), deviation)
        for source, measures, table in (
            ("Table 2", _TABLE_2, _SIZES),
            ("Table 3", TABLE_3, _MEANS),
            ("Table 5", _TABLE_5, _FEEDBACK),
        )
        for corpus, values in table.items()
        for k, measure in enumerate(measures)
        for deviation in [_DEVIATIONS[corpus][k] if table is _MEANS else None]
    ]
    columns = ["paper", "source", "corpus", "our_corpus", "stand_in", "measure", "value", "sd"]
    return pd.DataFrame(rows, columns=columns)
