import pytest

from tests.whole_tasks import whole  # noqa: F401
from textgauge.registry.queries import Results


@pytest.fixture(scope="package")
def results(scored):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(scored)
