"""vitrine solve."""

import math

from rig import DATA, Rig, needs_data


class Solve(Rig):
    def solve(self, tiles):
        """Checks the printed solution move by move, and returns its length."""
        lines = self.vitrine("solve", *tiles).stdout.splitlines()
        self.assertEqual(len(lines), 1)
        side, tiles, moves = math.isqrt(len(tiles)), list(tiles), lines[0].split()
        for tile in map(int, moves):
            cell, gap = tiles.index(tile), tiles.index(0)
            self.assertEqual(math.dist(divmod(cell, side), divmod(gap, side)), 1)
            tiles[gap], tiles[cell] = tile, 0
        self.assertEqual(tiles, [*range(1, len(tiles)), 0])
        return len(moves)

    def test_the_hardest_3x3_takes_31_moves(self):
        self.assertEqual(self.solve([8, 6, 7, 2, 5, 4, 3, 0, 1]), 31)

    def test_a_solved_board_gives_an_empty_line(self):
        self.assertEqual(self.solve([*range(1, 16), 0]), 0)

    def test_a_board_of_more_than_256_tiles(self):
        self.assertGreater(self.solve([*range(288, -1, -1)]), 0)

    def test_one_quoted_argument_and_commas(self):
        self.assertEqual(self.vitrine("solve", " 1, 2, 3,\n4 5 6  0 7 8").stdout, "7 8\n")

    @needs_data
    def test_korfs_boards_come_within_two_moves_of_optimal(self):
        rows = [line.split() for line in (DATA / "korf100.tsv").read_text().splitlines()[1::5]]
        excess = [self.solve([(16 - int(tile)) % 16 for tile in row[:2:-1]]) - int(row[1])
                  for row in rows]
        self.assertLess(sum(excess) / len(excess), 1.95)

    def test_refusals_give_the_reason(self):
        for board, reason in [("2 1 3 0", "unsolvable"), ("1 2 0", "square"), ("0", "square"),
                              ("1 1 3 0", "tile 1 appears twice"), ("1 2 4 0", "0 to 3"),
                              ("1 2 x 0", '"x" is not a tile'), ("1 2 -3 0", '"-3" is not'),
                              ("1 " * 4225, "64x64")]:
            done = self.vitrine("solve", *board.split(), status=1)
            self.assertIn(reason, done.stderr)
            self.assertEqual((done.stdout, len(done.stderr.splitlines())), ("", 1))

    def test_no_board_is_wrong_usage(self):
        self.vitrine("solve", status=2)
