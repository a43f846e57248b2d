"""The sliding puzzle, played through replay."""

import random

import numpy as np
from PIL import Image, ImageFilter

from rig import Rig, cut_out, named, photograph, targets
from visit import earned, rest

OPEN = "open p\nwait 1000\n"
TOOLS = ["peek", "numbers", "swap", "undo", "hint", "finish"]


class Board:
    """A `board` event."""

    def __init__(self, event):
        self.tiles, self.columns, self.rect = event["tiles"], event["columns"], event["rect"]
        self.rows = len(self.tiles) // self.columns
        self.gap = self.tiles.index(0)
        self.solved = self.tiles == [*range(1, len(self.tiles)), 0]

    def centre(self, cell):
        x, y, width, height = self.rect
        row, column = divmod(cell, self.columns)
        return np.array([x + (column + .5) * width / self.columns,
                         y + (row + .5) * height / self.rows])

    def at(self, cell, towards_gap=0):
        x, y = self.centre(cell) * (1 - towards_gap) + self.centre(self.gap) * towards_gap
        return f"{int(x)} {int(y)}"

    def in_row(self, distance):
        """A cell in the gap's row."""
        return self.gap + (distance if self.gap % self.columns < self.columns / 2 else -distance)

    def stuck(self):
        """A cell in neither the gap's row nor its column."""
        return (self.in_row(1) + self.columns) % len(self.tiles)

    def after(self, cell):
        """The tiles after a tap there, or None if nothing can move."""
        tiles, gap = list(self.tiles), self.gap
        same_row = cell // self.columns == gap // self.columns
        if cell == gap or not (same_row or (cell - gap) % self.columns == 0):
            return None
        stride = (1 if same_row else self.columns) * (1 if cell > gap else -1)
        for place in range(gap, cell, stride):
            tiles[place], tiles[place + stride] = tiles[place + stride], 0
        return tiles

    def swaps_to(self, wanted):
        """The taps that put the first tiles in this order."""
        tiles, script = list(self.tiles), ""
        for cell, tile in enumerate(wanted):
            other = tiles.index(tile)
            if other != cell:
                script += f"tap {self.at(other)}\ntap {self.at(cell)}\n"
                tiles[cell], tiles[other] = tile, tiles[cell]
        return script

    def solvable(self):
        tiles = [tile for tile in self.tiles if tile]
        count = sum(a > b for i, a in enumerate(tiles) for b in tiles[i:])
        if self.columns % 2 == 0:
            count += self.rows - 1 - self.gap // self.columns
        return count % 2 == 0


