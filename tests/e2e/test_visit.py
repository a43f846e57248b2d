"""The attract loop, the menu, the reset, and all else that lies around the games."""

import random

from rig import BUNDLED, named, photograph, picks
from visit import (ACCESS, BUTTONS, CRAB, HOME, LANGUAGE, LARGER_TEXT, LESS_MOTION, MUTE, QUIETER,
                   SEA, TOUCH_CRAB, WAKE, VisitRig, choose, keys, opened, rest, silence, times)

TWO_LANGUAGES = "[exhibit]\nlanguages = en, ar\n"


class Attract(VisitRig):
    def test_it_plays_each_game_and_gives_no_events(self):
        self.put_scene()
        self.put_puzzles(1)
        events = self.replay("wait 2000\nscreenshot a.png\nwait 26000\nscreenshot b.png\n"
                             "wait 3000\nscreenshot c.png\nwait 60000", size="320x192")
        self.assertEqual([event["event"] for event in events], ["end"])
        self.assertEqual(tuple(self.shot("a.png")[3, 3]), SEA)
        self.assertNotEqual(tuple(self.shot("b.png")[3, 3]), SEA)
        self.assertGreater(self.difference("b.png", "c.png"), 0.02)

    def test_no_part_of_the_invitation_stays_put(self):
        self.put_scene()
        self.replay("".join(f"wait 7000\nscreenshot {i}.png\n" for i in range(3)))
        paper = [(self.shot(f"{i}.png") == (0xf7, 0xf1, 0xe3)).all(axis=2) for i in range(3)]
        self.assertGreater(min(mask.mean() for mask in paper), 0.02)
        self.assertFalse((paper[0] & paper[1] & paper[2]).any())

    def test_the_waking_touch_presses_nothing(self):
        self.put_scene()
        for wake in [TOUCH_CRAB, "down 1 100 240\nmove 1 200 240\nwait 900\nmove 1 250 240\nup 1\n",
                     keys("select")]:
            events = self.replay(f"wait 500\n{wake}wait 1000\n")
            self.assertEqual((opened(events), picks(events)), (["shore"], []))
        self.put_puzzles(1)
        self.assertEqual(opened(self.replay(f"wait 500\n{TOUCH_CRAB}wait 1000")), [])

    def test_a_deal_does_not_depend_on_how_long_it_ran(self):
        self.put_puzzles(1)
        deals = [named(self.replay(f"wait {wait}\n{WAKE}", size="320x192"), "board")[0]["tiles"]
                 for wait in (0, 30000)]
        self.assertEqual(deals[0], deals[1])


