"""Each claim of the two papers beside the same figure from the shipped results."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pandas as pd

from textgauge.registry.queries.arrays import Stored, remembered
from textgauge.registry.queries.frames import TEXT, with_ends
from textgauge.registry.queries.per_class.replication.claims import Claim, claims
from textgauge.registry.queries.per_class.replication.evidence import (
    Measurement,
    NotMeasuredError,
    shipped,
)

COLUMNS = [
    *("paper", "source", "claim", "published", *with_ends("ours"), "ours_at_least"),
    *("ours_standard", "digits", "n", "protocol", "corpora", "rule", "holds", "carried_by", "note"),
]
_NUMBERS = ["published", *with_ends("ours"), "ours_standard"]


@remembered
def replication(everything: Stored) -> pd.DataFrame:
    with everything.registry.read():  # one connection, in place of some thirty
        evidence = shipped(everything.registry)
        frame = pd.DataFrame([_row(claim, evidence) for claim in claims()], columns=COLUMNS)
    return frame.astype({**dict.fromkeys(_NUMBERS, float), "n": "Int64", "carried_by": TEXT})


def _row(claim: Claim, evidence: dict[str, Stored]) -> dict[str, Any]:
    """The first of the claim's protocols that has the results decides, whatever they say."""
    row = {
        **{name: getattr(claim, name) for name in ("paper", "source", "published", "digits")},
        "claim": claim.text,
        "rule": claim.rule.text,
    }
    figures = dict(_figures(claim, evidence))
    if not figures:
        return row | {
            "ours_at_least": False,
            "protocol": claim.protocols[0],
            "corpora": "",
            "holds": "not measured",
            "note": "The corpora or methods that it needs are not among the results.",
        }
    protocol, figure = next(iter(figures.items()))
    return row | {
        **dict(zip(with_ends("ours"), figure[:3], strict=True)),
        "ours_at_least": figure.at_least,
        "ours_standard": figures["standard"].value if "standard" in figures else None,
        "n": figure.n,
        "protocol": protocol,
        "corpora": ", ".join(figure.corpora),
        "holds": claim.rule.judge(claim.published, figure),
        "carried_by": figure.carried_by,
        "note": f"{figure.note} {claim.note}".strip(),
    }


def _figures(claim: Claim, evidence: dict[str, Stored]) -> Iterator[tuple[str, Measurement]]:
    for protocol in (name for name in claim.protocols if name in evidence):
        with suppress(NotMeasuredError):
            yield protocol, claim.measure(evidence[protocol])
