"""The classes whose documents the SVM most often takes for a problem's positives."""

import pandas as pd

from textgauge.registry.queries.arrays import Stored, remembered, stored_problems


@remembered
def confusions(stored: Stored) -> pd.DataFrame:
    counts = stored.fetch("""
        SELECT problem_id AS id, key AS confused_with, sum(value)::INTEGER AS count
        FROM (
            SELECT problem_id, unnest(map_entries(confused_with), recursive := true)
            FROM runs WHERE {studies} AND method = 'svm-full'
        ) GROUP BY ALL ORDER BY count DESC, confused_with
    """).to_pandas()
    counts["share"] = counts["count"] / counts.groupby("id")["count"].transform("sum")
    return stored_problems(stored)[["corpus", "problem", "id"]].merge(counts).drop(columns="id")
