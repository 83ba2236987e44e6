"""The installer and make-image each run once. A module gets a copy, and its tests share a VM."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.vm.card import Card, make_image
from tests.vm.disks import debian_image, kit_disk, lite_image
from tests.vm.machine import overlay
from tests.vm.pi import Pi


@dataclass
class Installation:
    image: Path
    kit: Path
    disk: Path
    output: str


@pytest.fixture(scope="session")
def image():
    return debian_image()


@pytest.fixture(scope="session")
def kit(image, key, tmp_path_factory):
    return kit_disk(image, key, tmp_path_factory.mktemp("kit"))


@pytest.fixture(scope="session")
def lite(image, tmp_path_factory):
    return lite_image(image, tmp_path_factory.mktemp("lite"))


@pytest.fixture(scope="session")
def card(image, kit, lite, key, tmp_path_factory):
    return Card(image, kit, make_image(lite, key, tmp_path_factory.mktemp("image") / "cuccu.img"))


@pytest.fixture(scope="session")
def installation(image, kit, lite, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("installation")
    disk = overlay(lite, scratch / "disk.qcow2")
    with Pi(image, kit, disk) as pi:
        # As the manual has it: a checkout in a home that the daemon's user cannot enter.
        pi.run("cp -r /kit/checkout /home/pi/cuccu; chown -R pi: /home/pi")
        outcome = pi.install("--country it")
        assert outcome.status == 0, outcome.output
        pi.run("nmcli --get-values NAME connection show --active | grep -x cuccu-hotspot")
        pi.shut_down()
    return Installation(image, kit, disk, outcome.output)


@pytest.fixture(scope="module")
def module_pi(installation, tmp_path_factory):
    disk = overlay(installation.disk, tmp_path_factory.mktemp("pi") / "disk.qcow2")
    with Pi(installation.image, installation.kit, disk) as pi:
        yield pi


@pytest.fixture
def pi(module_pi, request):
    if not module_pi.is_on:
        module_pi.switch_on()
    failures = request.session.testsfailed
    yield module_pi
    if request.session.testsfailed > failures and module_pi.is_on:
        units = "-u 'cuccu*' -u NetworkManager -u polkit -u systemd-logind"
        print(module_pi.attempt(f"journalctl --boot --no-pager --lines 60 {units}").output)
