"""Text as a cell of an xlsx workbook holds it."""

import re
from xml.sax.saxutils import escape

MAX_CHARACTERS = 32_767
# Excel spells what XML cannot hold as _xHHHH_, and so also a text's own "_x0041_".
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def as_xml_text(text: str) -> str:
    return _UNWRITABLE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", escape(text))