class Menu(VisitRig):
    def test_the_screen_may_turn_while_it_fades_into_a_game(self):
        names = self.put_puzzles(2)
        events = self.replay(f"{WAKE}wait 1000\n{choose(0)}display 320x192 90\nwait 1000",
                             size="320x192")
        self.assertEqual(opened(events), names[:1])

    def test_a_card_opens_its_activity_and_home_comes_back(self):
        first, second = self.put_puzzles(2)
        events = self.replay(f"{WAKE}screenshot a.png\ntap 250 240\nwait 100\n{HOME}wait 900\n"
                             "screenshot b.png\ntap 550 240\nwait 100")
        self.assertEqual(opened(events), [first, second])
        self.assertEqual(self.difference("a.png", "b.png"), 0)

    def test_home_starts_a_single_activity_afresh(self):
        name, = self.put_puzzles(1)
        events = self.replay(f"{WAKE}{HOME}wait 500\nkey back\nwait 500")
        self.assertEqual(opened(events), [name] * 3)

    def test_taps_alone_reach_each_of_forty(self):
        names = self.put_puzzles(40)
        self.put("exhibit.ini", "".join(f"[{name}]\nsize = 2\n" for name in names))
        self.start()
        self.do(WAKE + ACCESS + choose(LESS_MOTION) + keys("back"))
        for _ in names:
            for name in sorted(set(self.do("")) & set(names) - set(opened(self.events))):
                self.touch(name, 20)
                self.touch("home", 20)
            self.touch("next", 20)
        self.assertEqual(opened(self.events), names)

    def test_a_swipe_turns_the_page_and_opens_nothing(self):
        names = self.put_puzzles(20)
        swipe = "down 1 460 150\nwait 30\nmove 1 400 150\nwait 30\nmove 1 300 150\nup 1\nwait 500\n"
        self.assertEqual(opened(self.replay(WAKE + swipe + choose(0) + "wait 200")), [names[10]])

    def test_a_landing_shows_in_the_next_frame_wherever_it_is(self):
        self.put_puzzles(2)
        for place in ["5 5", "250 240", "773 453"]:
            self.replay(f"{WAKE}screenshot a.png\ndown 1 {place}\nwait 2\nscreenshot b.png")
            self.assertGreater(self.difference("a.png", "b.png"), 0)

    def test_what_cannot_load_is_left_out_and_logged_once(self):
        names = self.put_puzzles(3)
        broken = self.exhibit / f"{names[0]}.png"
        broken.write_bytes(broken.read_bytes()[:300])
        done = self.vitrine("replay", "exhibit", "-", "--size", "800x480",
                            stdin=f"wait 100\n{WAKE}{choose(0)}wait 200\n")
        self.assertIn(f'"activity": "{names[1]}"', done.stdout)
        self.assertRegex(done.stderr, rf"\A{names[0]}.png: .* is left out\n\Z")
        for name, said in [(names[0], "damaged"), ("reef", f"expected one of {names[0]}, ")]:
            done = self.vitrine("replay", "exhibit", "-", stdin=f"open {name}\n", status=1)
            self.assertRegex(done.stderr, rf"\A.*{said}.*\n\Z")

    def test_with_nothing_to_play_replay_says_why_in_one_line_and_fails(self):
        picture = self.exhibit / f"{self.put_puzzles(1)[0]}.png"
        for content in picture.read_bytes()[:300], b"words":
            picture.write_bytes(content)
            for script in f"open {picture.stem}", "wait 100":
                done = self.vitrine("replay", "exhibit", "-", stdin=script, status=1)
                self.assertRegex(done.stderr, rf"\A.*{picture.name}: .*damaged.*\n\Z")


