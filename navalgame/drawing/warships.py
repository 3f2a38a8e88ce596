"""The steel ships: destroyers, cruisers and battleships."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from navalgame.core.scenario import Gun
from navalgame.drawing import fittings as fit
from navalgame.drawing.armament import Appearance, broadsides, chasers, mount_at, shared
from navalgame.drawing.fittings import Hull, spread_out
from navalgame.drawing.strokes import figure, placed, use


def _tubes(painter: QPainter, x: float) -> None:
    with placed(painter, x, 0, 28):
        use(painter, "#d9dde0", fit.TAR, 0.5)
        for y in (-2.1, 0.1):
            painter.drawRoundedRect(QRectF(-5, y, 10, 2), 1, 1)


def destroyer(painter: QPainter, design: Appearance, hull: Hull, colour: str) -> None:
    fit.deck(painter, hull, "#767d84", plated=True)
    use(painter, fit.STEEL, fit.TAR, 0.5)
    painter.drawPath(figure(((25, -5.4), (35, -3.9), (45, 0), (35, 3.9), (25, 5.4))))
    broadsides(painter, design, -14, 12, 5)
    for x in spread_out(4, 16, -9):
        fit.funnel(painter, x, 0, 2.9, "#d9dde0")
    for x in (-19, -29) if design.tubes else ():
        _tubes(painter, x)
    chasers(painter, design.at("B", "FP", "T", "C"), 26, 0)
    chasers(painter, design.at("A", "AP"), -39, 180)


def warship(painter: QPainter, design: Appearance, hull: Hull, colour: str) -> None:
    capital = design.silhouette == "battleship"
    size = 1.0 if capital else 0.75
    fore, aft, waist = design.at("FP"), design.at("AP"), design.at("C")
    for turret in design.at("T"):
        next((end for end in (fore, aft) if not end), waist).append(turret)
    wings = [pair for pair in design.at("P", "S") if fore and _is_main(pair[0], fore[0][0])]
    fit.deck(painter, hull, fit.TEAK)
    secondary = [pair for pair in design.at("P", "S") if pair not in wings]
    lost = tuple(place for place, (_, gone) in enumerate(secondary) if gone)
    casemates = design._replace(guns=tuple(gun for gun, _ in secondary), lost=lost)
    broadsides(painter, casemates, -14, 12, hull.beam - 3.5, 2 if wings else 3)
    chasers(painter, design.at("B"), 41 if fore else 29, 0, "port" if fore else "open")
    chasers(painter, design.at("A"), -41 if aft else -30, 180, "port" if aft else "open")

    # Superfiring turrets leave less room between them for the upperworks.
    ends = [shared([pair for pair in guns for _ in range(1 + (pair[0].dice >= 5))], 2) for guns in (fore, aft)]
    front, back = ((17 if capital else 21) - 5 * (len(turrets) > 1) for turrets in ends)
    half = 4.4 if wings else 7.4 if capital else 5
    fit.house(painter, -1 if waist else -back, front, half, "#8b939a", 4)
    for davits in ((x, y) for x in (-5, 3) for y in (-5.6, 5.6) if capital and not wings and not waist):
        fit.boat(painter, *davits, 3.4)
    for turrets, start, way in zip(ends, (front, back), (1, -1), strict=True):
        for n, guns in reversed(list(enumerate(turrets))):
            reach = start + (6.5 + 12 * n if len(turrets) > 1 else 8.5) * size
            mount_at(painter, reach * way, 0, 90 - 90 * way, "gunhouse", guns, size * (1.1 - 0.1 * len(turrets)))
    if waist:
        mount_at(painter, -8, 0, -125, "gunhouse", waist, size * 0.9)
    for gun, gone in wings:
        hand = 1 if gun.mount == "S" else -1
        for x in (8, -9) if not capital else (-4 * hand - 1,):
            mount_at(
                painter, x, (hull.beam - 5) * hand, (45 if x > 0 else 135) * hand, "gunhouse", [(gun, gone)], size * 0.8
            )
    count = 2 if capital or waist else 4 if design.armoured else 3
    for stack in spread_out(count, front - 10, (1.5 if capital else 5) if waist else 9 - back):
        fit.funnel(painter, stack, 0, 3.4 if capital and not waist else 2.9, "#dfe3e5", 1.15)
    fit.house(painter, front - 5, front - 1.5, half + 2.2, "#dfe3e5", 0.8)
    fit.mast(painter, front - 3.2, half - 0.5)
    if not waist:
        fit.mast(painter, 2.5 - back, half + 1)


def _is_main(gun: Gun, fore: Gun) -> bool:
    """Says whether a broadside battery is of the main armament, and so stands in wing turrets."""
    return gun.dice >= 3 and gun.range > 0 and gun.range >= fore.range - 1 and gun.grade == fore.grade
