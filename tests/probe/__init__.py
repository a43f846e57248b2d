"""Runs ARM programs under qemu-user, with or without the probe."""

import itertools
import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CORES = itertools.cycle(os.sched_getaffinity(0))
EMULATORS = {"arm64": ["qemu-aarch64", "-cpu", "cortex-a53", "-L", "/usr/aarch64-linux-gnu"],
             "armhf": ["qemu-arm", "-cpu", "cortex-a7", "-L", "/usr/arm-linux-gnueabihf"]}


def emulate(arch: str, *command: Any) -> subprocess.CompletedProcess[str]:
    """On one core, so that no work is handed to a thread that is not counted."""
    return subprocess.run(["taskset", "-c", str(next(CORES)), *EMULATORS[arch], *map(str, command)],
                          capture_output=True, text=True)


def measure(arch: str, *command: Any, mark: str = "probe_mark",
            memory: bool = False) -> tuple[list[dict[str, int]], str]:
    """The probe's figures for each span between two marks, and what the program printed."""
    plugin = f"{ROOT / 'build/probe.so'},mark={mark}" + (",memory=on" if memory else "")
    done = emulate(arch, "-d", "plugin", "-plugin", plugin, *command)
    if done.returncode:
        raise RuntimeError(done.stderr)
    frames = [json.loads(line) for line in done.stderr.splitlines() if line.startswith("{")]
    return frames[1:], done.stdout
