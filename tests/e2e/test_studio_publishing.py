"""From a studio to a real `run` in a window: publishing, going back, the screen and the counts."""

import hashlib
import io
import json
import os
import pwd
import shutil
import socket
import subprocess
import sys
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from urllib.parse import quote

import numpy as np
from PIL import Image, ImageGrab

from desktop import Desktop
from rig import ROOT, encoded, photograph
from studio import PASSWORD, TOKEN, StudioRig, eventually, paths_in

PROMTOOL = ROOT / "build/promtool/usr/bin/promtool"
FLEET = ROOT / "docs/fleet"
BEARER = {"Authorization": f"Bearer {TOKEN}", "Origin": None}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def exhibit_zip(title):
    return zipped({"coast/exhibit.ini": f"[exhibit]\ntitle = {title}\n",
                   "coast/reef.png": encoded(photograph(120, 120, 1))})


class Publishing(Desktop, StudioRig):
    """The kiosk starts with "Old", which was pushed to it, and the draft is "New"."""

    def setUp(self):
        super().setUp()
        self.state = self.scratch / ".local/state/vitrine"
        self.socket = self.state / "kiosk.socket"
        self.entitle("Old")
        shutil.copytree(self.exhibit, self.state / "exhibit")
        self.entitle("New")

    def entitle(self, title):
        self.put("_next", f"[exhibit]\ntitle = {title}\n").rename(self.exhibit / "exhibit.ini")

    def start_kiosk(self, *arguments, **variables):
        self.launch("run", *arguments, "--events", stderr=subprocess.DEVNULL, **variables)
        eventually(lambda: arguments or "/installed/" in self.ask_folder())

    def ask(self, request, *descriptors):
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as end:
            end.connect(str(self.socket))
            socket.send_fds(end, [request], descriptors)
            return json.loads(end.recv(1 << 16))

    def ask_folder(self):
        try:
            return self.ask(b"status")["exhibit"]["folder"]
        except (FileNotFoundError, ConnectionRefusedError):
            return ""

    def title(self):
        return self.ask(b"status")["exhibit"]["title"]

    def count(self, *records):
        """Writes the usage file. A record is a period and a dict."""
        lines = [" ".join(["1", period, *(f"{quote(name, safe=':/')}={count}"
                                          for name, count in counts.items())])
                 for period, counts in records]
        (self.state / "usage").write_text("".join(
            f"{line} #{hashlib.md5(line.encode()).hexdigest()[:8]}\n" for line in lines))


