"""One page, drawn without a browser."""

from streamlit.testing.v1 import AppTest


def _script(name):
    from importlib import import_module

    import_module(f"textgauge.dashboard.views.{name}").show()


def run_page(name, **address):
    app = AppTest.from_function(_script, args=(name,), default_timeout=60)
    app.query_params.update(address)
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app
