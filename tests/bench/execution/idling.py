"""A unit of work that a worker can import at once."""

import os
import time


def idle(seconds, unit):
    from textgauge.bench.memory import usable_memory

    began = time.time()
    time.sleep(seconds)
    return {"unit": unit, "pid": os.getpid(), "began": began, "memory": usable_memory()}
