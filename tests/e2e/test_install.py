"""`make install` and the package, away from the checkout."""

import json
import re
import subprocess

from rig import BUNDLED, ROOT, Rig, named


class Install(Rig):
    def command(self, *words, folder=None):
        done = subprocess.run(list(map(str, words)), cwd=folder or self.scratch, text=True,
                              env=self.environment(), capture_output=True, timeout=600)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def assert_plays(self, prefix):
        program, exhibit = prefix / "bin/vitrine", prefix / "share/vitrine/exhibit"
        self.assertEqual(self.command("diff", "-r", BUNDLED, exhibit), "")
        (self.scratch / "script").write_text("open harbour\nwait 1000\n")
        lines = self.command(program, "replay", exhibit, "script", "--size", "480x320")
        self.assertEqual(len(named(map(json.loads, lines.splitlines()), "board")), 1)
        self.assertIn("address to open", self.command(program, "studio", "--help"))

    def test_make_install_honours_prefix_and_destdir(self):
        stage = self.scratch / "a stage"
        self.command("make", "install", "PREFIX=/opt/kiosk", f"DESTDIR={stage}", folder=ROOT)
        self.assert_plays(stage / "opt/kiosk")
        unit = (stage / "opt/kiosk/lib/systemd/system/vitrine.service").read_text()
        self.assertIn("\nExecStart=/opt/kiosk/bin/vitrine run\n", unit)
        for unit in (stage / "opt/kiosk/lib/systemd/system").glob("vitrine-studio*.service"):
            program = re.search(r"\nExecStart=/(\S+)", unit.read_text())[1]
            self.assertTrue((stage / program).stat().st_mode & 0o100)

    def test_the_package_plays_and_enables_nothing(self):
        package = self.command("make", "package", folder=ROOT).split()[-1]
        self.command("dpkg-deb", "--raw-extract", ROOT / package, "root")
        root = self.scratch / "root"
        self.assert_plays(root / "usr")
        self.assertTrue((root / "usr/share/man/man1/vitrine.1.gz").is_file())
        self.assertEqual(list(root.rglob("*.wants")), [])
        self.assertNotRegex(self.command("dpkg-deb", "--field", ROOT / package, "Depends",
                                         "Recommends"), "sdl|x11|wayland")

    def test_each_release_has_a_package_that_upgrades_those_before_it(self):
        plan = self.command("make", "--dry-run", "deb", "ARCH=arm64", folder=ROOT)
        older, newer = sorted(re.findall(r"build/vitrine_(\S+)_arm64\.deb", plan))
        self.assertEqual((older[-6:], newer[-6:]), ("+deb12", "+deb13"))
        self.command("dpkg", "--compare-versions", "0.1.0", "lt", older)
        self.command("dpkg", "--compare-versions", older, "lt", newer)

    def test_make_test_makes_each_file_once_and_none_for_another_machine(self):
        plan = self.command("make", "--dry-run", "--always-make", "test", folder=ROOT)
        made = re.findall(r" -o (build/\S+)", plan)
        self.assertIn("build/check/vitrine", made)
        self.assertEqual(len(made), len(set(made)))
        self.assertNotRegex(plan, "sysroot|qemu")

    def test_the_manual_page_has_every_command(self):
        page = (ROOT / "docs/vitrine.1").read_text()
        for line in self.vitrine("--help").stdout.splitlines():
            if line.startswith("  vitrine ") and "--version" not in line:
                self.assertRegex(page, rf"\n\.TP\n\.B[IR]? {line.split()[1]}\b")