class Curator(Publishing):
    def turn(self, studio):
        previous = studio.get("/api/kiosk")["status"]["previous"]
        studio.post("/api/publish/back", {"previous": previous["folder"]})
        return previous

    def test_a_draft_is_published_gone_back_from_and_forward_to_across_restarts(self):
        self.start_kiosk()
        self.put("reef.png", photograph(120, 120, 1))
        studio = self.studio()
        differences = studio.get("/api/publish/differences")
        self.assertEqual([differences[how]["paths"] for how in ("added", "changed", "removed")],
                         [["reef.png"], ["exhibit.ini"], []])
        self.assertEqual(self.title(), "Old")
        self.assertEqual(studio.post("/api/publish")["verdict"], "updated")
        self.assertEqual(self.title(), "New")
        self.assertFalse(studio.get("/api/publish/differences")["differs"])
        self.assertEqual(studio.post("/api/publish")["verdict"], "unchanged")
        self.assertEqual(studio.get("/api/kiosk/exhibits")["previous"]["title"], "Old")

        stale = self.turn(studio)
        self.assertFalse(stale["isForward"])
        studio.post("/api/publish/back", {"previous": stale["folder"]}, status=503)
        self.stop()
        self.start_kiosk()
        self.assertEqual(self.title(), "Old")
        self.assertTrue(studio.get("/api/publish/differences")["differs"])
        self.assertTrue(self.turn(studio)["isForward"])
        self.assertEqual(self.title(), "New")

        download = studio.request("GET", "/api/zip").body
        self.assertEqual(studio.put("/api/publish/zip", download)["title"], "New")
        self.assertFalse(studio.get("/api/publish/differences")["differs"])
        self.put("reef.png", encoded(photograph(120, 120, 1))[:2000])
        self.assertIn("reef.png", studio.post("/api/publish", status=422)["problems"][0])
        self.assertEqual(paths_in(self.exhibit / ".studio", "*.png"), [])
        self.stop()

    def test_a_visitor_plays_on_through_two_publications_and_later_edits_stay_out(self):
        self.start_kiosk()
        studio = self.studio()
        self.await_picture(lambda picture: len(np.unique(picture[::4, ::4, 0])) > 150)
        self.click(320, 200)
        self.await_event("open")
        eventually(lambda: self.xdotool("key Right Return") or self.ask(b"status")["inUse"])
        self.click(320, 200)
        self.await_event("up")
        with ThreadPoolExecutor() as pool:
            result = pool.submit(studio.post, "/api/publish")
            eventually(lambda: self.ask(b"status")["order"])
            self.entitle("Newer")
            self.assertEqual((result.result()["title"], result.result()["waiting"]), ("New", True))
        result = studio.post("/api/publish")
        self.assertEqual((result["title"], result["waiting"]), ("Newer", True))
        self.assertTrue((self.state / "installed/1/exhibit/harbour.png").exists())
        self.turn(studio)
        self.assertEqual((self.title(), self.ask(b"status")["waiting"]), ("Old", False))
        self.stop()
        self.assertEqual(len([event for event in self.events if event["event"] == "open"]), 1)

    def test_the_screen_is_upright_and_the_staff_screen_is_withheld(self):
        (self.scratch / "kiosk.ini").write_text("sound = null\npin = 2468\nrotation = 90\n")
        self.start_kiosk("exhibit")
        self.await_picture(lambda picture: len(np.unique(picture[::4, ::4, 0])) > 150)
        studio = self.studio()

        def matches():
            window = ImageGrab.grab(xdisplay=self.display).rotate(90, expand=True)
            copy = Image.open(io.BytesIO(studio.request("GET", "/api/kiosk/screen").body))
            self.assertEqual(copy.size, (400, 640))
            return np.abs(np.array(copy, int) - np.array(window, int)).mean() < 4

        eventually(matches)
        status = studio.get("/api/kiosk")["status"]
        self.assertTrue(status["playsDraft"] and status["frames"])
        self.assertIn("is set to play", studio.post("/api/publish", status=503)["error"])
        self.xdotool("mousemove 630 10 mousedown 1")
        eventually(lambda: self.ask(b"status")["showing"] == "staff-screen")
        eventually(lambda: studio.request("GET", "/api/kiosk/screen").status == 409)
        self.stop()

    def test_with_no_kiosk_it_says_so_and_sums_up_old_counts_as_stats_does(self):
        today, old = date.today(), date.today() - timedelta(days=40)
        self.count((str(old), {"visits": 5, "seconds": 500, "plays:=1+1": 4}),
                   (str(today), {"visits": 2, "plays:oak-wood": 3, "wins:oak-wood": 1}),
                   ("-", {"visits": 1, "votes:tides/best/answer2": 6}))
        studio = self.studio()
        self.assertIsNone(studio.get("/api/kiosk")["status"])
        self.assertIn("No kiosk", studio.post("/api/publish", status=503)["error"])
        visits = studio.get("/api/visits")
        self.assertEqual((visits["visits"], visits["polls"][0]["answers"][0]["count"]), (8, 6))
        self.assertEqual(studio.get("/api/visits", days=30)["activities"],
                         [{"name": "oak-wood", "title": "Oak wood", "count": 3, "wins": 1}])
        csv = studio.request("GET", "/api/visits.csv").body.decode()
        self.assertEqual(csv.replace("\r\n", "\n"), self.vitrine("stats", "--csv").stdout)
        self.assertIn("\"'=1+1\"", csv)


