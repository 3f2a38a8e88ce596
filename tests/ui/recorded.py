"""Games with a past, for the panels and the replay."""

from random import Random

from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from tests.battles import TINKERED, battle, crowded, random_document, random_modifiers, ship


def random_game(rules, seed=1, grid="hex", most=40, options=None, tinkered=False):
    """The game, and its live state after each entry. A ship that can strike does."""
    document = random_document(seed, rules, grid, options)
    if tinkered:
        document = crowded(document) | {"options": TINKERED, "modifiers": random_modifiers(Random(seed))}
    game = Game.of(scenario_from(document, "test.toml"), seed)
    random, states = Random(seed), [game.state]
    while game.state.decision and len(states) < most:
        legal = game.legal()
        game.play(random.choice([o for o in legal if "RAM" in o or o.startswith(("fire", "attack"))] or legal))
        states.append(game.state)
    return game, states


def feed(widget, game, number=-1):
    """Gives a tray or a column the events of one entry, as the board does. Returns each event's milliseconds."""
    number %= len(game.record.entries)
    state, waits = game.state_after(number), []
    for place, event in enumerate(game.record.entries[number].events):
        waits.append(widget.play_event(state, event, number, place))
        state = state.at(event.apply(state.position))
    return waits


def rammed(dice=(), weapon="ram", **blue):
    """Red has declared an attack at close range, and blue must react."""
    guns = [{"mount": "T", "dice": 2, "range": 3}]
    red = ship("red", "B2", "E", name="Queen", speed=3, close=[{"weapon": weapon, "dice": 4}], guns=guns)
    blue = {"name": "Lovell", "hull": 4, "close": [{"weapon": "light", "dice": 2}], "guns": guns} | blue
    orders = ["move red F", "move blue", f"attack red blue {weapon}"]
    return battle(red, ship("blue", "D2", "N", **blue), rules="steam-ram", dice=[1, 6, *dice], orders=orders)


def ironclads(dice=(), factor=2, **blue):
    """Red is to fire at blue, which defends with 2 dice."""
    red = ship("red", "B2", "E", name="Arkansas", guns=[{"mount": "T", "factor": factor, "penetration": 1}])
    blue = {"name": "Tyler", "size": 1, "armour": 1, "hull": 30, "guns": red["guns"]} | blue
    return battle(red, ship("blue", "D2", "N", **blue), rules="ironclad", dice=list(dice))
