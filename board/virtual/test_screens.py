"""The kiosk on real drivers, while screens and touchscreens come and go. No udev runs here."""

import unittest
from dataclasses import replace

from game import BIND, BOCHS, CIRRUS, CIRRUS_SLOT, HOTPLUG, UNBIND, VIRTIO, Game, colourful
from guest import Guest

# A step of 5 bits, and as much again for dithering.
SIXTEEN_BITS = 16
# Makes the first pixel of the cirrus card's own memory magenta.
STAIN = f"devmem $(sed -n '1s/ .*//p' {CIRRUS_SLOT}/resource) 32 0xff00ff"
# Setting a mode leaves this card reading 16 bits as 555. Four reads unlock the register for 565.
CIRRUS_565 = (f"dac=$(($(sed -n '2s/ .*//p' {CIRRUS_SLOT}/resource) + 6));"
              " for i in 1 2 3 4; do devmem $dac 8; done; devmem $dac 8 0xc1")
CIRRUS_FBDEV = replace(CIRRUS, width=1024, height=768)


class OnGuest(unittest.TestCase):
    """Each test boots a guest of its own, which takes less time than tidying up after one."""

    guest = None

    def boot(self, *cards):
        # Whichever card loads second has a panel with its right side up.
        self.guest = Guest([card.device for card in cards],
                           "video=Virtual-2:panel_orientation=right_side_up iomem=relaxed")
        self.addCleanup(self.guest.close)

    def play(self, card, *settings, **expectations):
        """A game that has had one move, and is on the screen."""
        if not self.guest:
            self.boot(card)
        game = Game(self.guest, card, **expectations)
        self.guest.run(card.load)
        game.start(f"size = {card.width}x{card.height}", *settings)
        game.open()
        game.slide()
        game.assert_shown()
        return game


class Pictures(OnGuest):
    def test_a_finger_solves_the_puzzle_and_the_screen_equals_replay(self):
        game = self.play(VIRTIO)
        for _ in game.board().solution():
            game.slide()
        game.wait_for_events("won", 1)
        game.assert_shown()
        self.assertEqual(game.log(), "")
        self.assertEqual(game.stop(), 0)
        self.assert_console_works(VIRTIO)

    def test_the_console_neither_draws_nor_listens_and_works_after_sigkill(self):
        for device in "/dev/dri/card0", "/dev/fb0":
            with self.subTest(device):
                game = self.play(BOCHS, f"device = {device}")
                self.assertEqual(self.typed_on_console(), "")
                self.guest.run("seq 100 > /dev/tty1; sleep 0.3")
                self.assertTrue(game.is_shown())
                game.stop("KILL")
                self.assert_console_works(BOCHS)

    def test_damage_clips_cover_every_change_and_little_else(self):
        game = self.play(CIRRUS)
        for _ in range(4):
            game.slide()
        game.assert_shown()

        # This card copies only the clips, so a stain on its own memory outlasts a move.
        self.guest.run(STAIN)
        game.slide()
        game.expected()[0, 0] = 255, 0, 255
        game.assert_shown()

    def test_rgb565_shows_on_kms_and_on_fbdev(self):
        self.boot(CIRRUS)
        self.guest.run(CIRRUS.load)
        for card, settings in ((CIRRUS, ["rgb565 = yes", "size = 640x480"]),
                               (CIRRUS_FBDEV, ["device = /dev/fb0"])):
            game = Game(self.guest, card, tolerance=SIXTEEN_BITS)
            game.start(*settings)
            game.open()
            self.guest.run(CIRRUS_565)
            game.slide()
            game.assert_shown()
            self.assertLessEqual(len(set(self.guest.screen(card.name)[:, :, 0].flat)), 32)
            game.stop()

    def test_fbdev_serves_a_board_without_kms(self):
        self.boot(BOCHS)
        self.guest.run(f"{BOCHS.load}; rm -r /dev/dri")
        game = self.play(BOCHS)
        self.assertIn("/dev/fb0", self.guest.run("ls -l /proc/$kiosk/fd"))
        self.assertEqual(game.stop(), 0)
        self.assert_console_works(BOCHS)

    def test_the_second_card_is_chosen_by_name_and_turned_as_its_panel_says(self):
        self.boot(BOCHS, VIRTIO)
        self.guest.run(BOCHS.load)
        self.play(VIRTIO, "connector = Virtual-2", rotation=90)
        self.assertNotIn("/dev/dri/card0", self.guest.run("ls -l /proc/$kiosk/fd"))
        self.assertFalse(colourful(self.guest.screen(BOCHS.name)))

    def assert_console_works(self, card):
        """Keys reach it, and what it prints shows."""
        self.guest.run(r"printf '\033c' > /dev/tty1")
        self.assertTrue(self.guest.wait_until(lambda: not self.guest.screen(card.name).any()))
        self.assertEqual(self.typed_on_console(), "q")
        self.assertTrue(self.guest.wait_until(lambda: self.guest.screen(card.name).any()))

    def typed_on_console(self):
        return self.guest.run("(exec < /dev/tty1; hand type; read -r -t 1 -n 1 key; echo $key)")


