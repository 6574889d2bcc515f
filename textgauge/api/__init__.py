"""The Python API. Each function imports what it needs, so that `import textgauge` is instant."""

from textgauge.api.frames import results
from textgauge.api.keywords import StrPath, ViewChoices, refuse_unknown

__all__ = ["StrPath", "ViewChoices", "refuse_unknown", "results"]
