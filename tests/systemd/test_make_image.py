"""What scripts/make-image refuses. Making an image is in tests/vm."""

import subprocess

import pytest


@pytest.fixture
def make_image(systemd, tmp_path):
    (tmp_path / "lite.img").write_text("the original")

    def run(*arguments):
        command = [systemd.parent / "scripts/make-image", *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)

    return run


def test_it_answers_help(make_image):
    done = make_image("--help")
    assert (done.returncode, done.stdout[:30]) == (0, "Usage: sudo scripts/make-image")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["lite.img"], "Name the Lite image and"),
        (["missing.img", "new.img"], "missing.img is not a file"),
        (["lite.img", "lite.img"], "exists already"),
        (["lite.img", "nowhere/new.img"], "no folder nowhere"),
    ],
)
def test_bad_arguments_are_named_and_nothing_is_written(make_image, tmp_path, arguments, reason):
    done = make_image(*arguments)
    assert (done.returncode, reason in done.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["the original"]