class Puzzle(Rig):
    opening = ""

    def make(self, keys="", picture=None):
        self.opening = ""
        self.picture = picture or photograph(360, 360)
        self.put("p.png", self.picture)
        self.put("exhibit.ini", f"[p]\n{keys}\n")

    def play(self, script, *options, **settings):
        self.events = self.replay(OPEN + self.opening + script, *options, **settings)
        return [Board(event) for event in named(self.events, "board")]

    def deal(self, keys="", picture=None):
        """Deals at the usual size, and finds the controls. From then on, the tools are open."""
        self.make(keys, picture)
        self.play("targets")
        self.opening = "tap {} {}\nwait 700\n".format(*targets(self.events)["more"])
        board = self.play("screenshot dealt.png\ntargets")[0]
        places = targets(self.events)
        # Undo is listed only once there is a move to take back.
        places["undo"] = (2 * places["numbers"][0] - places["finish"][0], places["finish"][1])
        self.tool = {name: "tap {} {}\n".format(*places[name]) for name in TOOLS}
        if "easy" in places:
            (low, y), (high, _) = places["easy"], places["hard"]
            self.slider = [f"tap {x} {y}\n" for x in (low, (low + high) // 2, high)]
        return board

    def whole(self, board):
        return np.array(self.picture.convert("RGB").resize(board.rect[2:], Image.LANCZOS), int)

    def shows_whole(self, name, board):
        x, y, width, height = board.rect
        return abs(self.shot(name)[y:y + height, x:x + width] - self.whole(board)).max() < 16

    def assert_shows(self, name, board, swapping=False):
        """Compares the lower half of each tile, which no number covers, with the picture."""
        shot, whole = self.shot(name), self.whole(board)
        across, down = board.rect[2] // board.columns // 4, board.rect[3] // board.rows // 4

        def part(pixels, centre):
            x, y = centre.astype(int)
            return pixels[y + down // 2:y + down + 1, x:x + across + 1]

        for cell, tile in enumerate(board.tiles):
            seen = part(shot, board.centre(cell))
            if tile or swapping:
                home = board.centre((tile - 1) % len(board.tiles)) - board.rect[:2]
                self.assertLess(abs(seen - part(whole, home)).mean(), 7, (cell, board.tiles))
            else:
                self.assertLess(seen.max(), 32)


class Playing(Puzzle):
    def test_a_square_picture_is_solved_by_taps_with_no_pauses(self):
        board = dealt = self.deal()
        self.assertEqual((board.columns, board.rows, board.solved), (3, 3, False))
        self.assert_shows("dealt.png", board)
        script, moves = "", self.vitrine("solve", *board.tiles).stdout.split()
        for tile in moves:
            cell = board.tiles.index(int(tile))
            script += f"tap {board.at(cell)}\n"
            board = Board({**vars(dealt), "tiles": board.after(cell)})
        boards = self.play(script + "wait 1000")
        self.assertEqual((len(boards), boards[-1].solved), (len(moves) + 1, True))
        self.assertEqual(earned(self.events), [True])

    def test_the_whole_picture_has_half_a_second_to_itself(self):
        board = self.deal("moves = 1\ntitle = A title\ncredit = A credit\ntext = A story")
        self.play(f"tap {board.at(8)}\nwait 270\nscreenshot first.png\nwait 490\n"
                  "screenshot last.png\nwait 6000\nscreenshot story.png")
        lifted, won = (named(self.events, name)[0]["t"] for name in ("up", "won"))
        self.assertGreater(won - lifted, .76)
        for name in "first.png", "last.png", "story.png":
            self.assertTrue(self.shows_whole(name, board), name)
        self.assertGreater((self.shot("story.png") == (0xf7, 0xf1, 0xe3)).all(axis=2).sum(), 9999)

    def test_a_tap_moves_a_run_and_a_stuck_tile_only_shakes(self):
        board = self.deal("size = 4")
        boards = self.play(f"tap {board.at(board.stuck())}\nwait 600\nscreenshot still.png\n"
                           f"tap {board.at(board.in_row(2))}")
        self.assertEqual([b.tiles for b in boards[1:]], [board.after(board.in_row(2))])
        self.assertTrue((self.shot("still.png") == self.shot("dealt.png")).all())
        self.play(f"tap {board.at(board.stuck())}\nwait 30\nscreenshot shaken.png")
        x, y = board.centre(board.stuck()).astype(int)
        strip = np.s_[y + 40, x - 30:x + 30]
        self.assertTrue((self.shot("shaken.png")[strip] != self.shot("dealt.png")[strip]).any())

    def test_a_tile_follows_the_finger(self):
        board = self.deal()
        cell = board.in_row(1)
        x, y = board.centre(cell).astype(int)
        pull = 50 * (board.gap - cell)
        self.play(f"down 1 {x} {y}\nwait 50\nmove 1 {x + pull} {y + 9}\nwait 400\n"
                  "screenshot held.png")
        self.assertTrue((self.shot("held.png")[y, x + pull - 40:x + pull + 40] ==
                         self.shot("dealt.png")[y, x - 40:x + 40]).all())

    def test_a_drag_counts_past_halfway_or_as_a_flick(self):
        board = self.deal()
        cell = board.in_row(1)
        for share, pause, moves in [(.3, 400, 0), (.6, 400, 1), (.3, 8, 1), (-.3, 8, 0)]:
            boards = self.play(f"down 1 {board.at(cell)}\nwait 40\nmove 1 {board.at(cell, share)}\n"
                               f"wait {pause}\nup 1\nwait 600\nscreenshot end.png")
            self.assertEqual(len(boards) - 1, moves, (share, pause))
            self.assert_shows("end.png", boards[-1])

    def test_a_long_press_that_rolls_any_way_is_a_tap(self):
        board = self.deal()
        cell = board.in_row(1)
        x, y = board.centre(cell).astype(int)
        for dx, dy in (13, 0), (-13, 0), (0, 13), (9, -9):  # 8 mm
            boards = self.play(f"down 1 {x} {y}\nwait 900\nmove 1 {x + dx} {y + dy}\n"
                               "wait 900\nup 1")
            self.assertEqual([b.tiles for b in boards[1:]], [board.after(cell)])

    def test_a_second_finger_cannot_break_into_a_drag_but_a_palm_gives_way(self):
        board = self.deal()
        cell, other = board.in_row(1), (board.gap + 3) % 9
        for pause, moved in (100, cell), (3000, other):
            boards = self.play(f"down 1 {board.at(cell)}\nwait 50\nmove 1 {board.at(cell, .7)}\n"
                               f"wait {pause}\ndown 2 {board.at(other)}\nwait 60\nup 2\nup 1")
            self.assertEqual([b.tiles for b in boards[1:]], [board.after(moved)])

    def test_an_arrow_slides_a_tile_that_way(self):
        board = self.deal()
        cell = board.in_row(1)
        boards = self.play("key left" if cell > board.gap else "key right")
        self.assertEqual(boards[-1].tiles, board.after(cell))

    def test_next_and_select_are_enough_to_win(self):
        board = self.deal("moves = 1")
        stops = sum(abs(cell // 3 - board.gap // 3) + abs(cell % 3 - board.gap % 3) == 1
                    for cell in range(9))
        self.play("key next\n" * stops + "key select\nwait 1000")
        self.assertEqual(len(named(self.events, "won")), 1)

    def test_a_right_to_left_language_moves_the_board_but_never_mirrors_it(self):
        english = self.deal()
        self.make("[exhibit]\nlanguages = ar")
        arabic = self.play("screenshot arabic.png")[0]
        self.assertEqual(arabic.rect[0], 800 - english.rect[0] - english.rect[2])
        self.assert_shows("arabic.png", arabic)

    def test_the_board_survives_a_change_of_screen(self):
        board = self.deal()
        boards = self.play(f"tap {board.at(board.in_row(1))}\ndisplay 640x400 90\nwait 1000\n"
                           "screenshot turned.png")
        self.assertEqual(boards[2].tiles, boards[1].tiles)
        self.assert_shows("turned.png", boards[2])

    def test_both_sides_of_a_table_have_the_title(self):
        shots = []
        for title in "Quay", "Mill":
            self.make(f"title = {title}")
            self.play("screenshot table.png", "--table")
            shots.append(self.shot("table.png"))
        changed = (shots[0] != shots[1]).any(axis=2)
        self.assertTrue(changed.any())
        self.assertTrue((changed == changed[::-1, ::-1]).all())

    def test_an_untouched_puzzle_presents_no_frames(self):
        self.make()
        self.play("")
        frames = self.events[-1]["frames"]
        self.play("wait 30000")
        self.assertEqual(self.events[-1]["frames"], frames)


class Help(Puzzle):
    def test_the_slider_deals_again(self):
        self.deal()
        boards = self.play("wait 100\n".join(self.slider[::-1]))
        self.assertEqual([board.columns for board in boards], [3, 5, 4, 3])

    def test_a_hand_on_a_control_leaves_the_game_to_its_player(self):
        board = self.deal()
        move = f"tap {board.at(board.in_row(1))}\n"
        for control in self.slider[2], self.tool["finish"], self.tool["undo"]:
            for script in rest(control, move), move + rest(control):
                self.assertEqual([b.tiles for b in self.play(script)[1:]],
                                 [board.after(board.in_row(1))], script)

    def test_nor_does_one_that_slips_off_or_comes_while_the_player_thinks(self):
        board = self.deal()
        move, hard = f"tap {board.at(board.in_row(1))}\n", self.slider[2]
        x, y = map(int, hard.split()[1:3])
        slips = rest(hard).replace("up 9", f"move 9 {x - 30} {y + 30}\nwait 30\nup 9")
        for script in slips, f"wait 40000\n{rest(hard)}":
            self.assertEqual([b.columns for b in self.play(move + script)], [3, 3], script)
        slower_visitor = f"{move}wait 40000\n{rest(hard) * 2}"
        self.assertEqual([b.columns for b in self.play(slower_visitor)], [3, 3, 5])

    def test_undo_brings_back_a_game_that_the_slider_broke_off(self):
        board = self.deal()
        boards = self.play(f"tap {board.at(board.in_row(1))}\n{self.slider[1]}{self.slider[2]}"
                           f"{self.tool['undo'] * 3}wait 1000\nscreenshot back.png")
        self.assertEqual([b.columns for b in boards], [3, 3, 4, 5, 3, 3])
        self.assertEqual([b.tiles for b in boards[4:]], [boards[1].tiles, board.tiles])
        self.assert_shows("back.png", board)

    def test_undo(self):
        board = self.deal()
        boards = self.play(f"tap {board.at(board.in_row(1))}\nwait 100\n" + self.tool["undo"] * 2)
        self.assertEqual([b.tiles for b in boards[2:]], [board.tiles])

    def test_a_peek_shows_the_picture_until_it_is_touched(self):
        board = self.deal()
        boards = self.play(self.tool["peek"] + "wait 500\nscreenshot peek.png\n"
                           f"tap {board.at(board.in_row(1))}\nwait 500\nscreenshot after.png")
        self.assertTrue(self.shows_whole("peek.png", board))
        self.assertEqual(len(boards), 1)
        self.assert_shows("after.png", board)

    def test_numbers_come_and_go(self):
        x, y, width, height = self.deal().rect
        self.play("".join(f"{self.tool['numbers']}wait 500\nscreenshot {name}.png\n"
                          for name in ("on", "off")))
        changed = [(self.shot(name) != self.shot("dealt.png"))[y:y + height, x:x + width].any()
                   for name in ("on.png", "off.png")]
        self.assertEqual(changed, [True, False])

    def test_hints_alone_reach_the_end(self):
        self.deal("size = 4\nmoves = 12")
        boards = self.play(self.tool["hint"] * 13 + "wait 1000")
        self.assertEqual((len(boards), boards[-1].solved), (13, True))
        self.assertEqual(earned(self.events), [False])

    def test_tapping_on_past_the_win_does_not_deal_over_the_story(self):
        self.deal("moves = 1")
        tapping = (self.tool["finish"] + "wait 300\n") * 8
        self.assertTrue(self.play(tapping)[-1].solved)
        self.play(tapping + "targets")
        again = "tap {} {}\n".format(*targets(self.events)["shuffle"])
        self.assertTrue(self.play(self.tool["finish"] + "wait 300\n" + (self.tool["hint"] +
                                  "wait 300\n") * 3 + again * 2)[-1].solved)
        self.assertFalse(self.play(tapping + "wait 1000\n" + again)[-1].solved)

    def test_a_win_is_earned_if_help_did_less_than_half(self):
        self.deal("moves = 8")
        way = self.play(self.tool["finish"] + "wait 3000")
        taps = [f"tap {board.at(board.gap)}\n" for board in way[1:]]
        finish, hint = self.tool["finish"], self.tool["hint"]
        for script, expected in [(f"{finish}wait 100\n{finish}{''.join(taps[1:])}", True),
                                 (f"{finish}wait 1500\n{finish}{taps[7]}", False),
                                 ("".join(taps[:7]) + finish, False),
                                 ("".join(taps[:7]) + hint * 2, True),
                                 (hint * 8 + taps[7], False)]:
            self.assertEqual(len(self.play(script + "wait 1500")), 9, script)
            self.assertEqual(earned(self.events), [expected], script)

    def test_finish_it_for_me_ends_or_is_stopped_by_a_touch(self):
        board = self.deal("moves = 8")
        self.assertTrue(self.play(self.tool["finish"] + "wait 3000")[-1].solved)
        self.assertEqual(earned(self.events), [False])
        boards = self.play(self.tool["finish"] + f"wait 300\ntap {board.at(4)}\nwait 3000")
        self.assertEqual(len(boards), 3)

    def test_any_two_tiles_swap_by_taps_or_by_a_drag(self):
        board = self.deal("mode = swap\nmoves = 1")
        self.assert_shows("dealt.png", board, swapping=True)
        a, b = (cell for cell, tile in enumerate(board.tiles) if tile != (cell + 1) % 9)
        for script in (f"tap {board.at(a)}\ntap {board.at(b)}",
                       f"down 1 {board.at(a)}\nwait 50\nmove 1 {board.at(b)}\nwait 50\nup 1"):
            self.assertTrue(self.play(script)[-1].solved)

    def test_going_back_from_swaps_leaves_a_solvable_board(self):
        board = self.deal()
        a, b, *_ = (cell for cell, tile in enumerate(board.tiles) if tile)
        swap = self.tool["swap"]
        boards = self.play(f"{swap}tap {board.at(a)}\ntap {board.at(b)}\n{swap}")
        self.assertEqual([b.solvable() for b in boards], [True, False, True])


class PassersBy(Puzzle):
    def moves_from_solved(self, board):
        """No solution is shorter than this sum, and a gentle deal needs no more."""
        return sum(abs(cell // board.columns - (tile - 1) // board.columns) +
                   abs(cell % board.columns - (tile - 1) % board.columns)
                   for cell, tile in enumerate(board.tiles) if tile)

    def press(self, script, name):
        self.play(script + "targets")
        return script + "tap {} {}\nwait 1000\n".format(*targets(self.events)[name])

    def test_the_first_deal_is_short_and_hints_find_the_short_way(self):
        self.make("", photograph(640, 360))
        board = self.play("targets")[0]
        self.assertIn(self.moves_from_solved(board), range(6, 15))
        boards = self.play("tap {} {}\n".format(*targets(self.events)["hint"]) * 15)
        self.assertEqual((len(boards) - 1, boards[-1].solved),
                         (self.moves_from_solved(board), True))

    def test_each_win_offers_the_next_step_up_to_a_full_shuffle(self):
        self.make()
        script = ""
        for _ in range(2):
            script = self.press(self.press(script, "more"), "finish") + "wait 10000\n"
            script = self.press(script, "harder")
        deals = {board.columns: board for board in reversed(self.play(script))}
        self.assertEqual(sorted(deals), [3, 4, 5])
        self.assertIn(self.moves_from_solved(deals[4]), range(15, 29))
        self.assertGreater(self.moves_from_solved(deals[5]), 45)

    def test_one_way_to_get_help_shows_and_the_curator_can_hide_more(self):
        for keys, shown in ("", {"hint", "more"}), ("hint", {"hint"}), ("none", set()):
            self.make(f"controls = {keys}")
            self.play("targets")
            self.assertEqual(set(targets(self.events)) & {*TOOLS, "more", "easy"}, shown)

    def test_the_picture_takes_most_of_a_small_screen(self):
        self.make("", photograph(640, 360))
        board = self.play("", "--diagonal", 7)[0]
        self.assertGreater(board.rect[2], 800 * 2 / 3)

    def test_tiles_of_a_blurred_ground_pass_for_each_other(self):
        ground = np.random.default_rng(1).integers(110, 130, (6, 6, 3), dtype=np.uint8)
        picture = Image.fromarray(ground).resize((360, 360)).filter(ImageFilter.GaussianBlur(9))
        picture.paste(photograph(360, 240), (0, 120))
        board = self.deal("mode = swap", picture)
        self.play(board.swaps_to([3, 2, 1, 4, 5, 6, 7, 8]) + "wait 1500")
        self.assertEqual(len(named(self.events, "won")), 1)

    def test_a_board_that_is_nearly_right_shows_which_tiles_are_not(self):
        board = self.deal("mode = swap")
        self.play(board.swaps_to([1, 2, 3, 5, 4, 6, 7, 8]) +
                  "wait 400\nscreenshot before.png\nwait 1000\nscreenshot after.png")
        self.assertFalse(named(self.events, "won"))
        changed = (self.shot("before.png") != self.shot("after.png")).any(axis=2)
        self.assertEqual([cell for cell in range(9)
                          if changed[tuple(board.centre(cell).astype(int)[::-1])]], [3, 4])


class Pictures(Puzzle):
    def test_the_grid_and_the_rectangle_follow_the_picture(self):
        for size, keys, grid in [((640, 360), "", (5, 3)), ((200, 300), "size = 4", (4, 6)),
                                 ((3000, 150), "", (18, 3)), ((2, 1), "size = 2", (4, 2))]:
            self.make(keys, photograph(*size))
            board = self.play("")[0]
            self.assertEqual((board.columns, board.rows), grid)
            self.assertAlmostEqual(board.rect[3], board.rect[2] * size[1] / size[0], delta=1)

    def test_crop_keeps_the_middle_square(self):
        board = self.deal("crop = yes", photograph(900, 300))
        self.picture = self.picture.crop((300, 0, 600, 300))
        self.assertEqual((board.columns, board.rect[2]), (3, board.rect[3]))
        self.assert_shows("dealt.png", board)

    def test_a_cut_out_lies_on_paper_and_its_empty_tiles_can_be_touched(self):
        self.make("", cut_out((300, 300), (120, 120, 180, 180), "red"))
        board = self.play("screenshot dealt.png")[0]
        x, y = board.centre(board.tiles.index(1)).astype(int)
        self.assertEqual(tuple(self.shot("dealt.png")[y, x]), (0xf7, 0xf1, 0xe3))
        self.assertEqual(len(self.play(f"tap {board.at(board.in_row(1))}")), 2)

    def test_a_scene_of_layers_can_be_a_puzzle(self):
        self.picture, fox = photograph(360, 360), cut_out((360, 360), (0, 0, 240, 120), "red")
        self.put("p/01 wood.png", self.picture)
        self.put("p/02 fox.png", fox)
        self.put("exhibit.ini", "[p]\ntype = puzzle\n")
        self.picture.paste(fox, mask=fox)
        self.assert_shows("dealt.png", self.play("screenshot dealt.png")[0])

    def test_a_board_that_looks_finished_is_finished(self):
        picture = photograph(360, 360)
        picture.paste("skyblue", (0, 0, 360, 120))
        board = self.deal("mode = swap", picture)
        script = board.swaps_to([2, 1, 3, 4, 5, 6, 7, 8])
        self.assertFalse(self.play(script + "wait 1000")[-1].solved)
        self.assertEqual(len(named(self.events, "won")), 1)

    def test_the_smallest_screen_and_the_thinnest_picture_still_play(self):
        for picture, size in ((1, 9000), "800x480"), ((300, 200), "64x64"), ((9, 9), "64x900"):
            self.make("size = 8\nnumbers = yes\ncredit = A credit", photograph(*picture))
            self.assertGreater(len(self.play("key up\nkey down", size=size)), 1)


def random_touches(rng, board, count):
    """Up to four fingers at once, which land on the board and wander off it."""
    x, y, width, height = board.rect
    down, lines = set(), []
    for _ in range(count):
        finger = rng.randint(1, rng.randint(1, 4))
        at = f"{x + rng.randrange(width)} {y + rng.randrange(height)}"
        if finger not in down:
            lines.append(f"down {finger} {at}")
            down.add(finger)
        elif rng.random() < .3:
            lines.append(f"move {finger} {rng.choice([at, board.at(board.gap), '1 1'])}")
        else:
            lines.append(f"up {finger}")
            down.remove(finger)
        lines.append(f"wait {rng.choice([0, 10, 40, 40, 90])}")
    return "\n".join(lines + [f"up {finger}" for finger in down]) + "\nwait 700\n"


class RandomTouches(Puzzle):
    def check(self, size, swapping):
        rng = random.Random(size)
        self.make(f"size = {size}\nmode = {'swap' if swapping else 'slide'}",
                  photograph(*[(450, 300), (300, 300), (300, 420)][(size + 1) % 3], seed=size))
        options = ("--rotate", size % 4 * 90)
        dealt = self.play("", *options, seed=size)[0]
        rounds = [random_touches(rng, dealt, 120) + f"screenshot {i}.png\nwait 20\n" for i in "ab"]
        boards = self.play("".join(rounds), *options, seed=size)
        self.assertGreater(len(boards), 5)
        for before, board in zip(boards, boards[1:]):
            self.assertEqual(sorted(board.tiles), list(range(len(dealt.tiles))))
            if swapping:
                self.assertEqual(sum(a != b for a, b in zip(before.tiles, board.tiles)), 2)
            else:
                self.assertEqual(board.tiles, before.after(board.gap))
                self.assertTrue(board.solvable())
        first_ends = 1.01 + sum(int(line[5:]) for line in rounds[0].splitlines()
                                if line.startswith("wait")) / 1000 - .02
        early = [event for event in named(self.events, "board") if event["t"] < first_ends]
        self.assert_shows("a.png", Board(early[-1]), swapping)
        self.assert_shows("b.png", boards[-1], swapping)

    def test_tiles_are_conserved_solvable_and_shown(self):
        for size in range(2, 9):
            with self.subTest(size=size):
                self.check(size, swapping=False)

    def test_swaps_too(self):
        for size in 3, 8:
            with self.subTest(size=size):
                self.check(size, swapping=True)
