"""`textgauge dashboard`."""

from typing import Annotated

import typer

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, help="Port to listen on. Default: the first free from 8501."),
]
Browser = Annotated[bool, typer.Option(help="Open the dashboard in the browser, if there is one.")]


def dashboard(
    port: Port = None,
    host: Annotated[
        str,
        typer.Option(
            help="Address to listen on. Beyond loopback (0.0.0.0 is every address) the "
            "dashboard is read-only and shows no document text."
        ),
    ] = "127.0.0.1",
    allow_changes: Annotated[
        bool,
        typer.Option(
            "--allow-changes", help="With --host: let every visitor add, rename and delete corpora."
        ),
    ] = False,
    show_text: Annotated[
        bool,
        typer.Option("--show-text", help="With --host: show every visitor the text of documents."),
    ] = False,
    browser: Browser = True,
) -> None:
    """Browse the results and add corpora in a web browser."""
    from textgauge.dashboard.server.launch import serve

    serve(port, host, open_browser=browser, allow_changes=allow_changes, show_text=show_text)
