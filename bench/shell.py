"""Commands as they are printed for users to copy.

A command that is stored, or written into a shell script, is quoted as on POSIX everywhere.
"""

import re
import shlex
import sys
from collections.abc import Iterable

WINDOWS = sys.platform == "win32"

_PLAIN = re.compile(r"[\w./:\\=+-]+")
_READ_IN_DOUBLE_QUOTES = re.compile('["“”„$`%!]')  # by PowerShell or by cmd.exe


def command_line(words: Iterable[str]) -> str:
    """The words, quoted for this platform's shell."""
    return " ".join(map(_quoted_for_windows if WINDOWS else shlex.quote, words))


def stored_command_line(command: str) -> str:
    """The same for stored commands, one on each line."""
    try:
        return "\n".join(command_line(shlex.split(line)) for line in command.split("\n"))
    except ValueError:  # a quote is not closed on its line
        return command


def _quoted_for_windows(word: str) -> str:
    """As both cmd.exe and PowerShell read it, or where no such way exists, for PowerShell."""
    if _PLAIN.fullmatch(word):
        return word
    if _READ_IN_DOUBLE_QUOTES.search(word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return '"' + re.sub(r"\\+\Z", r"\g<0>\g<0>", word) + '"'  # or the last would escape the quote
