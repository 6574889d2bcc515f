"""A saved mail as its reader saw it: transfer encodings undone, and without attachments."""

import codecs
import email
import email.policy
import re

from textgauge.bench.corpora.cleaning import split_headers
from textgauge.bench.corpora.files.content import File

_PACKED = re.compile(
    rb"^content-(transfer-encoding:\s*(base64|quoted-printable|8bit)|type:\s*multipart/)",
    re.I | re.M,
)


def decoded(file: File) -> str:
    """The file's text, which is unchanged unless it is a mail with something to decode."""
    text = file.text(errors="replace")
    headers, body = split_headers(text)
    if not headers:
        return text
    readable = [(name, _header(value)) for name, value in headers]
    unpacked = _body(file) if _PACKED.search(file.data) else None
    if unpacked is None and readable == headers:
        return text
    lines = "".join(f"{name}: {value}\n" for name, value in readable)
    return lines + (body if unpacked is None else f"\n{unpacked}")


def _header(value: str) -> str:
    if "=?" not in value:
        return value
    # As a subject, any header is plain words: a malformed address cannot fail to parse.
    return " ".join(email.policy.default.header_factory("subject", " ".join(value.split())).split())


def _body(file: File) -> str | None:
    """None if there is no part in text, or the parts cannot be told apart."""
    data = file.data.removeprefix(codecs.BOM_UTF8).lstrip()
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        part = message.get_body(("plain", "html"))
    except (AttributeError, IndexError, ValueError, RecursionError):  # on malformed MIME headers
        return None
    if part is None:
        return None if message.defects else ""
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return None
    try:
        return File(file.path, payload, part.get_content_charset() or file.given_encoding).text()
    except (LookupError, ValueError):  # mailers often name the wrong character set
        return File(file.path, payload, file.given_encoding).text(errors="replace")
