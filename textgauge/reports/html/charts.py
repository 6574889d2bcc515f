"""A chart in a page: drawn beforehand, or by the reader's browser.

A drawn chart needs no script, so it shows in a mail's preview and in a notebook. A live one costs
almost nothing to write, names each point under the pointer, and leads to its corpus.
"""

import json
from pathlib import Path

from textgauge.reports.charts.drawing import page_specification, page_svg
from textgauge.reports.charts.style import Chart
from textgauge.reports.html.tables import Link

_WIDTHS = {"wide": 880, "narrow": 400}  # pixels; page.css shows the one that suits the place
_CREDIT = (
    "/* Vega, Vega-Lite and Vega-Embed. Copyright the University of Washington Interactive Data "
    "Lab, under the BSD 3-Clause licence: https://github.com/vega/vega/blob/main/LICENSE */"
)


def drawn_chart(chart: Chart) -> str:
    return "".join(
        f'<div class="{k}">{page_svg(chart, width)}</div>' for k, width in _WIDTHS.items()
    )


def live_chart(chart: Chart, link: Link) -> str:
    """Its page must load `live_script`."""
    spec = page_specification(chart)
    rows = [row for data in spec["datasets"].values() for row in data] if "params" in spec else []
    names = dict.fromkeys(row.get("corpus") for row in rows)
    pages = [[name, link(name)] for name in names if name]
    # No "<" is left, so no name can end the element that holds it.
    data = json.dumps({"spec": spec, "pages": pages}, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<div class="live" style="min-height: {spec["height"]}px">'
        f'<script type="application/json">{data}</script></div>'
    )


def live_script() -> str:
    import vl_convert

    own = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    vega = vl_convert.javascript_bundle()  # type: ignore[call-arg]  # its stub lacks the default
    return "\n".join([_CREDIT, vega, own])
