import pytest

from companion.store.data_folder import DataFolder
from tests.support.pi import HOTSPOT, Pi


@pytest.fixture
def pi(tmp_path):
    return Pi.at(tmp_path / "pi")


@pytest.fixture
def folder(tmp_path):
    """As the installer leaves it."""
    folder = DataFolder.at(tmp_path / "data")
    folder.note("hotspot", **HOTSPOT)
    return folder
