import pytest

from tests.support.daemon import Daemon
from tests.support.on_a_pi import command_on_a_pi
from tests.support.server import serving
from tests.support.table import Club
from tests.update.box import new_key


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "games.sqlite")
    yield club
    club.writer.close()


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path / "data") as daemon:
        yield daemon


@pytest.fixture(scope="session")
def browser():
    from tests.support.browser import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def key(tmp_path_factory):
    """The maker's private key."""
    return new_key(tmp_path_factory.mktemp("maker"))


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path) as served:
        yield served


@pytest.fixture
def api(served):
    return served.api


@pytest.fixture
def host(served):
    return served.stranger.with_key(served.keys["host"])


@pytest.fixture
def pi_command(tmp_path):
    return command_on_a_pi(tmp_path)
