"""What is said of a pending replacement. `name` comes quoted or escaped for its medium."""

from textgauge.bench.wording import counted
from textgauge.registry.store.replacements import Replacement


def describe_replacement(pending: Replacement, name: str) -> str:
    if pending.is_under_way:
        sequel = "The old results are shown until it is complete."
    elif pending.is_upload:
        sequel = "To finish it, press Retry on the dashboard's tab “New corpus”."
    else:
        sequel = "To finish it, score the same documents again as a replacement."
    return f"{_state(pending, name)}. {sequel}"


def effect_of_deleting(pending: Replacement, name: str) -> str:
    if pending.is_under_way:
        return f"{_state(pending, name)}. It goes on, and takes the name."
    return f"{_state(pending, name)}. It is deleted too."


def effect_of_renaming(pending: Replacement, name: str) -> str:
    if pending.is_under_way:
        return f"{_state(pending, name)}. It goes on, and takes the old name."
    upload = " Its upload can still be retried, as a corpus of its own." * pending.is_upload
    return f"{_state(pending, name)}. Its unfinished results are discarded.{upload}"


def _state(pending: Replacement, name: str) -> str:
    size = f", with {counted(pending.documents, 'document')}," if pending.documents else ""
    state = f"is {pending.state}" if pending.is_under_way else "stopped before it was complete"
    return f"A replacement for {name}{size} {state}"
