import pytest

from tests.support.box import ROUND_TABLE, PlayedBox


@pytest.fixture
def box(club):
    with PlayedBox(club) as box:
        yield box


@pytest.fixture
def table(club):
    """The round table: twelve seat buttons, a knob and a screen."""
    with PlayedBox(club, ROUND_TABLE) as box:
        yield box
