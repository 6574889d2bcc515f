import re

from hypothesis import given, settings
from hypothesis import strategies as st

from textgauge.dashboard.components.text import escape


@settings(derandomize=True, database=None)
@given(st.text("ab *_`[]()<>$:@#!|~-=.\\/&w\n"))
def test_no_punctuation_is_left_bare_and_nothing_is_lost(text):
    escaped = escape(text).replace(":red[]", "")
    assert re.fullmatch(r"(\\\W|\\_|[abw ])*", escaped)
    assert re.sub(r"\\(.)", r"\1", escaped) == " ".join(text.split())


def test_a_no_break_space_stays():
    assert escape(" a\N{NO-BREAK SPACE}b \n c") == "a\N{NO-BREAK SPACE}b c"
