"""Asking the Hugging Face hub, for data sets and for models: no statistics, and plain errors."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textgauge.bench.errors import TextgaugeError

UNREACHABLE = "the hub cannot be reached"
BROKEN_TRANSFER = (
    "the hub answers, but the transfer failed. If a firewall blocks the hub's Xet storage, "
    "set HF_HUB_DISABLE_XET=1"
)
# The hub's client reports these through several libraries, whose errors share only their wording.
_DISK_FULL = re.compile("No space left|File too large|quota exceeded|not enough space")
_NOT_WRITABLE = re.compile("Permission denied|Read-only file system|Access is denied")
_SOCKS = re.compile("SOCKS|scheme for proxy")


@contextmanager
def asking(usual_cause: str, refusal: Callable[[str], TextgaugeError]) -> Iterator[None]:
    """Turns whatever goes wrong into the `refusal` for its cause."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # for Xet's downloader, which is not Python
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True
    if constants.HF_HUB_OFFLINE:
        raise refusal("HF_HUB_OFFLINE is set")
    try:
        yield
    except Exception as error:  # Xet and proxies raise anything from ImportError to ValueError
        raise refusal(_cause(error) or usual_cause) from error


def _cause(error: BaseException) -> str | None:
    """Why a request failed, if this error or one that led to it tells."""
    from huggingface_hub import constants, errors

    status = getattr(getattr(error, "response", None), "status_code", 0)
    if isinstance(error, errors.GatedRepoError):
        return "it is gated. Accept its terms on the hub, and log in with `hf auth login`"
    if isinstance(error, errors.RevisionNotFoundError):
        return "it has no such revision"
    if status == 429:
        return "the hub has had too many requests from you (429). Wait a few minutes"
    if status >= 500:
        return f"the hub is out of service ({status}). Wait a few minutes"
    if status in (401, 403, 404):
        return "the hub does not offer it. Check its name, and log in if it is private"
    if _DISK_FULL.search(str(error)):
        return f"the disk that holds {constants.HF_HUB_CACHE} is full. Free some space"
    if _NOT_WRITABLE.search(str(error)):
        return f"{constants.HF_HUB_CACHE} cannot be written to. Set HF_HUB_CACHE to another folder"
    if _SOCKS.search(str(error)):
        return f"the SOCKS proxy cannot be used ({str(error)[:200].rstrip('.')})"
    return _cause(error.__cause__) if error.__cause__ else None
