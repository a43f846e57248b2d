"""What kiosk.ini can switch on. The guest's network leads nowhere but to a port on the loopback."""

import base64
import subprocess

from browser import Browser
from card import Card, tool
from guest import cable_to
from kiosk import SOCKETS, CardTest

NAME, PASSWORD = 'Café "$(x)" #1', "a\\b 'c' `d` ${e}"


class Ssh(CardTest):
    def ssh(self, key, command):
        port = str(self.kiosk.forwarded_port())
        return subprocess.run(
            ["ssh", "-F", "none", "-i", self.desk / key, "-p", port, "-o", "BatchMode=yes",
             "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o",
             "StrictHostKeyChecking=no",
             "-o", "UserKnownHostsFile=/dev/null", "root@127.0.0.1", command],
            capture_output=True, text=True)

    def identity(self):
        self.start(options=cable_to(22)).wait_for("grep -q 10.0.2.15 /proc/net/fib_trie", 60)
        login = self.ssh("ours", "cat /etc/machine-id /var/lib/vitrine/key /state/ssh/host-key.pub")
        self.assertEqual(len(login.stdout.splitlines()), 3, login.stderr)
        return login.stdout.splitlines()

    def test_only_the_named_key_logs_in_and_each_card_keeps_secrets_of_its_own(self):
        for key in "ours", "other":
            tool("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "tech", "-f", self.desk / key)
        line = "ssh_key = " + (self.desk / "ours.pub").read_text().strip()
        self.card.set_up(line)
        first = self.identity()
        self.assertIn("Permission denied (publickey)", self.ssh("other", "true").stderr)
        self.assertIn(first[1].encode(), self.card.read("vitrine-key.txt"))
        self.assertEqual(self.kiosk.run("systemctl --failed --no-legend"), "")
        self.assertEqual(self.identity(), first)

        self.switch_off()
        self.card.close()
        self.card = Card()
        self.card.set_up(line)
        self.assertEqual(set(self.identity()) & set(first), set())


class Studio(CardTest):
    def test_a_password_on_the_drive_becomes_a_hash_and_opens_the_studio(self):
        self.card.set_up("name = Hall 2", "studio_password = a rock pool")
        certificates = set()
        for _ in range(2):
            kiosk = self.start(options=cable_to(443))
            kiosk.wait_for("grep -q 10.0.2.15 /proc/net/fib_trie", 60)
            browser = Browser(kiosk)
            browser.log_in("a rock pool")
            self.assertEqual(browser.call("GET", "/api/session")["name"], "hall-2.local")
            certificates.add(kiosk.run("md5sum /state/studio/hall-2.local.pem"))
            self.assertRegex(self.card.read("kiosk.ini").decode(), r"studio_password = \$y\$")
            self.assertIn(":14E9 ", kiosk.run(SOCKETS))  # mDNS
            self.assertEqual(kiosk.run("systemctl --failed --no-legend"), "")
        self.assertEqual(len(certificates), 1)
        self.assertNotIn(b"a rock pool", self.card.read_bytes(0, 512 << 20))


class Wifi(CardTest):
    def test_it_joins_a_network_with_an_awkward_name_and_password(self):
        """Both radios are the kernel's simulated ones."""
        self.card.set_up(f"wifi_name = {NAME}", f"wifi_password = {PASSWORD}", "wifi_country = de")
        kiosk = self.start()
        station = (f'network={{\nssid={NAME.encode().hex()}\nmode=2\nfrequency=2412\nproto=RSN\n'
                   f'key_mgmt=WPA-PSK\npsk="{PASSWORD}"\n}}\n')
        kiosk.run(f"echo {base64.b64encode(station.encode()).decode()} | base64 -d > /tmp/station;"
                  " modprobe mac80211_hwsim radios=2 && wpa_supplicant -B -i wlan1 -c /tmp/station")
        kiosk.wait_for("journalctl -u vitrine-card-wifi | grep -q CTRL-EVENT-CONNECTED", 90)
        self.assertIn("alpha2=DE", kiosk.run("journalctl -u vitrine-card-wifi"))
        self.assertNotIn("regulatory.db is malformed", kiosk.run("dmesg"))
        self.assertNotIn("failed to load regulatory.db", kiosk.run("dmesg"))
        # Only DHCP's own, on ports 68 and 546.
        ports = {line.split()[1][-4:] for line in kiosk.run(SOCKETS).splitlines()}
        self.assertLessEqual(ports, {"0044", "0222"})
