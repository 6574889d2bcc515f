"""The corpus tables of Madani, Raghavan & Jones (2009), as printed. They enter no ranking."""

from pathlib import Path

import pandas as pd

MADANI = "Madani, Raghavan & Jones (2009)"
BEDNAR = "Bednár"

TABLE_3 = ("I_pc", "n_i", "C_i", "F_pc", "n_f", "C_f")
_MEASURES = {
    "Table 2": ("documents", "features", "problems", "max_f1"),
    "Table 3": TABLE_3,
    "Table 5": ("f1_12_without", "f1_32_without", "f1_12_with"),
}


def published() -> pd.DataFrame:
    """One row for each corpus and figure of Tables 2, 3 and 5.

    `our_corpus` is the shipped corpus that matches the paper's, or only a `stand_in` for it.
    """
    printed = pd.read_csv(Path(__file__).with_suffix(".csv"), comment="#")
    figures = (
        printed.assign(
            paper=MADANI,
            source=source,
            measure=measure,
            value=printed[measure].astype(float),
            sd=printed.get(f"{measure}_sd", float("nan")),
        )
        for source, measures in _MEASURES.items()
        for measure in measures
    )
    columns = ["paper", "source", "corpus", "our_corpus", "stand_in", "measure", "value", "sd"]
    return (
        pd.concat(figures)
        .sort_index(kind="stable")
        .sort_values("source", kind="stable", ignore_index=True)[columns]
    )
