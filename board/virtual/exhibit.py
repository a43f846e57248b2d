"""exhibit.py FOLDER...  Writes the one-puzzle exhibit that the virtual board plays."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

SETTINGS = """\
[exhibit]
title = The virtual board
timeout = 3600

[colours]
size = 3
moves = 12
"""

if __name__ == "__main__":
    # No two regions look alike, so a misplaced pixel shows.
    coarse = np.random.default_rng(0).integers(20, 236, (9, 9, 3), dtype=np.uint8)
    for folder in map(Path, sys.argv[1:]):
        folder.mkdir()
        Image.fromarray(coarse).resize((600, 600), Image.BICUBIC).save(folder / "colours.png")
        (folder / "exhibit.ini").write_text(SETTINGS)
