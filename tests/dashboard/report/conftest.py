from tests.whole_tasks import whole  # noqa: F401