class Reset(VisitRig):
    def setUp(self):
        super().setUp()
        self.put_scene()

    def short(self, script, ini=""):
        """With a timeout of 10 s, and no wait in the attract loop."""
        self.put("exhibit.ini", f"[exhibit]\ntimeout = 10\n{ini}")
        return self.replay("open shore\n" + script)

    def test_it_comes_once_after_the_timeout_and_the_countdown(self):
        events = self.replay("open shore\nwait 170000", size="160x96")
        self.assertEqual(times(events, "reset"), [80])

    def test_a_touch_or_a_key_cancels_the_countdown_and_presses_nothing(self):
        for answer, when in [(TOUCH_CRAB, 59.06), (keys("select"), 59)]:
            events = self.short(f"wait 29000\n{answer}wait 30100")
            self.assertEqual((times(events, "reset"), picks(events)), ([when], []))

    def test_a_touch_in_the_last_instant_cancels_it(self):
        self.assertEqual(times(self.short(f"wait 29980\n{TOUCH_CRAB}wait 2000"), "reset"), [])

    def test_so_does_a_slow_press_and_a_palm_only_delays_it(self):
        self.assertEqual(times(self.short(f"wait 29000\n{rest(TOUCH_CRAB)}"), "reset"), [])
        palms = "wait 29000\ndown 1 9 9\nwait 5000\ndown 2 99 9\nwait 9000"
        self.assertEqual(times(self.short(palms), "reset"), [36])

    def test_it_waits_for_a_slow_drag(self):
        drag = "".join(f"wait 6000\nmove 1 {100 + 30 * step} 100\n" for step in range(1, 12))
        self.assertEqual(times(self.short(f"down 1 100 100\n{drag}"), "reset"), [])

    def test_it_waits_for_a_child_to_read_a_long_story_in_any_script(self):
        for story in "word. " * 40, "狐" * 80:
            events = self.short(f"{TOUCH_CRAB}wait 51000", f"[shore/crab]\ntext = {story}\n")
            self.assertAlmostEqual(times(events, "reset")[0], 50, delta=.2)

    def test_it_waits_for_narration(self):
        self.put("_crab.wav", silence(45))
        events = self.short(f"{TOUCH_CRAB}wait 66000", "[shore/crab]\nsound = _crab.wav\n")
        self.assertEqual(times(events, "reset"), [65.06])

    def test_it_restores_every_choice(self):
        look = f"open shore\nwait 500\n{ACCESS}wait 500\nscreenshot"
        change = choose(LARGER_TEXT) + keys(
            "next", "select", "next", "next", "select", "next", "next", "select", "back")
        events = self.short(f"{look} a.png\n{change}{LANGUAGE}wait 500\n"
                            f"screenshot b.png\nwait 30000\n{look} c.png", "languages = en, ar\n")
        self.assertEqual(len(named(events, "reset")), 1)
        self.assertGreater(self.difference("a.png", "b.png"), 0.1)
        self.assertEqual(self.difference("a.png", "c.png"), 0)

    def test_ghosts_press_nothing_wake_nothing_and_hold_nothing_off(self):
        ghost = "down 1 250 240\nup 1\n"
        events = self.short(f"wait 13000\n{ghost}" * 3 + "wait 500")
        self.assertEqual((times(events, "reset"), picks(events), opened(events)),
                         ([30], [], ["shore"]))
        self.assertEqual((len(named(events, "down")), len(named(events, "up"))), (3, 3))

    def test_nor_does_a_palm_and_it_blocks_no_finger(self):
        rest = "".join(f"wait 2000\nmove 9 {550 + i % 3} 240\n" for i in range(17))
        events = self.short(f"down 9 550 240\nwait 940\n{TOUCH_CRAB}{rest}up 9\n"
                            "down 9 550 240\nwait 8000\nup 9\nwait 500")
        self.assertEqual((times(events, "reset"), picks(events), opened(events)),
                         ([31], ["crab"], ["shore"]))

    def test_a_palm_on_a_tile_blocks_no_finger(self):
        name, = self.put_puzzles(1)
        self.put("exhibit.ini", f"[{name}]\nmoves = 1\n")
        x, y, width, height = named(self.replay(f"open {name}"), "board")[0]["rect"]
        events = self.replay(f"open {name}\nwait 1000\ndown 9 {x + 20} {y + 20}\nwait 1000\n"
                             f"tap {x + width - 20} {y + height - 20}\nwait 2000")
        self.assertEqual(len(named(events, "won")), 1)

    def test_a_quick_tap_and_a_long_rolling_press_both_count(self):
        roll = "".join(f"wait 500\nmove 1 {250 + i} {240 + i}\n" for i in range(8))
        for press in ["down 1 250 240\nwait 8\nup 1\n", f"down 1 250 240\n{roll}up 1\n"]:
            self.assertEqual(picks(self.short(press)), ["crab"])
            self.assertEqual(opened(self.replay(press + "wait 200")), ["shore"])


class RestingHands(VisitRig):
    def setUp(self):
        super().setUp()
        self.put_scene()
        self.put("exhibit.ini", TWO_LANGUAGES)

    def restarts(self, script):
        return len(opened(self.replay(f"open shore\n{script}"))) - 1

    def test_home_ignores_a_hand_while_someone_else_plays(self):
        drag = "down 1 99 99\nmove 1 199 99\n"
        for script in (rest(HOME, TOUCH_CRAB), rest(HOME, TOUCH_CRAB, 1200), rest(HOME, drag),
                       rest(HOME, keys("next")), f"{TOUCH_CRAB}wait 9000\n{rest(HOME) * 2}"):
            self.assertEqual(self.restarts(script), 0, script)

    def test_so_do_the_buttons_that_would_cover_the_game(self):
        self.put("exhibit.ini", "languages = en, fr, de, es\n")
        for button in ACCESS, LANGUAGE:
            events = self.replay(f"open shore\n{rest(button, TOUCH_CRAB)}{TOUCH_CRAB}")
            self.assertEqual(picks(events), ["crab"] * 2)

    def test_a_visitor_whose_presses_are_all_slow_is_obeyed(self):
        self.assertEqual(self.restarts(rest(TOUCH_CRAB) + rest(HOME)), 1)
        self.assertEqual(self.restarts(f"{TOUCH_CRAB}wait 31000\n{rest(HOME) * 2}"), 1)

    def test_so_is_a_tap_among_other_hands(self):
        self.assertEqual(self.restarts(rest(HOME, TOUCH_CRAB, 400)), 1)
        self.assertEqual(self.restarts(TOUCH_CRAB + rest(HOME, HOME)), 1)

    def test_a_hand_that_lifts_closes_no_card(self):
        self.replay(f"open shore\n{TOUCH_CRAB}wait 2000\nscreenshot a.png\n"
                    + rest("tap 700 100\n") + "screenshot b.png")
        self.assertEqual(self.difference("a.png", "b.png"), 0)


