import pytest

from textgauge.registry.queries import Results


@pytest.fixture(scope="package")
def results(scored):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(scored)
