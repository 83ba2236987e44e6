import re
import shutil
import subprocess

import pytest


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
@pytest.mark.parametrize("unit", ["cuccu.service", "cuccu-broker.service"])
def test_the_unit_is_hardened(systemd, unit):
    command = ["systemd-analyze", "security", "--offline=true", systemd / unit]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"Overall exposure level.*: (\d+\.\d)", report)[1]) <= 3.0


def test_the_unit_may_read_input_devices_and_the_installer_makes_each_of_its_groups(systemd):
    unit = (systemd / "cuccu.service").read_text()
    groups = re.search(r"(?m)^SupplementaryGroups=(.*)", unit)[1]
    assert "input" in groups.split()
    assert "DeviceAllow=char-input r" in unit.splitlines()
    assert f"for group in {groups};" in (systemd / "steps/release.sh").read_text()