class Stillness(VisitRig):
    def frames(self, script):
        return self.replay(script, size="320x192")[-1]["frames"]

    def test_a_still_screen_presents_no_frames(self):
        name, _ = self.put_puzzles(2)
        for start in [f"open {name}\n", WAKE, WAKE + keys("next")]:
            self.assertEqual(self.frames(f"{start}wait 3000"),
                             self.frames(f"{start}wait 9000\ndown 1 9 9\nup 1\nwait 50000"))

    def test_the_countdown_presents_one_frame_a_second(self):
        name, = self.put_puzzles(1)
        self.assertEqual(self.frames(f"open {name}\nwait 79500"),
                         self.frames(f"open {name}\nwait 59500") + 20)

    def test_a_sheet_pauses_what_moves_beneath_it(self):
        self.put_scene()
        self.put("exhibit.ini", "[shore/crab]\nmotion = drift\n")
        for start, moves in [("open shore\n", True), ("open shore\ntap 310 182\n", False)]:
            more = self.frames(f"{start}wait 6000") - self.frames(f"{start}wait 2000")
            self.assertEqual(more > 0, moves)


class Access(VisitRig):
    def test_a_language_or_a_screen_change_keeps_the_game(self):
        name, = self.put_puzzles(1)
        self.put("exhibit.ini", TWO_LANGUAGES)
        events = self.replay(f"open {name}\nwait 1000\nscreenshot a.png\n{LANGUAGE}"
                             "wait 500\nscreenshot b.png\ndisplay off\nwait 500\n"
                             "display 640x400 90\nwait 500")
        boards = named(events, "board")
        self.assertGreater(self.difference("a.png", "b.png"), 0.01)
        self.assertEqual(opened(events), [name])
        self.assertEqual({tuple(board["tiles"]) for board in boards}, {tuple(boards[0]["tiles"])})
        self.assertLessEqual(boards[-1]["rect"][2], 400)

    def test_right_to_left_mirrors_the_controls_and_not_the_art(self):
        self.put_scene()
        self.put("exhibit.ini", "[exhibit]\nlanguages = ar\n")
        events = self.replay(f"open shore\nwait 500\nscreenshot a.png\n{ACCESS}wait 500")
        self.assertEqual(tuple(self.shot("a.png")[240, 250]), CRAB)
        self.assertEqual(opened(events), ["shore"] * 2)

    def test_keys_alone_lead_from_the_attract_loop_into_a_game(self):
        self.put_scene("b-shore")
        self.put("a-view.png", photograph(90, 90))
        events = self.replay(keys("select", "next", "select", "select", "next", "select")
                             + "wait 500")
        self.assertEqual((opened(events), picks(events)), (["b-shore"], ["crab", "star"]))

    def test_back_returns_the_focus_to_the_card_that_was_chosen(self):
        names = self.put_puzzles(3)
        events = self.replay(keys("select", "next", "select", "back", "next", "select")
                             + "wait 500")
        self.assertEqual(opened(events), names[1:])

    def test_arrows_go_by_place(self):
        names = self.put_puzzles(6)
        events = self.replay(keys("select", "right", "right", "down", "left", "select")
                             + "wait 200")
        self.assertEqual(opened(events), [names[4]])

    def test_the_focus_shows_around_its_stop_until_a_touch(self):
        self.put_scene()
        self.replay("open shore\nwait 20000\nscreenshot a.png\nkey next\nwait 300\n"
                    f"screenshot b.png\n{ACCESS}{ACCESS}wait 500\nscreenshot c.png")
        left, top, right, bottom = self.changed_box("a.png", "b.png")
        self.assertTrue(180 < left < 200 and 180 < top < 200 and 300 < right < 320
                        and 280 < bottom < 300)
        self.assertEqual(self.difference("a.png", "c.png"), 0)

    def test_the_strip_plays_as_keys_do(self):
        self.put_scene()
        previous, select, following = (f"tap {x} 453\n" for x in (69, 111, 153))
        events = self.replay(f"open shore\n{ACCESS}{choose(BUTTONS)}wait 100\n"
                             f"{following}{select}{previous}{select}")
        self.assertEqual(picks(events), ["star", "crab"])

    def test_a_sheet_shields_the_game_and_closes_from_outside(self):
        self.put_scene()
        events = self.replay(f"open shore\n{ACCESS}{TOUCH_CRAB}wait 100\n{TOUCH_CRAB}")
        self.assertEqual(times(events, "pick"), [0.28])

    def test_each_tile_changes_what_the_sheet_shows(self):
        self.put_scene()
        for tile in (LARGER_TEXT, LESS_MOTION, QUIETER, MUTE):
            self.replay(f"open shore\n{ACCESS}{keys(*['next'] * (tile + 1))}wait 500\n"
                        "screenshot a.png\nkey select\nwait 500\nscreenshot b.png")
            self.assertGreater(self.difference("a.png", "b.png"), 0, tile)

    def test_less_motion_cuts_where_it_would_fade(self):
        self.put_puzzles(2)
        open_one = "wait 500\ntap 250 240\nwait 17"
        self.assertEqual(opened(self.replay(WAKE + open_one)), [])
        self.assertEqual(len(opened(self.replay(
            WAKE + ACCESS + choose(LESS_MOTION) + keys("back") + open_one))), 1)

    def test_a_caption_keeps_pace_with_its_recording_clear_of_the_middle(self):
        self.put_scene()
        self.put("_shore.wav", silence(30))
        self.put("exhibit.ini", "[shore]\nsound = _shore.wav\ncaption = " + "The tide is out. " * 9
                 + "Now it turns. " * 9)
        for diagonal in (21.5, 5):
            self.replay("open shore\nwait 1000\nscreenshot a.png\nwait 28000\nscreenshot b.png\n"
                        "wait 2000\nscreenshot c.png", "--diagonal", diagonal)
            self.assertGreater(self.difference("a.png", "b.png"), 0)
            _, top, _, bottom = self.changed_box("b.png", "c.png")
            self.assertTrue(top >= 384 or bottom <= 96)