class Outages(OnGuest):
    def test_a_card_that_comes_late_is_used(self):
        self.boot(VIRTIO)
        game = Game(self.guest, VIRTIO)
        game.start()
        game.wait_for_log("no display yet")
        start = self.guest.now()
        self.guest.run(VIRTIO.load)
        self.assertTrue(self.guest.wait_until(lambda: colourful(self.guest.screen(VIRTIO.name))))
        self.assertLess(self.guest.now() - start, 2)
        game.open()
        game.assert_shown()

    def test_the_game_outlives_its_driver(self):
        game = self.play(VIRTIO)
        descriptors = self.guest.run("ls /proc/$kiosk/fd | wc -l")
        self.guest.run(UNBIND)
        game.wait_for_log("no display yet")
        self.assertFalse(game.is_shown())
        self.assert_back_in_time(game, BIND)
        self.assertEqual(self.guest.run("ls /proc/$kiosk/fd | wc -l"), descriptors)

    def test_the_game_outlives_its_cable(self):
        game = self.play(CIRRUS)
        status = "/sys/class/drm/card0-VGA-1/status"
        self.guest.run(f"echo off > {status}; {HOTPLUG}")
        game.wait_for_log("no screen is connected")
        # QEMU's screen cannot go dark, so a stain stands for the lost picture.
        self.guest.run(STAIN)
        self.assertFalse(game.is_shown())
        self.assert_back_in_time(game, f"echo detect > {status}; {HOTPLUG}")

    def test_another_master_is_waited_for(self):
        game = self.play(VIRTIO)
        self.guest.run(UNBIND)
        game.wait_for_log("no display yet")
        self.guest.run(f"kill -STOP $kiosk; {BIND}; exec 5< /dev/dri/card0;"
                       " sleep 1d & other=$!; exec 5<&-; kill -CONT $kiosk")
        game.wait_for_log("another program")
        self.assertNotIn("/dev/fb0", self.guest.run("sleep 1; ls -l /proc/$kiosk/fd"))
        self.assertFalse(game.is_shown())
        self.assert_back_in_time(game, "kill $other")

    def test_the_game_moves_to_the_card_that_still_has_a_screen(self):
        self.boot(BOCHS, VIRTIO)
        game = self.play(BOCHS, "rotation = 0")
        self.guest.run(f"{VIRTIO.load}; sleep 0.5")
        self.assertTrue(game.is_shown())
        self.guest.run(f"echo off > /sys/class/drm/card0-Virtual-1/status; {HOTPLUG}")
        game.script.append(f"display {VIRTIO.width}x{VIRTIO.height}")
        game.card = VIRTIO
        game.assert_shown()

    def assert_back_in_time(self, game, command):
        """After the command, the same game is on the screen within 2 s, and plays on."""
        game.expected()
        start = self.guest.now()
        self.guest.run(command)
        game.assert_shown()
        self.assertLess(self.guest.now() - start, 2)
        game.slide()
        game.assert_shown()
        self.assertEqual(len(game.events("open")), 1)


class Touch(OnGuest):
    def test_a_touchscreen_unplugged_in_mid_drag_cancels_and_comes_back(self):
        game = self.play(VIRTIO)
        descriptors = self.guest.run("ls /proc/$kiosk/fd | wc -l")
        self.start_drag(game)
        self.guest.run("hand unplug")
        game.wait_for_events("cancel", 1)
        game.assert_shown()
        self.assertLess(self.ticks_in_a_second(), 3)

        self.guest.run("hand plug")
        game.wait_for_touchscreen()
        game.slide()
        game.assert_shown()
        self.assertEqual(self.guest.run("ls /proc/$kiosk/fd | wc -l"), descriptors)

    def test_a_release_lost_to_syn_dropped_is_a_cancel(self):
        game = self.play(VIRTIO)
        self.start_drag(game)
        gap = game.raw(game.board().centre_of(0))
        self.guest.run(f"kill -STOP $kiosk; hand rub {gap} 2000 0; hand up; kill -CONT $kiosk")
        game.wait_for_events("cancel", 1)
        game.assert_shown()
        game.slide()
        game.assert_shown()
        self.assertEqual(len(game.events("down")), len(game.events("up")) + 1)

    def start_drag(self, game):
        """Leaves a tile a quarter of the way to the gap, under a finger."""
        (x, y), gap = game.board().next_tile(), game.board().centre_of(0)
        part_way = (3 * x + gap[0]) // 4, (3 * y + gap[1]) // 4
        self.guest.run(f"hand down {game.raw((x, y))}; hand rub {game.raw(part_way)} 50 8000")
        self.assertTrue(self.guest.wait_until(lambda: not game.is_shown()))

    def ticks_in_a_second(self):
        """Of CPU time, at 100 a second."""
        used = "$(($(cut -d ' ' -f 14,15 /proc/$kiosk/stat | tr ' ' +)))"
        return int(self.guest.run(f"before={used}; sleep 1; echo $(({used} - before))"))


class Advice(OnGuest):
    def test_no_permission_is_one_line_with_a_remedy(self):
        self.boot(BOCHS)
        self.guest.run(f"{BOCHS.load}; chgrp video /dev/dri/card0; chmod 660 /dev/dri/card0")
        said = self.guest.attempt("start-stop-daemon -S -c nobody -x /usr/bin/vitrine -- run")
        self.assertEqual(said, (1, "/dev/dri/card0: permission denied; "
                                   "run `sudo adduser nobody video` and log in again"))

    def test_doctor_lists_real_cards(self):
        self.boot(BOCHS, VIRTIO)
        self.guest.run(f"{BOCHS.load}; {VIRTIO.load}; hand plug")
        report = self.guest.run("vitrine doctor")
        for words in ("card0: bochs-drm, atomic KMS", "Virtual-2: connected", "turned by 90",
                      "800x480@75 (native)", "/dev/fb0", "Virtual touchscreen"):
            self.assertIn(words, report)
