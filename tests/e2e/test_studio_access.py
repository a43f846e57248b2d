"""Nobody else gets into the studio: each guard, on loopback."""

import hashlib
import http.client
import re
import socket
import ssl
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from rig import ROOT
from studio import PASSWORD, PATIENCE, TOKEN, StudioRig

STRANGER = {"Cookie": None}
PUBLIC = {("POST", "/api/login"), ("GET", "/login/*"), ("GET", "/styles/*"), ("GET", "/mark.svg")}


def routes():
    """Every row of every table of routes."""
    found = {row for source in (ROOT / "src/studio").rglob("*.c") for row in re.findall(
        r'"(GET|POST|PUT|PATCH|DELETE)",\s*(?:\.path = )?"(/[^"]*)"', source.read_text())}
    assert PUBLIC < found
    return sorted(found - PUBLIC)


def exchange(studio, text):
    """Sends just these bytes, and returns the status."""
    with socket.create_connection(("127.0.0.1", studio.url.port), PATIENCE) as connection:
        connection.sendall(text if isinstance(text, bytes) else text.encode())
        return int(connection.makefile("rb").readline().split()[1])


class OnLoopback(StudioRig):
    def test_it_listens_on_loopback_alone_with_a_new_secret_each_time(self):
        first, second = self.studio(), self.studio(folder=self.scratch / "a new/folder")
        self.assertRegex(first.address, r"^http://127\.0\.0\.1:\d+/\?secret=[0-9a-f]{32}$")
        self.assertNotEqual(first.url.query, second.url.query)
        with open("/proc/net/tcp") as table:
            self.assertIn(f" 0100007F:{first.url.port:04X} 00000000:0000 0A ", table.read())

        # A browser keeps one cookie of each name for a host, whatever the port.
        jar = dict(studio.headers["Cookie"].split("=") for studio in (first, second))
        both = {"Cookie": "; ".join(map("=".join, jar.items()))}
        for studio, other in (first, second), (second, first):
            self.assertEqual(studio.request("GET", "/api/session", headers=both).status, 200)
            self.assertEqual(studio.request("GET", "/api/session", headers=other.headers).status,
                             401)

    def test_every_route_needs_the_secret_and_refuses_other_sites(self):
        studio = self.studio()
        for method, path in routes():
            with self.subTest(method=method, path=path):
                for status, headers in [(401, STRANGER), (403, {"Origin": "http://evil.example"}),
                                        (403, {"Host": f"evil.example:{studio.url.port}"})]:
                    self.assertEqual(studio.request(method, path, None, headers).status, status)

    def test_the_secret_is_traded_for_a_cookie_that_scripts_and_other_sites_cannot_use(self):
        studio = self.studio()
        secret = studio.url.query.removeprefix("secret=")
        cookie = studio.request("GET", "/", headers=STRANGER, secret=secret).headers["Set-Cookie"]
        self.assertIn("; HttpOnly; SameSite=Strict", cookie)
        for wrong in "", secret[:-1], secret + "0", "0" * 32:
            reply = studio.request("GET", "/", headers=STRANGER, secret=wrong)
            self.assertEqual((reply.status, reply.headers["Set-Cookie"]), (401, None))
            self.assertIn(b"the whole address", reply.body)
        script = {**STRANGER, "Authorization": f"Bearer {secret}"}
        self.assertEqual(studio.request("GET", "/api/session", headers=script).json,
                         {"kiosk": False})

    def test_host_and_origin(self):
        studio = self.studio()
        port = studio.url.port
        for status, headers in [
                (200, {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}),
                (200, {"Host": "LOCALHOST:8000"}), (200, {"Sec-Fetch-Site": "same-origin"}),
                *((403, {"Host": host}) for host in [
                    "", "127.0.0.1.evil.example", f"localhost:{port}@evil.example", "10.0.0.1"]),
                *((403, {"Origin": origin}) for origin in [
                    "null", "http://127.0.0.1", f"http://127.0.0.1:{port}0",
                    f"https://127.0.0.1:{port}"]),
                (403, {"Sec-Fetch-Site": "same-site"}),
                (403, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})]:
            with self.subTest(headers):
                self.assertEqual(studio.request("GET", "/api/session", None, headers).status,
                                 status)
        self.assertEqual(exchange(studio, f"GET /?{studio.url.query} HTTP/1.0\r\n\r\n"), 403)
        for destination, status in ("document", 200), ("iframe", 403):
            link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
            self.assertEqual(studio.request("GET", "/", None, link).status, status)

    def test_only_the_studios_own_pages_may_run_script(self):
        studio = self.studio()
        page, data = studio.request("GET", "/"), studio.request("GET", "/api/session")
        self.assertRegex(page.headers["Content-Security-Policy"], "^default-src 'self';")
        self.assertNotRegex(page.headers["Content-Security-Policy"], "unsafe|script-src|http")
        self.assertRegex(data.headers["Content-Security-Policy"], "^sandbox.* default-src 'none'")
        for reply in page, data:
            self.assertEqual(reply.headers["X-Content-Type-Options"], "nosniff")
            self.assertEqual(reply.headers["Cache-Control"], "no-store")
            self.assertIn("frame-ancestors 'none'", reply.headers["Content-Security-Policy"])

    def test_pages_come_from_the_program_and_no_path_leaves_them(self):
        studio = self.studio()
        script = studio.request("GET", "/login/login.js", headers=STRANGER)
        self.assertEqual(script.body, (ROOT / "src/studio/pages/login/login.js").read_bytes())
        again = studio.request("GET", "/login/login.js",
                               headers={"If-None-Match": script.headers["ETag"]})
        self.assertEqual((again.status, again.body), (304, b""))
        for path in "/login/../api.js", "/login/%2e%2e/api.js", "/styles/../../../etc/passwd":
            self.assertEqual(studio.request("GET", path, headers=STRANGER).status, 404)

    def test_what_is_garbled_or_too_large_is_refused(self):
        studio = self.studio()
        for path in "/api/session%00x", "/%ff", "/%", "/api/session?a=%00", "/api/session?a=%c3":
            self.assertIn("garbled", studio.get(path, 400)["error"])
        self.assertIn("too long", studio.get("/api/session", 414, a="x" * 9000)["error"])
        for body in [b"{", b"[]", b"{} x", b'{"a":"\\u0000"}', b'{"a":"\xff"}',
                     b'{"a":' + b"[" * 39999]:
            self.assertIn("JSON", studio.post("/api/logout", body, 400)["error"])
        self.assertIn("40000 items",
                      studio.post("/api/logout", b'{"a":' + b"[" * 40000, 413)["error"])
        large = b" " * (1 << 20) + b"{}"
        for body in large, iter([large]):
            self.assertRegex(studio.post("/api/logout", body, 413)["error"], r"1\.0.MiB")

        # The refusal does not wait for the body.
        head = "POST /api/logout HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n"
        self.assertEqual(exchange(studio, head + "\r\n"), 401)
        self.assertEqual(exchange(studio, f"{head}Cookie: {studio.headers['Cookie']}\r\n\r\n"), 413)

    def test_a_flood_from_a_stranger_is_refused_and_the_curator_is_not(self):
        studio = self.studio()
        for _ in range(5000):
            if (reply := studio.request("GET", "/api/session", headers=STRANGER)).status != 401:
                break
        self.assertEqual((reply.status, reply.headers["Retry-After"]), (429, "1"))
        studio.get("/api/session")

    def test_one_address_gets_only_so_many_connections(self):
        studio = self.studio()
        with self.assertRaises(ConnectionError):
            for _ in range(49):
                connection = studio.connect()
                self.addCleanup(connection.close)
                connection.request("GET", "/api/session", headers=studio.headers)
                connection.getresponse().read()

    def test_mistakes_on_the_command_line(self):
        taken = self.studio().url.port
        for status, words, arguments in [
                (2, "expected FOLDER", []), (2, "expected FOLDER", ["a", "b"]),
                (2, "--port 70000", ["a", "--port", 70000]), (2, "--port x", ["a", "--port=x"]),
                (1, "is a file", [self.put("notes.txt", "")]),
                (1, "another program has it", ["a", "--port", taken])]:
            self.assertIn(words, self.vitrine("studio", *arguments, status=status).stderr)
        self.assertFalse((self.scratch / "a").exists())


