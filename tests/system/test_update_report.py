import json

import pytest

from companion.system.update_report import REPORT, UpdateReport
from tests.support.pi import Pi
from tests.support.server import serving


@pytest.mark.parametrize(
    "outcome", ["updated", "update-damaged", "update-failed", "update-no-room"]
)
def test_the_table_is_told_for_a_minute_and_the_host_for_longer(tmp_path, outcome):
    pi = Pi.at(tmp_path / "pi")
    pi.write(REPORT, json.dumps(UpdateReport(outcome, "2.0.0", "1.0.0").to_json()))
    with serving(tmp_path / "data", machine=pi) as served:
        served.services.inspector.check_health()
        assert served.api.state()["alerts"] == [outcome]
        assert f"fact.alert-{outcome}" in served.phone().get("/").text

        served.clock.now += 61
        served.services.inspector.check_health()
        assert served.api.state()["alerts"] == []
        found = served.stranger.with_key(served.keys["host"]).get("/ui/host/status").json
        assert ["2.0.0" in one["text"] for one in found["findings"] if one["code"] == outcome] == [
            True
        ]
