import os
import subprocess
import sys

import pytest


@pytest.fixture
def check(systemd, tmp_path):
    def run(files):
        installed = {"companion/__init__.py": "import lgpio", "lgpio.py": "gpiochip_open = 0"}
        for name, text in (installed | files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        command = [sys.executable, "-S", systemd / "check_imports.py"]
        environment = {"PYTHONPATH": os.fspath(tmp_path)}
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    return run


def test_a_missing_driver_is_found_inside_a_function(check):
    done = check({"companion/ring.py": "def light():\n    import absent"})
    assert done.returncode == 1
    assert "absent cannot be imported" in done.stderr


def test_an_empty_lgpio_is_found(check):
    assert "empty shell" in check({"lgpio.py": ""}).stderr


def test_scripts_that_the_wheel_only_carries_are_left_alone(check):
    done = check({"companion/systemd/script.py": "import absent"})
    assert (done.returncode, done.stderr) == (0, "")