class Socket(Publishing):
    def test_nonsense_and_silence_leave_the_kiosk_answering(self):
        self.start_kiosk()
        folder = os.open(self.exhibit, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        before = len(os.listdir(f"/proc/{self.process.pid}/fd"))
        for request in b"publish ..", b"publish a/b", b"publish", b"\xff\0", b"x" * 60000:
            self.assertIn("error", self.ask(request, folder, folder))
        (self.state / "installed/1/exhibit/link").symlink_to(self.state)
        for request in (b"publish exhibit", b"list playing/../..", b"open playing/",
                        b"open playing/link/vitrine-report.txt",
                        b"open playing/../../../vitrine-report.txt"):
            self.assertIn("error", self.ask(request))
        self.assertEqual(self.ask(b"open playing/harbour.png"), {})
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as silent:
            silent.connect(str(self.socket))
            self.landing(320, 200)
        self.assertEqual(self.title(), "Old")
        eventually(lambda: len(os.listdir(f"/proc/{self.process.pid}/fd")) <= before + 1)
        self.assertEqual(self.socket.stat().st_mode & 0o777, 0o600)
        self.stop()
        self.assertFalse(self.socket.exists())

    @unittest.skipUnless(os.geteuid() == 0, "only root can be another user")
    def test_the_services_socket_answers_no_other_user(self):
        self.scratch.chmod(0o755)
        self.socket = self.scratch / "kiosk.socket"
        self.start_kiosk(RUNTIME_DIRECTORY=str(self.scratch))
        script = ("import socket, sys; end = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET);"
                  "end.connect(sys.argv[1]); print('connected'); end.send(b'status');"
                  "print(end.recv(999).decode())")
        done = subprocess.run([sys.executable, "-c", script, self.socket], capture_output=True,
                              text=True, cwd="/", user=pwd.getpwnam("nobody").pw_uid)
        self.assertEqual(done.stdout.strip(), "connected")

    @unittest.skipUnless(os.geteuid() == 0, "only root can be another user")
    def test_a_kiosk_that_is_another_user_gets_a_private_draft(self):
        nobody = pwd.getpwnam("nobody")
        subprocess.run(["chown", "-R", "nobody", self.scratch], check=True)
        self.start_kiosk(through=["setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}",
                                  "--clear-groups"])
        self.put("reef.png", photograph(120, 120, 1))
        draft = shutil.copytree(self.exhibit, self.scratch / "private/coast")
        subprocess.run(["chmod", "-R", "go=", draft.parent], check=True)
        studio = self.studio(folder=draft, umask=0o077)
        self.assertEqual(studio.post("/api/publish")["title"], "New")
        self.assertEqual(studio.put("/api/publish/zip", exhibit_zip("Coast"))["title"], "Coast")


class Fleet(Publishing):
    def send(self, service, body, headers=BEARER):
        return service.request("PUT", "/api/publish/zip", body, headers)

    def test_a_token_publishes_a_zip_once_and_leaves_the_draft_alone(self):
        service = self.service()
        self.assertEqual(self.send(service, exhibit_zip("Coast")).status, 503)
        self.start_kiosk()
        self.assertEqual(self.send(service, exhibit_zip("Coast"), {}).status, 401)
        for verdict in "updated", "unchanged":
            self.assertEqual(self.send(service, exhibit_zip("Coast")).json["verdict"], verdict)
        self.assertEqual(self.send(service, b"--form\r\n").status, 400)
        for body, words in ((exhibit_zip("Cut")[:-30], "not a whole zip"),
                            (zipped({"../reef.png": "x"}), "leads out"),
                            (zipped({"reef.png": "no picture"}), "reef.png")):
            reply = self.send(service, body)
            self.assertEqual(reply.status, 422)
            self.assertIn(words, reply.json["error"])
        self.assertEqual(self.title(), "Coast")
        self.assertEqual(service.request("POST", "/api/publish", {}, BEARER).status // 100, 4)
        self.assertEqual([path.name for path in service.folder.iterdir()], [".studio"])
        self.assertEqual(paths_in(service.folder, "*.zip"), [])

    def test_the_playbook_reports_a_change_only_the_first_time(self):
        self.start_kiosk()
        service = self.service(f"studio_password = {PASSWORD}\nstudio_token = {TOKEN}\n"
                               "studio_host = localhost\n")
        (self.scratch / "coast.zip").write_bytes(exhibit_zip("Coast"))
        (self.scratch / "certificates").mkdir()
        shutil.copy(service.certificate, self.scratch / "certificates/localhost.pem")
        (self.scratch / "inventory").write_text(
            f"[kiosks]\nlocalhost studio_port={service.url.port} studio_token={TOKEN}\n")
        for changed in 1, 0:
            done = subprocess.run(
                ["ansible-playbook", "-i", "inventory", FLEET / "publish.yml", "-e",
                 "exhibit=coast.zip"], cwd=self.scratch, stdin=subprocess.DEVNULL, text=True,
                env={**self.environment(), "LC_ALL": "C.UTF-8"}, capture_output=True)
            self.assertRegex(done.stdout + done.stderr, f"changed={changed} +unreach.* failed=0")
        self.assertEqual(self.title(), "Coast")

    def promtool(self, *arguments, text=""):
        done = subprocess.run([PROMTOOL, "check", *arguments], input=text, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def scrape(self, service):
        text = service.request("GET", "/metrics", None, BEARER).body.decode()
        self.promtool("metrics", text=text)
        return text.splitlines()

    def test_promtool_accepts_the_metrics_and_the_examples(self):
        service = self.service(VITRINE_KIOSK_SOCKET=str(self.socket))
        self.assertEqual(service.request("GET", "/metrics").status, 401)
        self.assertLessEqual({"vitrine_up 0", "vitrine_healthy 0"}, set(self.scrape(service)))
        (self.state / "exhibit/exhibit.ini").write_text(
            '[exhibit]\ntitle = A "b" \\ c}\n[2 Tides]\ntype = quiz\ntitle = Ebb\n'
            '[2 tides/best]\ntext = Which?\nanswer1 = Sand\nanswer2 = harbour.png\n')
        self.count(("-", {"visits": 3, 'plays:é"\n': 2, "votes:tides/best/answer2": 6,
                          "languages:cy": 1, "answers:odd": 1}))
        self.start_kiosk()
        self.assertLessEqual(
            {"vitrine_up 1", "vitrine_healthy 1", "vitrine_visits_total 3",
             'vitrine_exhibit_info{title="A \\"b\\" \\\\ c}"} 1',
             'vitrine_plays_total{activity="é\\"\\n"} 2',
             'vitrine_votes_total{activity="tides",question="best",answer="answer2"} 6'},
            set(self.scrape(service)))
        service.enter()
        poll = service.get("/api/visits")["polls"][0]
        self.assertEqual((poll["activity"], [answer["text"] for answer in poll["answers"]]),
                         ("Ebb", ["Sand", "Harbour (a picture)"]))
        self.promtool("config", "--syntax-only", FLEET / "prometheus.yml")
        self.promtool("rules", FLEET / "alerts.yml")
