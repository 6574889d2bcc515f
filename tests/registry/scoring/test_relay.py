import threading

import pytest

from textgauge.registry.scoring.pipeline.events import Downloading
from textgauge.registry.scoring.pipeline.relay import Relay


def test_events_come_in_order_and_then_the_result_or_the_error():
    relay, sent = Relay(), [Downloading("one"), Downloading("two")]

    def steps():
        count = yield from relay.run(lambda: len([*map(relay.report, sent)]))
        yield count
        yield from relay.run(lambda: 1 / 0)

    events = steps()
    assert [next(events) for _ in range(3)] == [*sent, 2]
    with pytest.raises(ZeroDivisionError):
        next(events)


def test_closing_ends_the_call_and_lets_it_tidy_up():
    relay, tidied = Relay(), threading.Event()

    def endless():
        try:
            while not tidied.wait(0.01):
                relay.report(Downloading("more"))
        finally:
            tidied.set()

    next(events := relay.run(endless))
    events.close()
    assert tidied.is_set()
