"""A club's own rules, and a small battle under them."""

from attrs import evolve

from navalgame.game import Game
from tests.battles import scenario, ship

RAKING = {"name": "Raking fire", "roll": "guns", "dice": 2, "when": {"aspect": "end-on"}}
VETERANS = {"name": "Veteran crew", "roll": "guns", "add": 1, "when": {"attacker": ["veteran"]}}
PLUNGING = {"name": "Plunging shot", "roll": "guns-save", "dice": -1}
MARKUP = "<b>*Club*</b> [1.4](x) `&amp;` #2"


def club_scenario(modifiers=(RAKING, VETERANS, PLUNGING), name="Club rules", notes="Agreed in May.", **options):
    """Monitor can rake Teaser, who has one saving die, and can fire to starboard at the unarmed Beaufort."""
    made = scenario(
        ship("red", "A2", "E", name="Monitor", guns=["WP L", "S L"], traits=["veteran"]),
        ship("blue", "C2", "E", name="Teaser", protection="light", guns=["B L"]),
        ship("blue2", "A4", "N", name="Beaufort"),
        modifiers=list(modifiers),
        options=options,
    )
    return evolve(made, rules_name=name, rules_notes=notes)


def club_game(*orders, dice=(), **keys):
    game = Game.of(club_scenario(**keys), None, dice)
    for order in orders:
        game.play(order)
    return game


def a_capture():
    """Monitor rakes Teaser with a 3, a 2 and a 5. Beaufort then comes up to her, out of Teaser's reach, and strikes."""
    orders = "fire red blue", "done", "move blue F F", "move blue2 F"
    return club_game(*orders, dice=[3, 2, 5, 6, 1], surrender=True)


def hundred_modifiers():
    return [{"name": f"Idea no. {n}!", "roll": "guns", "dice": 1 if n % 2 else -1} for n in range(1, 101)]
