"""Many at once: phones that all act, and clients that never read, never finish or vanish."""

import random
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from math import isqrt

from companion.game.notation.record import replay
from companion.server import listener
from companion.server.limits import PHONE
from companion.table import commands
from tests.support.client import TABLE
from tests.support.daemon import Daemon
from tests.support.games import LONG_NAMES
from tests.support.on_a_pi import lit_at_first_and_last
from tests.support.server import serving
from tests.support.tournament import eventually

WORDS = ["sto", "sto", "passo", "block XIII", "undo", "redeal", "showdown", "adjust 1 +1"]


def test_twenty_phones_and_the_buttons_with_retries_make_one_history(tmp_path, scale):
    with serving(tmp_path, clock=time.monotonic) as served, ThreadPoolExecutor(22) as pool:
        api, box = served.api, served.app.virtual_box()
        api.start(LONG_NAMES)
        api.play("dealer 20")

        def tap_away(seed):
            rng, phone, taken = random.Random(seed), served.phone(), {}
            for number in range(10 * isqrt(scale)):
                tap = {"move": rng.choice(WORDS), "id": f"{seed}-{number}"}
                tap |= {"seen": phone.state()["version"]} if rng.random() < 0.5 else {}
                statuses = [
                    phone.post(f"{TABLE}/moves", **tap).status for _ in range(rng.randint(1, 3))
                ]
                assert set(statuses) <= {200, 409, 422}
                if 200 in statuses:
                    assert set(statuses[statuses.index(200) :]) == {200}
                    taken[tap["id"]] = tap["move"]
            return taken

        def press_away():
            rng = random.Random(0)
            while not all(phone.done() for phone in phones):
                button = rng.choice(["sto", "passo", "undo", "XV"])
                box.set_button(button, down=True)
                box.set_button(button, down=False)
                time.sleep(0.02)

        phones = [pool.submit(tap_away, seed) for seed in range(20)]
        pool.submit(press_away).result()
        taken = {id: move for phone in phones for id, move in phone.result().items()}

    with serving(tmp_path) as served:
        log = served.app.writer.run(
            lambda db: db.execute("SELECT version, request_id, request, source FROM log").fetchall()
        )
        assert [row[0] for row in log] == list(range(1, len(log) + 1))
        assert {id: move for _, id, move, source in log if source.startswith("device")} == taken
        assert len(taken) > 20 and any(row[3].startswith("button") for row in log)
        assert (
            replay(served.api.get(f"{TABLE}/record").text).game == served.app.table(1).snapshot.game
        )


def connected(stack, daemon, sends):
    line = stack.enter_context(socket.socket())
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(20)
    line.connect(("127.0.0.1", daemon.port))
    line.sendall(sends.encode())
    return line


def head(daemon, request, *more):
    return "\r\n".join(
        [
            f"{request} HTTP/1.1",
            "Host: box",
            f"Authorization: Bearer {daemon.keys['host']}",
            *more,
            "",
            "",
        ]
    )


def test_the_table_plays_on_past_600_stalled_clients_and_stops_with_the_ring_dark(
    pi_command, tmp_path
):
    with Daemon(tmp_path / "data", command=pi_command) as daemon, ExitStack() as stack:
        daemon.api.start(LONG_NAMES)
        daemon.api.play("dealer 20")
        half_a_body = head(daemon, f"POST {TABLE}/moves", "Content-Length: 99") + '{"move"'
        for sends in [head(daemon, f"GET {TABLE}/stream")] * 300 + [
            half_a_body,
            half_a_body[:40],
        ] * 150:
            connected(stack, daemon, sends)
        vanishing = [
            connected(stack, daemon, head(daemon, f"GET {TABLE}/stream")) for _ in range(30)
        ]
        with daemon.api.stream() as states:
            for line in vanishing:
                last = daemon.api.play("sto", "undo")
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                line.close()
            assert last in states
        assert daemon.stop() == 0
    assert "Traceback" not in daemon.output
    assert lit_at_first_and_last(pi_command)[1] == 0


def test_a_reader_that_wakes_up_gets_the_latest_state_and_no_backlog(daemon):
    daemon.api.start(LONG_NAMES)
    daemon.api.play("dealer 20")
    with ExitStack() as stack:
        sleeper, heard = connected(stack, daemon, head(daemon, f"GET {TABLE}/stream")), b""
        latest = b'{"version":%d,' % daemon.api.play(*["sto", "undo"] * 50)["version"]
        while latest not in heard:
            heard += sleeper.recv(65536)
    assert heard.count(b"data: ") < 50


def test_a_noisy_phone_is_refused_while_the_others_play(served):
    noisy, quiet = served.phone(), served.phone()
    with noisy.connect() as line:
        statuses = []
        for _ in range(PHONE.burst + 1):
            line.request("GET", TABLE, headers=noisy.headers)
            statuses.append((answer := line.getresponse()).status)
            answer.read()
    assert (set(statuses[:-1]), statuses[-1], quiet.start().status) == ({200}, 429, 200)
    served.clock.now += 1
    assert noisy.get(TABLE).status == 200


def test_one_phone_cannot_take_every_stream(served):
    greedy = served.phone()
    with ExitStack() as stack:
        for _ in range(PHONE.streams):
            stack.enter_context(greedy.stream())
        assert greedy.get(f"{TABLE}/stream").error == (429, "too-many-streams")
        assert served.phone().get(f"{TABLE}/stream").status == 200


def test_large_bodies_are_refused_once_they_would_fill_the_memory_and_a_move_still_passes(daemon):
    daemon.api.start()
    with ExitStack() as stack:
        for _ in range(4):
            connected(
                stack, daemon, head(daemon, "POST /ui/host/files/roster", "Content-Length: 4194304")
            )
        eventually(lambda: daemon.api.move("x" * 9000).status == 429)
        assert daemon.api.move("dealer 1").status == 200
        too_large = head(daemon, "POST /ui/host/files/roster", "Content-Length: 4194305")
        assert connected(stack, daemon, too_large).recv(12) == b"HTTP/1.1 413"


def test_past_the_limit_on_connections_the_idlest_makes_room(served, api, monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 5)
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", api.port), 5))
            for _ in range(5)
        ]
        assert api.start().status == 200
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""


def test_a_game_past_its_limit_can_still_be_abandoned(api, monkeypatch):
    monkeypatch.setattr(commands, "MAX_STEPS", 2)
    api.start()
    api.play("dealer 4", "sto")
    assert api.move("sto").error == (422, "game-too-long")
    assert api.play("abandon")["phase"] == "over"
