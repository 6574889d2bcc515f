"""What a person would read of a document: no markup, and of its headers only From and Subject.

Every pattern here runs in linear time. An HTML tree builder does not on unclosed tags, and it
would take a ticker symbol or an address in angle brackets for one.
"""

import html
import re
from html.entities import html5

KEPT_HEADERS = ("from", "subject")
_KNOWN_HEADERS = frozenset(
    {
        *KEPT_HEADERS,
        *("to", "cc", "bcc", "date", "received", "return-path", "reply-to", "message-id"),
        *("newsgroups", "path", "xref", "organization", "lines", "references", "x-folder"),
        *("server", "mime-version", "content-type", "content-length", "last-modified"),
    }
)
_FIELD = r"([A-Za-z][\w.-]{0,60}+):(?!//)(.*+(?:\n[ \t]++\S.*+)*+)(?:\n|\Z)"
_HEADER_FIELD = re.compile(_FIELD)
# A status line or the envelope line of a mailbox may stand before the fields.
_HEADER_BLOCK = re.compile(
    rf"\s*+(?P<opening>(?:HTTP/\d[\d.]* \d{{3}}|From \S++ ++\w{{3}} \w{{3}} [ \d]\d ).*+\n)?"
    rf"(?P<fields>(?:{_FIELD})+)"
)

# Only these show that a text is markup: "<BR>" and "<P>" alone are also ticker symbols.
_SIGN_OF_MARKUP = re.compile(
    r"<(?:br>|p>|(?i:/(?:a|b|i|u|p|em|strong|span|font|div|h[1-6]|li|[uod]l|t[dhr]|table|pre|code"
    r"|center|blockquote|title|head|body|html|script|style)>"
    r"|br ?/>|html[\s>]|body[\s>]|!doctype\s|\?xml\s|a\s++href|img\s++\w++\s*+=))"
)
# An unclosed comment is left to _TAG: old pages often end one with a bare ">".
_UNSEEN = re.compile(
    r"<(?:!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->|(script|style)[\s>].*?(?:</\1\s*>|\Z))", re.I | re.S
)
_TAG_INSIDE_WORD = re.compile(r"</?(?:b|i|u|em|strong|font|big|small|wbr)(?:\s[^<>]*+)?>", re.I)
_TAG = re.compile(r"<(?:/?[A-Za-z][\w:-]*+(?:[\s/=][^<>]*+)?|[!?][^<>]*+)>")
_ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});")


def clean_text(text: str) -> str:
    """The text without markup and without headers other than From and Subject."""
    headers, body = split_headers(text)
    if not headers:
        return _without_markup(text)
    kept = [f"{name}: {value}\n" for name, value in headers if name.lower() in KEPT_HEADERS]
    return "".join(kept) + _without_markup(body)


def split_headers(text: str) -> tuple[list[tuple[str, str]], str]:
    """Mail, news or HTTP headers as (name, value), and the rest. "Note: x" is not a header."""
    block = _HEADER_BLOCK.match(text)
    if not block:
        return [], text
    headers = [(name, value.strip()) for name, value in _HEADER_FIELD.findall(block["fields"])]
    known = _KNOWN_HEADERS.intersection(name.lower() for name, _ in headers)
    if len(known) + bool(block["opening"]) < 2:
        return [], text
    return headers, text[block.end() :]


def _without_markup(text: str) -> str:
    is_markup = "<" in text and _SIGN_OF_MARKUP.search(text)
    if is_markup:
        text = _without_tags(text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: _character(entity[0]), text)
        if not is_markup and _SIGN_OF_MARKUP.search(text):  # news feeds escape their markup
            text = _without_tags(text)
    return text


def _character(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)


def _without_tags(text: str) -> str:
    return _TAG.sub(" ", _TAG_INSIDE_WORD.sub("", _UNSEEN.sub(" ", text)))
