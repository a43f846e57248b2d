"""Each command as a user runs it, from its start to its exit."""

import hashlib
import random
import shutil
import subprocess
import tempfile
from datetime import date, timedelta
from pathlib import Path

from bench import exhibits, print_table
from bench.visitor import BUNDLED, VITRINE


def run(scratch: Path, *arguments: str | Path, script: str = "") -> str:
    """`check` and `doctor` exit with 1 when they find a problem, which is no failure here."""
    figures = scratch / "time"
    done = subprocess.run(["/usr/bin/time", "-qo", figures, "-f", "%e %U %S %M", VITRINE,
                           *arguments], input=script, text=True, capture_output=True, cwd=scratch,
                          env={"HOME": str(scratch)})
    assert done.returncode <= (arguments[0] in ("check", "doctor")), done.stderr
    wall, user, system, kilobytes = map(float, figures.read_text().split())
    return f"{wall:.2f} ({user + system:.2f}), {kilobytes / 1024:.0f} MB"


def run_on(exhibit: Path, scratch: Path) -> list[str]:
    bare = scratch / "bare" / exhibit.name
    shutil.rmtree(scratch / ".cache", ignore_errors=True)
    shutil.copytree(exhibit, bare, ignore=shutil.ignore_patterns("exhibit.ini"))
    return [run(scratch, "new", bare), run(scratch, "check", exhibit),
            run(scratch, "check", exhibit, "--report", "report.html")]


def full_usage_file(path: Path) -> Path:
    """As large as a kiosk lets it grow, at 200 visits a day."""
    dice = random.Random(1)
    with path.open("w") as file:
        visit = 0
        while file.tell() < 2_000_000:
            record = (f"1 {date(2030, 1, 1) + timedelta(visit // 200)} visits=1 seconds=90 "
                      f"plays:game{dice.randrange(7)}=1 languages:en=1 "
                      f"touches:game0/thing{dice.randrange(60)}=2")
            file.write(f"\n{record} #{hashlib.md5(record.encode()).hexdigest()[:8]}")
            visit += 1
    return path


def run_others(scratch: Path) -> dict[str, str]:
    board = "17 1 20 9 16 2 22 19 14 5 15 21 0 3 24 23 18 13 12 7 10 8 6 4 11".split()
    shots = "open otter-run\n" + "wait 500\nscreenshot shot.png\n" * 50
    return {
        "`doctor`": run(scratch, "doctor"),
        "`solve`, a hard 5x5": run(scratch, "solve", *board),
        "`stats`, a full file of 2 MB": run(scratch, "stats", full_usage_file(scratch / "usage")),
        "`replay`, 50 screenshots": run(scratch, "replay", BUNDLED, "-", script=shots),
        **{f"`replay`, {minutes} minutes of the attract loop":
           run(scratch, "replay", BUNDLED, "-", script=f"wait {minutes * 60000}\n")
           for minutes in (3, 30)},
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        columns = [run_on(exhibit, Path(scratch))
                   for exhibit in (exhibits.tiny(), BUNDLED, exhibits.tenfold())]
        print_table(["Seconds (CPU), peak memory", "Tiny", "Bundled", "Tenfold"],
                    zip(["`new`", "`check`", "`check --report`, after that"], *columns))
        print_table(["Command", "Seconds (CPU), peak memory"], run_others(Path(scratch)).items())


if __name__ == "__main__":
    main()
