"""The programs in tests/soak: briefly in CI, and at full length under `make soak`."""

import os
import random
import shutil
import subprocess
import sys
from collections import Counter

from PIL import Image

from rig import BUNDLED, ROOT, Rig, photograph
from test_player import counting_film, subrip
from visit import silence

sys.path.append(str(ROOT / "tests/soak"))
import seeds  # noqa: E402

FULL = bool(os.environ.get("SOAK"))


def tell(words):
    if FULL:
        print(words, flush=True)


def mutated(seed, others, chance):
    """With a stretch cut out, and a stretch of another seed or a random byte in its place."""
    other = chance.choice(others)
    at, start = chance.randint(0, len(seed)), chance.randint(0, len(other))
    patch = chance.choice([other[start:start + chance.randint(0, 40)], chance.randbytes(1)])
    return seed[:at] + patch + seed[at + chance.choice([0, 1, 1, 20, len(seed)]):]


class Endurance(Rig):
    def program(self, path, *arguments, **variables):
        done = subprocess.run([ROOT / "build" / path, *map(str, arguments)], cwd=self.scratch,
                              env={**self.environment(), **variables}, capture_output=True,
                              text=True, errors="replace")
        self.assertEqual(done.returncode, 0, f"{arguments[:3]}\n{done.stderr[-6000:]}")
        return done

    def shrink_bundled(self):
        """The same exhibit at a twelfth of the size, so that the time goes on play."""
        shutil.copy(BUNDLED / "exhibit.ini", self.exhibit)
        for path in BUNDLED.rglob("*.png"):
            with Image.open(path) as picture:
                size = [max(1, side // 12) for side in picture.size]
                self.put(path.relative_to(BUNDLED),
                         picture.resize(size, Image.NEAREST).convert("RGBA"))
        for path in BUNDLED.rglob("*.mp4"):
            self.put(path.relative_to(BUNDLED), counting_film(12))
        for path in BUNDLED.rglob("*.vtt"):
            self.put(path.relative_to(BUNDLED), path.read_bytes())

    def counted(self):
        return self.vitrine("stats", "usage").stdout

    def test_random_fingers_break_no_game(self):
        self.shrink_bundled()
        self.put("launch.mp4", counting_film(12))
        self.put("talk.wav", silence(12))
        for name in ("launch", "talk"):
            self.put(f"{name}.srt", subrip(*((i, i + 1, "and so on " * i) for i in range(1, 12))))
        taken = Counter()
        for seed in range(20 if FULL else 2):
            look = "plain" if seed % 4 in (1, 2) else "playful"
            self.put("exhibit.ini", (BUNDLED / "exhibit.ini").read_text().replace(
                "[exhibit]", f"[exhibit]\nlook = {look}"))
            done = self.program("check/tests/soak/storm", "exhibit",
                                500_000 if FULL else 40_000, seed)
            self.assertEqual(done.stderr, "")
            counts = {name: int(count) for name, count in map(str.split, done.stdout.splitlines())}
            self.assertEqual(counts.pop("fingers"), 10)
            taken.update(counts)
            tell(f"after seed {seed}, contacts by game: {dict(taken)}")
        self.assertGreater(min(taken.values()), 0, taken)
        tell(self.counted())

    def test_memory_stays_flat_over_the_days(self):
        self.shrink_bundled()
        days, minutes = (60, 450) if FULL else (9, 40)
        done = self.program("tests/soak/days", "exhibit", days, minutes)
        tell(done.stdout + self.counted())
        self.assertEqual(done.stderr, "")
        heap, resident, descriptors, frames = zip(
            *(map(int, line.split()) for line in done.stdout.splitlines()))
        self.assertEqual((len(heap), len(set(frames)), len(set(descriptors))), (days, days, 1))
        # The first third fills the caches of text. On some nights a large activity stays loaded.
        third = days // 3
        self.assertLess(min(heap[-third:]) - min(heap[third:-third]), 256 << 10, heap)
        # Which free pages the allocator keeps depends on thread timing, and takes days to settle.
        if FULL:
            self.assertLess(max(resident[days // 2:]) - max(resident[:days // 2]), 2 << 20)

    def test_a_kill_leaves_a_whole_exhibit_and_every_reported_visit(self):
        for version, name in enumerate(["spring", "autumn"]):
            for index in range(4):
                self.put(f"{name}/{index}.png", photograph(64, 48, 10 * version + index))
                self.put(f"{name}/_notes/{index}/notes.txt", name * 50_000)
        tell(self.program("tests/soak/kills", 200 if FULL else 10, self.exhibit / "spring",
                          self.exhibit / "autumn").stdout)

    def test_each_parser_takes_its_seeds_and_their_mutations(self):
        seeds.furnish(self.scratch)
        chance = random.Random(1)
        for name, make in seeds.SEEDS.items():
            inputs = list(make())
            inputs += [mutated(chance.choice(inputs), inputs, chance) for _ in range(60)]
            for index, content in enumerate(inputs):
                (self.scratch / f"{name}-{index}").write_bytes(content)
            with self.subTest(name):
                self.program("check/tests/soak/fuzz", *(f"{name}-{i}" for i in range(len(inputs))),
                             PARSER=name, ASAN_OPTIONS="max_allocation_size_mb=1024")
