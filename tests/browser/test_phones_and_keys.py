"""The host decides which phones may do what, and open pages follow."""

from playwright.sync_api import expect


def test_the_host_lets_a_phone_in_and_removes_it(daemon, new_phone):
    phone = new_phone(f"http://127.0.0.1:{daemon.port}/")
    phone.page.get_by_text("Are you the host?").tap()
    phone.tap("Make this phone the host")
    phone.sees("Now go to the computer that Cuccù runs on")
    host = new_phone(daemon.link("host") + "?host")
    host.tap("Make host", "Make host")
    phone.sees("Download a backup")
    host.unfold("Phones")
    host.tap("Remove", "Remove")
    phone.sees("QR code to join again")
    phone.page.reload()
    phone.sees("Make this phone the host")


def test_renewing_the_keys_replaces_the_hosts_code_and_withdraws_anyone_elses(daemon, new_phone):
    hosts, players = (new_phone(daemon.link(role) + "?board") for role in ("host", "table"))
    old = daemon.keys["tables"]["1"]
    for board in (hosts, players):
        expect(board.page.locator("table-code")).to_contain_text(old)
    hosts.page.evaluate("fetch('/ui/host/keys/renew', {method: 'POST'}).then(() => {})")
    expect(players.page.locator("table-code svg")).to_have_count(0, timeout=20_000)
    expect(hosts.page.locator("table-code")).not_to_contain_text(old, timeout=20_000)
    expect(hosts.page.locator("table-code svg")).to_have_count(1)


def test_an_erased_name_leaves_the_club_page_and_the_new_game_form(daemon, new_phone):
    daemon.api.game_won_by("Zeno", ("Zeno", "Anna"))
    daemon.api.game_won_by("Anna", ("Anna", "Bruno"))
    club, form = new_phone(), new_phone()
    club.page.goto(club.page.url + "club")
    club.sees("2. Zeno")
    form.tap("New game", "Zeno")  # which seats this phone's owner
    form.sees_guests("Anna", "Bruno", "Zeno")
    host = daemon.stranger.with_key(daemon.keys["host"])
    (zeno,) = host.get("/ui/club/people?name=zeno").json["people"]
    assert host.post(f"/ui/club/people/{zeno['player']}/erase").status == 200
    for phone in (club, form):
        expect(phone.page.locator("body")).not_to_contain_text("Zeno", timeout=20_000)
    expect(form.page.locator(".guest")).to_have_count(3)
    club.sees("Anna")
