#!/usr/bin/python3
"""Run the unit, end-to-end and browser tests, or those whose names hold a given word."""

import os
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIME_LIMIT = 900


def command_for(source: Path) -> list[str]:
    if source.suffix == ".c":
        return [str(ROOT / "build/check/tests/unit" / source.stem)]
    if source.suffix == ".js":
        return ["node", "--test-reporter=tap", str(source)]
    return [sys.executable, "-m", "unittest", "discover", "-s", "tests/e2e", "-p", source.name]


def count_cmocka(output: str) -> Counter[str]:
    def marked(mark: str) -> int:
        return len(set(re.findall(rf"^\[ *{mark} *\] ([^\d\s].*)$", output, re.MULTILINE)))

    return Counter(passed=marked("OK"), failed=marked("FAILED"), skipped=marked("SKIPPED"))


def count_unittest(output: str) -> Counter[str]:
    def last(pattern: str) -> int:
        return int((["0"] + re.findall(pattern, output))[-1])

    failed = last(r"failures=(\d+)") + last(r"errors=(\d+)")
    skipped = last(r"skipped=(\d+)")
    passed = max(0, last(r"Ran (\d+) test") - failed - skipped)
    return Counter(passed=passed, failed=failed, skipped=skipped)


def count_tap(output: str) -> Counter[str]:
    def total(word: str) -> int:
        return sum(map(int, re.findall(rf"^# {word} (\d+)$", output, re.MULTILINE)))

    return Counter(passed=total("pass"), failed=total("fail") + total("cancelled"),
                   skipped=total("skipped") + total("todo"))


COUNTERS = {".c": count_cmocka, ".py": count_unittest, ".js": count_tap}


def summary(counts: Counter[str]) -> str:
    skips = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    return f"{counts['passed']} passed, {counts['failed']} failed{skips}"


def run(source: Path) -> Counter[str]:
    start = time.monotonic()
    done = subprocess.run(["timeout", str(TIME_LIMIT), *command_for(source)], cwd=ROOT,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace")
    counts = COUNTERS[source.suffix](done.stdout)
    # A crash, a leak at exit or a file that ran nothing is a failure too.
    if (done.returncode or not counts.total()) and not counts["failed"]:
        counts["failed"] = 1
    detail = done.stdout if counts["failed"] else ""
    print(f"{detail}{source.name:32} {time.monotonic() - start:5.1f} s   ({summary(counts)})",
          flush=True)
    return counts


def main(words: list[str]) -> int:
    patterns = "tests/studio/test_*.js", "tests/e2e/test_*.py", "tests/unit/test_*.c"
    sources = [source for pattern in patterns for source in sorted(ROOT.glob(pattern))]
    chosen = [s for s in sources if not words or any(word in s.name for word in words)]
    with ThreadPoolExecutor(1 if words else len(os.sched_getaffinity(0))) as pool:
        total: Counter[str] = sum(pool.map(run, chosen), Counter())
    print(summary(total))
    return 1 if total["failed"] or not chosen else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
