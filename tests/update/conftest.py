import shutil

import pytest

from tests.update.box import NEW, OLD, Box, checkout_at, public_half, update_of


@pytest.fixture(scope="session")
def old_update(key, tmp_path_factory):
    return update_of(OLD, tmp_path_factory.mktemp("old"), key)


@pytest.fixture(scope="session")
def new_update(key, tmp_path_factory):
    return update_of(NEW, tmp_path_factory.mktemp("new"), key, migrates=True)


@pytest.fixture(scope="session")
def installed(key, tmp_path_factory):
    """A box in mid-game, a copy to put it back from, and what it held."""
    box = Box(tmp_path_factory.mktemp("box"))
    box.prepare()
    shutil.copy(public_half(key), box.maker_key)
    status, errors = box.install(checkout_at(OLD, tmp_path_factory.mktemp("checkout")))
    assert status == 0, errors
    held = box.play()
    return box, shutil.copytree(box.root, f"{box.root}-copy", symlinks=True), held


@pytest.fixture
def held(installed):
    return installed[2]


@pytest.fixture
def fresh_box(installed):
    box, copy, _ = installed

    def put_back():
        # Under the same name, since a venv cannot be moved.
        shutil.rmtree(box.root)
        shutil.copytree(copy, box.root, symlinks=True)
        return box

    return put_back


@pytest.fixture
def box(fresh_box):
    return fresh_box()
