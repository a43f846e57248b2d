#!/usr/bin/python3
"""Runs the board's tests, or those whose names hold a given word, class by class in parallel.

After --files it only names the files of those tests, so that make builds no more than they need.
--folder FOLDER takes the tests of another folder.
"""

import os
import sys
import time
import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


class Result(unittest.TestResult):
    passed = 0
    started = 0.0

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.started = time.monotonic()

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed += 1
        print(f"ok {time.monotonic() - self.started:5.1f} s  {test.id()}", flush=True)


def classes(suite: unittest.TestSuite) -> Iterator[unittest.TestSuite]:
    for part in suite:
        if not isinstance(part, unittest.TestSuite):
            yield suite
            return
        yield from classes(part)


def run(suite: unittest.TestSuite) -> tuple[int, int]:
    result = Result()
    suite.run(result)
    for test, trace in result.failures + result.errors:
        print(f"FAILED {test.id()}\n{trace}", flush=True)
    return result.passed, len(result.failures + result.errors)


def choose(folder: Path, words: list[str]) -> list[unittest.TestSuite]:
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in words] or None
    return list(classes(loader.discover(str(folder.resolve()))))


def main(words: list[str]) -> int:
    folder = Path(__file__).parent
    if words[:1] == ["--folder"]:
        folder, words = Path(words[1]), words[2:]
    if words[:1] == ["--files"]:
        suites = choose(folder, words[1:])
        print(*sorted({type(test).__module__ for suite in suites for test in suite}))
        return 0
    suites = choose(folder, words)
    # A guest spends much of its time idle, so two fit on a core.
    with ThreadPoolExecutor(min(2 * len(os.sched_getaffinity(0)), 6)) as pool:
        counts = list(pool.map(run, sorted(suites, key=unittest.TestSuite.countTestCases)[::-1]))
    passed, failed = sum(count[0] for count in counts), sum(count[1] for count in counts)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
