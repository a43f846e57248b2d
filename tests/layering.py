#!/usr/bin/python3
"""Check that each folder under src/ includes only from itself and the rows above it."""

import re
import sys
from pathlib import Path

ROWS = ["base", "raster", "scene", "compose pick", "input", "media", "exhibit", "ui", "activities",
        "platform", "kiosk", "check", "update", "cli"]
RANK = {folder: rank for rank, row in enumerate(ROWS) for folder in row.split()}


def mistakes(root: Path) -> list[str]:
    found = []
    for path in sorted(root.rglob("*.[ch]")):
        own = path.relative_to(root).parts[0]
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
            other = header.split("/")[0]
            if other not in RANK:
                found.append(f"{path}: name {header} by its path under src/")
            elif other != own and RANK[other] >= RANK[own]:
                found.append(f"{path}: {own} may not include {header}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(mistakes(Path(sys.argv[1]))) or 0)
