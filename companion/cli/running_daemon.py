"""A command's line to the daemon that is running on the same data folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.access.keys import load_keys
from companion.access.links import own_address
from companion.cli import options
from companion.cli.terminal import wording
from companion.store.data_folder import DataFolder


@dataclass(frozen=True)
class RunningDaemon:
    host: str
    port: int
    key: str  # the host's
    patience: float = 30  # seconds

    @classmethod
    def of(cls, folder: DataFolder, profile: Path | None) -> "RunningDaemon":
        bind, port = options.listening_at(folder, profile)
        return cls(own_address(bind), port, load_keys(folder.keys).host)

    def ask(self, path: str, **fields: object) -> Any:
        return self.send(path, json.dumps(fields).encode() if fields else None)

    def send(self, path: str, body: bytes | None) -> Any:
        import http.client

        headers = {"Authorization": f"Bearer {self.key}", "Accept-Language": wording().language}
        line = http.client.HTTPConnection(self.host, self.port, timeout=self.patience)
        try:
            line.request("GET" if body is None else "POST", path, body, headers)
            answer = line.getresponse()
            if answer.status != 200:
                raise ConnectionError(json.load(answer)["message"])
            return json.load(answer)
        except (http.client.HTTPException, ValueError, KeyError) as error:
            raise ConnectionError(str(error)) from error
        finally:
            line.close()
