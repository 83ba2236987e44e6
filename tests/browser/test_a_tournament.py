from tests.support.browser import LAPTOP
from tests.support.games import NAMES
from tests.support.hall import Hall
from tests.support.tournament import entrants, play_heat


def enter_a_winner(host):
    host.tap("Enter the result")
    winner = host.page.locator(".tile .chip").first
    name = winner.inner_text()
    winner.tap()
    host.tap("Save the result")
    return name


def test_a_club_night_from_the_roster_to_the_podium(daemon, new_phone):
    host = new_phone(daemon.link("host") + "?host", **LAPTOP)
    page = host.page
    page.get_by_text("Run a tournament from this box").tap()
    page.get_by_label("Its name").fill("Natale")
    page.get_by_label("Players at a table").fill("4")
    page.get_by_label("Entry fee").fill("5")
    page.get_by_label("Prizes").fill("100")
    host.tap("Create")
    roster = "\r\n".join(
        ["Iscritti", "", "Nome;Cognome", *(f"{name};D'Alò" for name in (*NAMES, "ANNA"))]
    )
    file = {"name": "iscritti.csv", "mimeType": "text/csv", "buffer": roster.encode("cp1252")}
    page.get_by_label("Open a file (text").set_input_files(file)
    host.sees("Perhaps one person: Anna D'Alò, ANNA D'Alò")
    host.tap("Take out the repeated names", "Enter 8 names")
    page.get_by_label("How many go through").fill("1")
    host.tap("Draw", "Send 2 heats to the tables")

    phone = new_phone()
    phone.tap("Keep score for everyone")
    phone.sees("Round 1, heat 1")
    name = daemon.api.state()["seats"][2]["name"]
    hall = new_phone(daemon.link("watch") + "?hall")
    hall.page.get_by_label("Find your table").fill(name.lower())
    hall.sees("Round 1, heat 1 · Seat 3 · Table 1 · take your seats")
    phone.tap(phone.seat(1))
    phone.sees("deals first")
    play_heat(daemon.stranger.with_key(daemon.keys["host"]))
    phone.sees("Waiting for the host to confirm")
    host.tap("Confirm 1 finished heat")
    phone.sees("Round 1, heat 2")
    host.sees("1 of 2 heats confirmed")

    enter_a_winner(host)
    host.sees("Waiting to be drawn: 2")
    host.tap("Draw")
    host.sees("0 of 1 heats confirmed")
    champion = enter_a_winner(host)
    hall.sees(f"{champion} is the champion!")
    hall.sees("€40.00", ".podium")


def test_linked_boxes_share_one_queue_unless_the_host_says_otherwise(tmp_path, new_phone):
    with Hall(tmp_path / "hall", boxes=1) as hall:
        hall.open().organiser.open(entrants(12), 4, rules={"counters": 1})
        hall.organiser.draw(1, venues=())
        host = new_phone(hall.hub.link("host") + "?host", **LAPTOP)
        host.page.get_by_text("Run a tournament from this box").tap()
        host.sees("A waiting heat takes the first free table")
        for wanted in (True, False):
            with host.page.expect_request("**/tournament/send") as sent:
                host.tap("Send 3 heats to the tables")
            assert sent.value.post_data_json["any_box"] is wanted
            host.sees("take your seats")
            hall.organiser.step("call-off")
            host.page.get_by_label("A waiting heat takes").uncheck()


def test_an_entrant_at_a_linked_box_finds_their_seat(tmp_path, new_phone):
    with Hall(tmp_path / "hall", boxes=1) as hall:
        hall.open().start_round()
        phone = new_phone(hall.boxes[0].link("watch") + "?hall")
        finder = phone.page.get_by_label("Find your table")
        finder.fill(hall.organiser.names()[0][1].lower())
        phone.sees("Round 1, heat 1 · Seat 2 · Table 1 · take your seats")
        finder.fill("Zeno")
        phone.sees("Nobody of that name has a heat to play here")