class OnKiosk(StudioRig):
    def try_password(self, service, password):
        return service.request("POST", "/api/login", {"password": password})

    def test_logging_in_and_out(self):
        service = self.service()
        page = service.request("GET", "/")
        self.assertEqual((page.status, b'type="password"' in page.body), (401, True))
        hashed = re.search("password=(.*)", (self.scratch / "credentials").read_text())[1]
        for wrong in "", TOKEN, hashed:
            self.assertEqual(self.try_password(service, wrong).status, 401)

        reply = self.try_password(service, unicodedata.normalize("NFD", PASSWORD) + " ")
        self.assertRegex(reply.headers["Set-Cookie"], "^__Host-.*HttpOnly; SameSite=Strict; Secure")
        service.take_cookie(reply)
        other = dict(service.headers)
        service.enter()
        self.assertEqual(service.get("/api/session"), {"kiosk": True, "name": service.url.hostname})
        service.post("/api/logout")
        service.get("/api/session", 401)
        self.assertEqual(service.request("GET", "/api/session", headers=other).status, 200)

    def test_guesses_are_slowed_even_when_they_come_at_once(self):
        service = self.service()
        service.enter()
        with ThreadPoolExecutor(12) as pool:
            replies = list(pool.map(lambda word: self.try_password(service, word), "abcdefghijkl"))
        self.assertEqual(sorted(reply.status for reply in replies), [401] * 5 + [429] * 7)
        right = self.try_password(service, PASSWORD)
        self.assertEqual((right.status, right.headers["Set-Cookie"]), (429, None))
        self.assertIn(f"in {right.headers['Retry-After']} second", right.json["error"])
        service.get("/api/session")

    def test_the_token_is_no_login_and_wrong_ones_do_not_keep_the_curator_out(self):
        service = self.service()

        def status(token):
            return service.request("GET", "/api/session",
                                   headers={"Authorization": f"Bearer {token}"}).status

        self.assertEqual([status(TOKEN) for _ in range(7)], [403] * 7)
        hashed = "sha256:" + hashlib.sha256(TOKEN.encode()).hexdigest()
        self.assertEqual([status(each) for each in (hashed, TOKEN[1:], "x", "y", "z", TOKEN)],
                         [401] * 5 + [429])
        service.enter()

    def test_with_no_token_set_none_is_taken(self):
        service = self.service(f"studio_password = {PASSWORD}")
        for token in TOKEN, "(null)":
            reply = service.request("GET", "/metrics", headers={"Authorization": f"Bearer {token}"})
            self.assertEqual(reply.status, 401)

    def test_it_answers_to_its_own_names_and_to_addresses(self):
        service = self.service(f"studio_password = {PASSWORD}\n"
                               "studio_host = https://Hall.Museum.example/")
        own = socket.gethostname().split(".")[0]
        self.assertEqual(service.url.hostname, "hall.museum.example")
        for status, hosts in [
                (401, ["hall.museum.example", own, f"{own}.local.", "169.254.7.9", "[fe80::1]:1"]),
                (403, ["evil.example", f"{own}.evil.example", "1.2.3.4.evil.example", "[x]"])]:
            for host in hosts:
                self.assertEqual(service.request("GET", "/", None, {"Host": host}).status, status)
        login = service.request("POST", "/api/login", {"password": PASSWORD},
                                {"Origin": service.origin.replace("https", "http")})
        self.assertEqual(login.status, 403)

    def test_plain_http_only_points_to_https(self):
        service = self.service()
        name = service.url.hostname
        for method, headers, expected in [
                ("GET", {"Host": name}, (307, service.address)),
                ("GET", {"Host": "evil.example"}, (403, None)),
                ("GET", {"Authorization": f"Bearer {TOKEN}"}, (403, None)),
                ("POST", {}, (403, None))]:
            connection = http.client.HTTPConnection("127.0.0.1", service.plain_port, PATIENCE)
            self.addCleanup(connection.close)
            connection.request(method, "/api/login", headers=headers)
            reply = connection.getresponse()
            self.assertEqual((reply.status, reply.headers["Location"]), expected)

    def test_the_certificate_is_private_kept_and_made_again_if_damaged(self):
        def start():
            service = self.service(RUNTIME_DIRECTORY=str(self.scratch))
            service.enter()
            served = ssl.get_server_certificate(("127.0.0.1", service.url.port))
            service.stop()
            digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(served)).digest().hex(" ").upper()
            self.assertEqual((self.scratch / "fingerprint").read_text(), digest)
            return service.certificate, digest

        path, first = start()
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
        self.assertEqual(start()[1], first)
        path.write_text(damaged := path.read_text()[:-90])
        self.assertNotEqual(start()[1], first)
        self.assertEqual(path.with_suffix(".pem.unusable").read_text(), damaged)
