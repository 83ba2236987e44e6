"""Phones and their roles, through the real server."""

import time

import pytest

from companion.words.wording import LANGUAGES, catalogue
from tests.support.client import TABLE, UI
from tests.support.server import serving


def holding(client, *answers):
    """A browser that has kept the cookies of these answers, the later one for a shared name."""
    jar = dict(one.headers["Set-Cookie"].partition(";")[0].split("=") for one in answers)
    cookies = "; ".join(f"{name}={value}" for name, value in jar.items())
    return client.with_headers(Cookie=cookies, Origin=f"http://127.0.0.1:{client.port}")


def ask(served):
    return holding(served.stranger).post("/ui/host/ask")


def listed(host):
    return host.get("/ui/host/phones").json["phones"]


def test_a_phone_keeps_its_role_at_each_of_two_boxes_with_one_address(tmp_path):
    with serving(tmp_path / "a") as first, serving(tmp_path / "b") as second:
        joins = [
            first.stranger.get(f"/join/{first.keys['host']}"),
            second.stranger.get(f"/join/{second.keys['table']}"),
        ]
        at_first, at_second = (holding(box.stranger, *joins) for box in (first, second))
        assert at_first.get("/ui/host/status").status == 200
        assert (at_second.start().status, at_second.get("/ui/host/status").status) == (200, 403)


def test_a_cookie_that_the_box_did_not_give_is_never_adopted(served):
    made_up = holding(served.stranger).with_headers(Cookie="cuccu-0123abcd=made-up")
    answers = made_up.get(f"/join/{served.keys['table']}"), made_up.post("/ui/host/ask")
    assert not any("made-up" in answer.headers["Set-Cookie"] for answer in answers)
    assert made_up.get(TABLE).status == 401


def test_the_buttons_of_a_virtual_box_make_nobody_the_host(tmp_path):
    with serving(tmp_path, clock=time.monotonic) as served:
        player = served.phone()
        player.post("/ui/host/ask")
        assert player.get("/ui/host/ask").json["code"] is None
        with player.stream("/ui/box/stream") as views:
            for button in ("sto", "passo"):
                player.post(f"/ui/box/buttons/{button}", down=True)
            warnings = (player.get("/ui/box/captions").json["warning"] for _ in views)
            warning = next(filter(None, warnings))
        assert warning in (catalogue(one)["refusal.real-buttons-only"] for one in LANGUAGES)
        assert player.get("/ui/host/status").status == 403


def test_a_host_lets_in_the_one_that_is_meant_of_two_phones_that_ask(served, host):
    meant, other = (holding(served.stranger, ask(served)) for _ in range(2))
    label = meant.get("/ui/host/ask").json["label"]
    (device,) = (phone["device"] for phone in listed(host) if phone["label"] == label)
    assert host.post("/ui/host/phones/make-host", device=device).status == 200
    assert [phone.get("/ui/host/status").status for phone in (meant, other)] == [200, 401]
    assert [(one["host"], one["asking"]) for one in listed(host)] == [(True, False), (False, True)]


def test_one_address_cannot_take_every_code(served):
    assert [ask(served).status for _ in range(4)] == [200, 200, 200, 422]
    served.clock.now += 180
    assert ask(served).status == 200


def test_the_host_sees_each_phones_roles_and_seat(served, host, api):
    game = api.start().json["game"]
    served.phone("watch")
    served.phone().post(f"{UI}/seat", seat=2, game=game)
    served.phone("host")
    assert [
        (one["host"], one["watches"], one["tables"], one["player"]) for one in listed(host)
    ] == [
        (True, True, [], None),
        (False, False, [1], "Bruno"),
        (False, True, [], None),
    ]


def test_a_removed_phone_loses_its_stream_and_its_scoring_even_after_a_restart(tmp_path):
    with serving(tmp_path) as served:
        host, staying, leaving = served.phone("host"), served.phone(), served.phone()
        leaving.start()
        host.post(f"{UI}/preferences", one_scorer=True)
        assert staying.move("dealer 1").status == 403
        with leaving.stream() as states:
            next(states)
            host.post("/ui/host/phones/remove", device=listed(host)[1]["device"])
            assert list(states) == []
        assert staying.post(f"{UI}/scorer", scorer=True).status == 200
    with serving(tmp_path) as served:
        after = [served.stranger.with_headers(**one.headers) for one in (leaving, staying)]
        assert [phone.get(TABLE).status for phone in after] == [401, 200]


@pytest.mark.parametrize("action", ["make-host", "remove"])
def test_a_phone_that_is_not_there_is_refused(host, action):
    assert host.post(f"/ui/host/phones/{action}", device="x").error == (422, "no-such-phone")


def test_after_renewing_the_host_is_told_to_print_each_sign_again(served):
    def findings():
        found = host.get("/ui/host/status").json["findings"]
        return {one["code"]: one["text"] for one in found if one["code"].startswith("sign")}

    host = served.phone("host")
    host.post("/ui/host/tables", count=2)
    host.get("/ui/host/sign.pdf")
    host.post("/ui/host/keys/renew")
    assert list(findings()) == ["sign-outdated"]
    assert findings()["sign-outdated"].endswith("table 1, 2.")
    host.get("/ui/host/sign.pdf?table=2")
    assert findings()["sign-outdated"].endswith("table 1.")
