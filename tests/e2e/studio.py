"""Runs the real studio on loopback, and calls it as its pages do."""

import http.client
import json
import os
import signal
import ssl
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from rig import VITRINE, Rig

PATIENCE = 120
PASSWORD, TOKEN = "correct horse café", "0123456789abcdef0123456789abcdef"


def eventually(check):
    deadline = time.monotonic() + PATIENCE / 2
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def paths_in(folder, pattern="*"):
    """The studio clears some scratch folders after answering, and Path.rglob would trip."""
    paths = (Path(parent, name) for parent, folders, files in os.walk(folder)
             for name in folders + files)
    return [path for path in paths if path.match(pattern)]


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body) if self.body else None


class Studio:
    """One running studio. `headers` go with every request, and hold its cookie."""

    def __init__(self, arguments, **options):
        self.log = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen([VITRINE, "studio", *map(str, arguments)], text=True,
                                        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                        stderr=self.log, **options)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.errors()
        self.url = urlsplit(self.address)
        self.origin = f"{self.url.scheme}://127.0.0.1:{self.url.port}"
        self.headers = {}

    def errors(self):
        self.log.seek(0)
        return self.log.read()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=PATIENCE)

    def take_cookie(self, reply):
        self.headers["Cookie"] = reply.headers["Set-Cookie"].split(";")[0]

    def enter(self):
        self.take_cookie(self.request("GET", f"/?{self.url.query}"))

    def open(self, method, path, body=None, headers=None, **query):
        """For a stream: the response, unread. A dict is sent as JSON, and a header of None is
        left out."""
        sent = {**self.headers, **({} if method in ("GET", "HEAD") else {"Origin": self.origin})}
        if isinstance(body, dict):
            body, sent["Content-Type"] = json.dumps(body).encode(), "application/json"
        sent = {"Connection": "close", **sent, **(headers or {})}
        connection = self.connect()
        connection.request(method, f"{path}?{urlencode(query)}" if query else path, body,
                           {name: value for name, value in sent.items() if value is not None})
        return connection.getresponse()

    def request(self, method, path, body=None, headers=None, **query):
        with self.open(method, path, body, headers, **query) as response:
            return Reply(response.status, response.headers, response.read())

    def call(self, method, path, body=None, status=None, **query):
        """The reply's JSON. Its status must be `status`, or by default a success."""
        reply = self.request(method, path, body, **query)
        assert reply.status == status if status else reply.status // 100 == 2, \
            f"{method} {path}: {reply.status} {reply.body[:2000]!r}"
        return reply.json

    def get(self, path, status=None, **query):
        return self.call("GET", path, None, status, **query)

    def post(self, path, body=None, status=None, **query):
        return self.call("POST", path, body, status, **query)

    def put(self, path, body=None, status=None, **query):
        return self.call("PUT", path, body, status, **query)

    def stop(self, how=signal.SIGTERM):
        """Unless it is killed, it must end cleanly, which under the sanitizers means no leak."""
        if self.log.closed:
            return
        self.process.send_signal(how)
        try:
            status = self.process.wait(PATIENCE)
            assert how == signal.SIGKILL or status == 0, f"status {status}: {self.errors()}"
        finally:
            self.process.kill()
            self.process.stdout.close()
            self.log.close()


class Service(Studio):
    """As on a kiosk, with TLS and a login, but on loopback. The draft is `self.folder`."""

    def __init__(self, state, credentials, **options):
        super().__init__([state, "--service", credentials], **options)
        self.folder = state / "exhibit"
        self.plain_port = int(self.process.stdout.readline().split()[1])
        self.certificate = state / f"{self.url.hostname}.pem"

    def connect(self):
        trust = ssl.create_default_context(cafile=self.certificate)
        connection = super().connect()
        connection.connect()
        connection.sock = trust.wrap_socket(connection.sock, server_hostname=self.url.hostname)
        return connection

    def enter(self, password=PASSWORD):
        self.take_cookie(self.request("POST", "/api/login", {"password": password}))


class StudioRig(Rig):
    def environment(self):
        return {**super().environment(), "G_DEBUG": "fatal-criticals"}

    def service(self, settings=f"studio_password = {PASSWORD}\nstudio_token = {TOKEN}\n",
                **variables):
        """Starts a kiosk's studio with these lines in kiosk.ini. Nobody is logged in."""
        ini, credentials = self.scratch / "studio-kiosk.ini", self.scratch / "credentials"
        ini.write_text(settings)
        credentials.write_text(self.vitrine("studio-setup", "--settings", ini).stdout)
        service = Service(self.scratch / "studio-state", credentials, cwd=self.scratch,
                          env={**self.environment(), **variables})
        self.addCleanup(service.stop)
        return service

    def studio(self, *options, folder=None, **process_options):
        """Starts a studio on `self.exhibit`, and enters it with its secret."""
        studio = Studio([folder or self.exhibit, "--port", 0, *options], cwd=self.scratch,
                        env=self.environment(), **process_options)
        self.addCleanup(studio.stop)
        studio.enter()
        return studio
