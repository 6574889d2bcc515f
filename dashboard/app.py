"""The dashboard's entry script: the frame around every page."""

import streamlit as st

from bench.errors import TextgaugeError
from dashboard.navigation import SECTIONS, page
from dashboard.text import escape

st.set_page_config(page_icon=":material/speed:", layout="wide")
current = st.navigation(
    {section: [page(name) for name in names] for section, names in SECTIONS.items()}, expanded=True
)
st.set_page_config(page_title=f"{current.title} · textgauge")
try:
    current.run()
except TextgaugeError as error:
    st.error(escape(error), icon=":material/error:")
