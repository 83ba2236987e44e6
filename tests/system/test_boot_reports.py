import json

import pytest

from companion.common.json_converter import to_json
from companion.system.boot_reports import UPDATE_REPORT, UpdateReport, UpdateReports, update_alerts
from companion.words.wording import catalogue
from tests.support.pi import Pi
from tests.support.server import serving

OUTCOMES = [key.split(".")[1] for key in catalogue("en", "update")]


def reports(*outcomes):
    return [UpdateReport(outcome, "USB/cuccu-{2}.update", "1.0.0") for outcome in outcomes]


def test_the_table_is_told_for_a_minute_and_the_host_for_longer(tmp_path):
    pi, refusals = Pi.at(tmp_path / "pi"), [one for one in OUTCOMES if one.startswith("update-")]
    pi.write(UPDATE_REPORT, json.dumps(to_json(UpdateReports(reports(*refusals)))))
    with serving(tmp_path / "data", machine=pi) as served:
        served.app.box.health.check_health()
        alerts, page = served.api.state()["alerts"], served.phone().get("/").text
        assert alerts == ["update-passed-over"]
        assert all(f"fact.alert-{alert}" in page for alert in alerts)

        served.clock.now += 61
        served.app.box.health.check_health()
        assert served.api.state()["alerts"] == []
        host = served.stranger.with_key(served.keys["host"])
        found = host.get("/ui/host/status").json["findings"]
        assert [one["code"] for one in found if "USB/cuccu-{2}.update" in one["text"]] == refusals
        assert "cuccu-{2}" not in host.get("/ui/host/bug-report").text


@pytest.mark.parametrize(
    ("outcomes", "alerts"),
    [
        (["updated", "update-left"], ["updated"]),
        (["went-back", "update-damaged"], ["went-back"]),
        (["update-installed"], []),
    ],
)
def test_the_table_hears_only_what_is_news(outcomes, alerts):
    assert update_alerts([report.finding() for report in reports(*outcomes)]) == alerts
    assert all(f"fact.alert-{alert}" in catalogue("en", "game") for alert in alerts)
