"""The staff screen of a real `run`, which is not the service."""

from desktop import SIZE, Desktop
from rig import named
from staff import PIN, staff, step_to, type_pin, visit_page

X_KEYS = {"next": "Tab", "select": "Return", "back": "Escape"}


class StaffWindow(Desktop):
    def press(self, script):
        names = [X_KEYS[line.split()[1]] for line in script.splitlines() if line.startswith("key")]
        self.xdotool("key " + " ".join(names))

    def await_staff(self, field):
        while field not in (event := self.await_event("staff")):
            pass
        return event[field]

    def test_the_pin_is_not_recorded_and_what_needs_root_says_that_it_cannot(self):
        (self.scratch / "kiosk.ini").write_text(f"sound = null\npin = {PIN}\n")
        self.run_exhibit("--record", "visit.evemu")
        self.xdotool("mousemove 3 4 mousedown 1")
        self.assertEqual(self.await_staff("page"), "pin")
        self.xdotool("mouseup 1")
        self.click(410, 200)  # Between two rows of keys.
        self.press("key next\n" + type_pin() + visit_page("copy"))
        self.assertEqual(self.await_staff("failure"), "Vitrine cannot write to a stick, as it is"
                         " not running as the kiosk's service.")
        self.press("key back\n" + visit_page("power") + step_to(2) + step_to(2))
        self.assertIn("cannot restart", self.await_staff("failure"))
        self.press("key back\nkey back\n")
        while self.await_staff("page"):
            pass
        self.assertEqual(self.landing(300, 100), (300, 100))
        self.stop()

        recording = (self.scratch / "visit.evemu").read_text()
        self.assertNotRegex(recording, r"(?m)^E: \S+ 0001 ")
        for events in self.events, self.replay(recording, size=SIZE):
            self.assertEqual([(down["x"], down["y"]) for down in named(events, "down")],
                             [(3, 4), (300, 100)])
        self.assertEqual(staff(self.events, "action"), ["copy-counts", "restart"])
