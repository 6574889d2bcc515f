"""Writes `format_1.tar.xz`: a data folder, a bundle and frames, as commit 5cdb376 makes them.

Run it in a checkout of that commit:

    PYTHONPATH=. TEXTGAUGE_REFERENCE=off python PATH/make_format_1.py
"""

from registry.database import Registry
from writing import FEW, texts, writing

from registry.jobs import cancel_job, submit_job

with writing("format_1.tar.xz", ["curves", "problems"]):
    submit_job(Registry(), texts("waiting", 4), name="waiting", **FEW)
    submit_job(Registry(), texts("newer", 5), name="grouped", replace=True, **FEW)
    cancel_job(Registry(), submit_job(Registry(), texts("cancelled", 6), name="cancelled", **FEW))
