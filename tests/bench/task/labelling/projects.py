"""Made-up labelling projects, as files in which most rows have no label yet."""

from functools import cache

import numpy as np

from tests.bench.task.tasks import task_of
from tests.synthetic import topic_frame
from textgauge.maintenance.forecast.projects import label_by_margin

PILOT = 200


@cache
def population():
    return topic_frame(3000, 3, signal=0.13, length=25)


@cache
def labelled_rows(labels):
    """In the order of labelling: the first PILOT rows, and then chosen ones."""
    frame = population()
    [rows] = label_by_margin(task_of(frame["text"], frame["label"]), np.arange(PILOT), [labels])
    return rows


def project_frame(labels=500):
    """The population's rows in their own order, with a label where there is one by now."""
    frame = population().copy()
    return frame.assign(label=frame["label"].where(frame.index.isin(labelled_rows(labels))))