class Overlays(VisitRig):
    def test_each_shows_and_changes_no_event(self):
        self.put_scene()
        script = "open shore\nwait 500\ndown 1 250 240\nwait 50\nscreenshot {}.png\nup 1\nwait 99"
        plain = self.replay(script.format("plain"))[:-1]
        for show in ("damage", "picks", "touches"):
            self.assertEqual(self.replay(script.format(show), "--show", show)[:-1], plain)
            self.assertGreater(self.difference("plain.png", f"{show}.png"), 0)
        picks = self.shot("picks.png")
        self.assertEqual(len({tuple(picks[210, x]) for x in (100, 210, 290, 530)}), 3)

    def test_names_stay_text_in_events(self):
        name = 'say "ah" \\ é'
        self.put(f"{name}.png", photograph(60, 60))
        self.assertEqual(opened(self.replay(f"open {name}")), [name])


class Monkey(VisitRig):
    def test_random_visitors_on_odd_screens_break_nothing(self):
        chance = random.Random(7)
        names = "next previous select select back up down left right".split()
        script, down = [], set()
        for width, height in [(480, 320), (64, 64), (240, 700), (900, 100)]:
            script.append(f"display {width}x{height}")
            for _ in range(250):
                finger = chance.randrange(4)
                y = chance.choice([chance.randrange(height), height - 1 - height // 14])
                place = f"{finger} {chance.randrange(width)} {y}"
                touch = f"down {place}" if finger not in down else chance.choice(
                    [f"move {place}", f"up {finger}", f"up {finger}"])
                step = chance.choice([touch] * 4 + [f"key {chance.choice(names)}", "wait 35"])
                down ^= {finger} if step.startswith(("down", "up")) else set()
                script.append(step)
        events = self.replay("\n".join(script), exhibit=BUNDLED, size="480x320")
        self.assertGreater(len(set(opened(events))), 1)
        self.assertEqual(len(named(events, "down")),
                         len(named(events, "up")) + len(named(events, "cancel")))
