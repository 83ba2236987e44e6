"""The real apt-get, on folders of the test's own, while another program holds each of its locks."""

import fcntl
import os
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="needs apt")

LOCKS = [
    "var/lib/apt/lists/lock",
    "var/lib/dpkg/lock-frontend",
    "var/lib/dpkg/lock",
    "var/cache/apt/archives/lock",
]
INSTALLED = "Package: cards\nStatus: install ok installed\nVersion: 1\nArchitecture: all\n"


@pytest.fixture
def install(systemd, tmp_path):
    for folder in ("var/lib/apt/lists", "var/lib/dpkg", "var/cache/apt/archives", "etc/apt"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "var/lib/dpkg/status").write_text(INSTALLED)
    (tmp_path / "apt.conf").write_text(
        f'Dir "{tmp_path}/"; Dir::State::status "{tmp_path}/var/lib/dpkg/status";\n'
    )

    def start(package, patience=60):
        script = f'source "$1"; sudo() {{ "$@"; }}; apt_patience={patience}; apt_install {package}'
        command = ["bash", "-euo", "pipefail", "-c", script, "-", systemd / "steps/apt.sh"]
        settings = {"PATH": os.environ["PATH"], "APT_CONFIG": tmp_path / "apt.conf"}
        return subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True)

    return start


@pytest.mark.parametrize("lock", LOCKS)
def test_it_waits_for_a_lock(install, tmp_path, lock):
    with (tmp_path / lock).open("w") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        apt = install("cards")
        assert any(line.startswith("Waiting") for line in apt.stderr)
    assert "E: " not in apt.communicate()[1]
    assert apt.returncode == 0


def test_it_gives_up_in_the_end_and_says_why(install, tmp_path):
    with (tmp_path / "var/lib/dpkg/lock-frontend").open("w") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        apt = install("cards", patience=0)
        assert "Could not get lock" in apt.communicate()[1]
    assert apt.returncode == 100


def test_another_failure_is_not_waited_for(install):
    apt = install("absent")
    errors = apt.communicate()[1]
    assert (apt.returncode, "absent" in errors, "Waiting" in errors) == (100, True, False)
