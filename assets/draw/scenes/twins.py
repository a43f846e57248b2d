"""The pairs, which the quiz borrows: one animal on each card."""

from collections.abc import Iterator

from ..brush import box, disc, place, shadowed
from ..life import birds, crustaceans, fish, shells, soft, stars
from ..paint import AMBER, AQUA, BLUE, CORAL, GREEN, PLUM, ROSE, TEAL, pale
from ..sheet import Sheet

_SIDE = 560


def sheets() -> Iterator[Sheet]:
    cards = {
        "starfish": (pale(BLUE, 0.4), place(stars.starfish(), 0, 1.6, 10)),
        "crab": (AQUA, place(crustaceans.edible_crab(), 0, 1.05)),
        "scallop": (TEAL, place(shells.scallop(), 0, 1.9, 10)),
        "puffin": (pale(AMBER), place(birds.puffin(), 210j, 1.3)),
        "octopus": (pale(GREEN), place(soft.octopus(), -30j, 0.8)),
        "urchin": (pale(AMBER, 0.7), place(stars.urchin(), 0, 1.7)),
        "jellyfish": (PLUM, place(soft.compass_jellyfish(), -110j, 1.05, 8)),
        "wrasse": (pale(ROSE), place(fish.cuckoo_wrasse(), 0, 1.1, -20)),
        "whelk": (pale(CORAL, 0.15), place(shells.whelk(), 0, 2, 32)),
    }
    middle = (1 + 1j) * _SIDE / 2
    for name, (colour, art) in cards.items():
        yield Sheet(f"10 twins.pairs/{name}",
                    box(0, 0, _SIDE, _SIDE, colour) + disc(middle, 236, pale(colour, 0.3))
                    + shadowed(place(art, middle)), _SIDE, _SIDE)
