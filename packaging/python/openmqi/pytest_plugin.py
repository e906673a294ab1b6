"""The `queue_manager` fixture. pytest finds it by the wheel's entry point; `-p no:openmqi` turns it off."""

from collections.abc import Iterator

import pytest

from openmqi.queue_manager import QueueManager
from openmqi.tree import load

# The libraries are loaded at import, because a conftest.py may be the first to import a client.
load()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "openmqi(name='QM1', mqsc=''): names and sets up the test's queue_manager")


def _settings(name: str = "QM1", mqsc: str = "") -> tuple[str, str]:
    return name, mqsc


@pytest.fixture
def queue_manager(request: pytest.FixtureRequest) -> Iterator[QueueManager]:
    """A new queue manager for this test alone. Its log is shown if the test fails."""
    marker = request.node.get_closest_marker("openmqi")
    name, mqsc = _settings(*marker.args, **marker.kwargs) if marker else _settings()
    with QueueManager(name) as manager:
        if mqsc:
            manager.mqsc(mqsc)
        yield manager
        request.node.add_report_section("teardown", "openmqi log", manager.log)
