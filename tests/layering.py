#!/usr/bin/python3
"""Check the shape of src/: its folders' order, no circles, and one meaning for each type's name."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A folder includes only from itself and from those before it.
ROWS = ["base", "raster", "scene", "compose pick", "input", "media", "exhibit", "ui", "activities",
        "platform", "kiosk", "check preview", "update", "sheet", "studio", "cli"]
RANK = {folder: rank for rank, row in enumerate(ROWS) for folder in row.split()}


def includes(text: str) -> list[str]:
    return re.findall(r'^#include "(.*)"', text, re.MULTILINE)


def includes_out_of_order(sources: dict[Path, str]) -> Iterator[str]:
    for path, text in sources.items():
        own = path.parts[0]
        for header in includes(text):
            other = header.split("/")[0]
            if other not in RANK:
                yield f"{path}: name {header} by its path under src/"
            elif other != own and RANK[other] >= RANK[own]:
                yield f"{path}: {own} may not include {header}"


def circles(sources: dict[Path, str]) -> Iterator[str]:
    """Among modules: a header and the .c file of the same name. A header with no such file, like
    the inside of a module of several files, has no code to depend on, and is left out."""
    uses: dict[str, set[str]] = defaultdict(set)
    for path, text in sources.items():
        module = str(path.with_suffix(""))
        uses[module] |= {header.removesuffix(".h") for header in includes(text)
                         if Path(header).with_suffix(".c") in sources} - {module}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield "a circle of includes: " + " -> ".join(reversed(error.args[1]))


def types_named_twice(sources: dict[Path, str]) -> Iterator[str]:
    homes = defaultdict(set)
    for path, text in sources.items():
        for name in re.findall(r"^(?:struct|enum|union) (\w+) {", text, re.MULTILINE):
            # The kernels define the same vector types, once for each CPU.
            homes[name].add(re.sub(r"kernels_.*", "kernels", str(path)))
    for name, paths in homes.items():
        if len(paths) > 1:
            yield f"{name} names a type in each of {', '.join(sorted(paths))}"


def mistakes(root: Path) -> list[str]:
    sources = {path.relative_to(root): path.read_text() for path in sorted(root.rglob("*.[ch]"))}
    return [*includes_out_of_order(sources), *circles(sources), *types_named_twice(sources)]


if __name__ == "__main__":
    sys.exit("\n".join(mistakes(Path(sys.argv[1]))) or 0)
