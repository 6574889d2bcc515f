import pytest

from tests.filled import copy_filled, filled  # noqa: F401
from tests.whole_tasks import whole  # noqa: F401
from textgauge.registry.queries import Results


@pytest.fixture(scope="package")
def results(tmp_path_factory):
    """The filled registry, which no test may change."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXTGAUGE_REFERENCE", "off")
        return Results(copy_filled(tmp_path_factory.mktemp("filled")))
