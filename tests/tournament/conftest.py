import pytest

from tests.support.server import serving
from tests.support.tournament import Organiser


@pytest.fixture
def organiser(host):
    return Organiser(host)


@pytest.fixture
def bar(tmp_path):
    """The host of another box, with no link."""
    with serving(tmp_path / "bar") as served:
        yield Organiser(served.stranger.with_key(served.keys["host"]))
