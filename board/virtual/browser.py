"""Calls a guest's studio as its pages do, over `cable_to(443)`."""

import http.client
import json
import ssl
from typing import Any

from guest import PATIENCE, Emulator


class Browser:
    def __init__(self, guest: Emulator):
        self._port = guest.forwarded_port()
        self._cookie = ""
        # As a curator does, who goes on past the warning.
        self._trust = ssl.create_default_context()
        self._trust.check_hostname = False
        self._trust.verify_mode = ssl.CERT_NONE

    def open(self, method: str, path: str, body: Any = None) -> http.client.HTTPResponse:
        """A dict is sent as JSON."""
        connection = http.client.HTTPSConnection("127.0.0.1", self._port, timeout=PATIENCE,
                                                 context=self._trust)
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body,
                           {"Cookie": self._cookie, "Connection": "close"})
        reply = connection.getresponse()
        self._cookie = reply.headers.get("Set-Cookie", self._cookie).split(";")[0]
        return reply

    def request(self, method: str, path: str, body: Any = None) -> tuple[int, bytes]:
        with self.open(method, path, body) as reply:
            return reply.status, reply.read()

    def call(self, method: str, path: str, body: Any = None) -> Any:
        status, answer = self.request(method, path, body)
        if status >= 300:
            raise AssertionError(f"{method} {path} gave {status}: {answer!r}")
        return json.loads(answer) if answer else None

    def log_in(self, password: str) -> None:
        self.call("POST", "/api/login", {"password": password})
