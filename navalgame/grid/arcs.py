"""Arcs of fire and gun mounts (rule 1.4).

A set of arcs is a bit mask, since a target on a boundary lies in two of them.
"""

from typing import Literal

Arcs = int
BOW, PORT, STARBOARD, STERN = 1, 2, 4, 8
BEAM = PORT | STARBOARD
ARC_NAMES = {BOW: "bow", PORT: "port", STARBOARD: "starboard", STERN: "stern"}

Mount = Literal["B", "A", "P", "S", "FP", "AP", "C", "T", "WP", "WS"]
MOUNT_ARCS: dict[Mount, Arcs] = {
    "B": BOW,
    "A": STERN,
    "P": PORT,
    "S": STARBOARD,
    "FP": BOW | BEAM,
    "AP": STERN | BEAM,
    "C": BEAM,
    "T": BOW | BEAM | STERN,
    "WP": BOW | PORT | STERN,  # 10.7
    "WS": BOW | STARBOARD | STERN,
}
MOUNT_NAMES: dict[Mount, str] = {
    "B": "bow",
    "A": "aft",
    "P": "port",
    "S": "starboard",
    "FP": "fore pivot",
    "AP": "aft pivot",
    "C": "centre pivot",
    "T": "turret",
    "WP": "port wing",
    "WS": "starboard wing",
}


def arc_names(arcs: Arcs) -> list[str]:
    return [name for arc, name in ARC_NAMES.items() if arcs & arc]
