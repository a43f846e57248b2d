"""Ways into and around the staff screen, by keys wherever touch is not the point."""

import json

from rig import named
from visit import VisitRig, keys

PIN = "0420"
HOLD = "down 7 3 3\nwait 3100\nup 7\n"
# In the order of the focus.
KEYPAD = [*"123456789", "erase", "0", "ok", "close"]
MENU = ["calibrate", "rotate", "clock", "touch", "sound", "findings", "counts", "copy", "power"]
SETTLE = "wait 100\n"


def step_to(index):
    """Selects the stop so many after the focus, which is showing."""
    return keys(*["next"] * index, "select")


def type_pin(digits=PIN):
    """From the keypad's first key."""
    script, at = "", 0
    for name in [*digits, "ok"]:
        script += step_to((KEYPAD.index(name) - at) % len(KEYPAD))
        at = KEYPAD.index(name)
    return script


UNLOCK = HOLD + keys("next") + type_pin()


def visit_page(name):
    return step_to(MENU.index(name)) + SETTLE


def calibrate(width=800, height=480):
    places = [(10, 10), (90, 10), (90, 90), (10, 90), (50, 50), (66, 71)]
    return "".join(f"tap {width * x // 100} {height * y // 100}\n{SETTLE}" for x, y in places)


def staff(events, field):
    return [event[field] for event in named(events, "staff") if field in event]


def page_times(events):
    return [(event["page"], round(event["t"], 1)) for event in named(events, "staff")
            if "page" in event]


class StaffRig(VisitRig):
    def setUp(self):
        super().setUp()
        self.put_scene()
        self.state = self.scratch / "state"
        self.write_settings(f"pin = {PIN}")

    def write_settings(self, *lines):
        (self.scratch / "kiosk.ini").write_text("\n".join(["[kiosk]", *lines, ""]))

    def play(self, script, *options, **more):
        return self.replay(script, "--settings", "kiosk.ini", "--state", self.state,
                           "--diagonal", 7, *options, **more)

    def first_picture(self, *options):
        self.play("wait 100\nscreenshot first.png\n", *options)
        return self.shot("first.png")

    def findings(self):
        return staff(self.play(UNLOCK + visit_page("findings")), "message")[-1]

    def everything_said(self, *options):
        """At the start, among the findings, and in the log."""
        script = "wait 100\n" + UNLOCK + visit_page("findings")
        done = self.vitrine("replay", self.exhibit, "-", "--size", "480x320", "--settings",
                            "kiosk.ini", *options, stdin=script)
        events = [json.loads(line) for line in done.stdout.splitlines()]
        return "\n".join([*staff(events, "problem"), *staff(events, "message"), done.stderr])
