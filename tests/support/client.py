"""A program, or a phone without its page, talking to a real server."""

import http.client
import json
import uuid
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace

TABLE = "/api/v1/tables/1"
UI = "/ui/tables/1"


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def error(self):
        return self.status, self.json.get("error")


@dataclass
class Client:
    port: int
    headers: dict = field(default_factory=dict)

    def with_headers(self, **headers):
        renamed = {name.replace("_", "-"): value for name, value in headers.items()}
        merged = {name: value for name, value in (self.headers | renamed).items() if value}
        return replace(self, headers=merged)

    def with_key(self, key):
        return self.with_headers(Authorization=f"Bearer {key}")

    def joined(self, key):
        cookie = self.get(f"/join/{key}").headers["Set-Cookie"].partition(";")[0]
        return self.with_headers(Cookie=cookie, Origin=f"http://127.0.0.1:{self.port}")

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20))

    def send(self, method, path, body=None):
        with self.connect() as connection:
            connection.request(method, path, body, self.headers)
            response = connection.getresponse()
            endless = response.headers["Content-Type"] == "text/event-stream"
            return Answer(response.status, response.headers, b"" if endless else response.read())

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, **fields):
        return self.send("POST", path, json.dumps(fields))

    def state(self):
        return self.get(TABLE).json

    def counters(self):
        return [seat["counters"] for seat in self.state()["seats"]]

    def start(self, players=("Anna", "Bruno", "Carla", "Dino"), variant="basic", **fields):
        """In `basic` the last player in wins at once, which keeps a test's game short."""
        return self.post(f"{TABLE}/games", players=players, variant=variant, **fields)

    def move(self, move, **fields):
        fields = {"id": uuid.uuid4().hex, "seen": self.state()["version"]} | fields
        return self.post(f"{TABLE}/moves", move=move, **fields)

    def play(self, *moves):
        for move in moves:
            answer = self.move(move)
            assert answer.status == 200, answer.text
        return answer.json

    def game_won_by(self, winner, players=("Anna", "Bruno", "Carla", "Dino"), **fields):
        assert self.start(players, rules={"counters": 1}, **fields).status == 200
        losers = [str(seat) for seat, name in enumerate(players, 1) if name != winner]
        return self.play("dealer 1", "showdown", f"lose {' '.join(losers)}")

    @contextmanager
    def stream(self, path=f"{TABLE}/stream"):
        with self.connect() as connection:
            connection.request("GET", path, headers=self.headers)
            response = connection.getresponse()
            assert response.status == 200
            yield (json.loads(line[6:]) for line in response if line.startswith(b"data: "))
