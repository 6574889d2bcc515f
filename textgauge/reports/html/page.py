"""What surrounds the sections: a whole page, or a part of a notebook's. Neither needs a network."""

from functools import cache
from html import escape
from importlib.metadata import version
from pathlib import Path


def page_html(title: str, content: str, *, menu: str = "", script: str = "") -> str:
    """`content` and `menu` are HTML. `script` is the name of a file that the page loads."""
    loading = script and f'<script defer src="{escape(script)}"></script>'
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(title)} · textgauge</title>
<link rel="icon" href="data:,">
{_style()}{loading}
</head>
<body class="textgauge">{menu}{_body(title, content)}</body>
</html>
"""


def notebook_html(title: str, content: str) -> str:
    """The further classes keep a notebook from reading "$a$" in a name as a formula."""
    classes = "textgauge tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}">{_style()}{_body(title, content)}</div>'


@cache
def made_with() -> str:
    return f"Measured with textgauge {version('textgauge')}."


def _body(title: str, content: str) -> str:
    return (
        f"\n<main>\n<h1>{escape(title)}</h1>\n{content}\n</main>\n"
        f'<footer class="small">{made_with()}</footer>\n<script>\n{_file("tables.js")}</script>\n'
    )


def _style() -> str:
    return f"<style>\n.textgauge {{\n{_file('page.css')}{_file('tables.css')}}}\n</style>"


@cache
def _file(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
