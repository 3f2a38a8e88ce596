"""Whole battles, in which the window must give exactly the order that the hands mean."""

from random import Random

import pytest

from navalgame.core.machine import question
from navalgame.core.orders import Attack, Done, Fire, Move
from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from navalgame.mechanics.helm import Helm
from navalgame.mechanics.play import ships_to_act
from tests.battles import random_document
from tests.ui.play.hands import SHIFT, Hands, Key

BATTLES = [
    ("riverine", "hex", {}),
    ("ironclad", "hex-pointy", {"ramming": "close-range", "initiative": "winner-chooses"}),
    ("ironclad-3x3", "square", {"movement": "by-ship"}),
    ("steam-ram", "hex", {}),
    ("dreadnought", "square", {}),
]
STEP_KEYS = {"F": Key.Key_Up, "B": Key.Key_Down, "L": Key.Key_Left, "R": Key.Key_Right, "RAM": Key.Key_Up}


def wanted(state, random):
    """A legal order that closes with the enemy and strikes when it can."""
    if state.decision.kind != "move":
        orders = list(question(state).legal(state))
        return random.choice([order for order in orders if not isinstance(order, Done)])
    ship, chart = random.choice(ships_to_act(state)), state.scenario.chart
    enemies = state.position.enemies(ship.side) or [ship]
    routes = Helm(state, ship).reach()
    random.shuffle(routes)
    best = min(routes, key=lambda r: (not r.rams, bool(r.leaves), min(chart.distance(r.at, e.at) for e in enemies)))
    return Move(ship.id, best.steps)


def by_mouse(hands, order):
    state = hands.game.state
    if isinstance(order, Move):
        route = Helm(state, state.position.ships[order.ship]).route(order.steps)
        if route.rams:
            hands.drag(order.ship, route.rams)
            hands.push(hands.boxes.chooser.buttons[0])
            assert hands.last.startswith(f"move {order.ship}") and hands.last.endswith("RAM")
        elif not order.steps:
            hands.click(order.ship)
            hands.push(hands.screen.strip.buttons[hands.screen.commands.moves[""]])
        else:
            hands.carry(order.ship)
            hands.point(route.at, None if route.leaves else route.facing)
            hands.release()
            if hands.game.state is state:  # back where she began, as she lay
                hands.push(hands.screen.strip.buttons[hands.screen.commands.moves[""]])
            given = Helm(state, state.position.ships[order.ship]).route(hands.game.parse(hands.last).steps)
            assert given.at == route.at and (route.leaves or given.facing == route.facing)
        return
    if isinstance(order, Fire | Attack):
        hands.click(order.ship)
        hands.click(order.target)
    if not isinstance(order, Fire):
        hands.choose(order)
    assert hands.last == str(order)


def by_keys(hands, order):
    controls = hands.screen.controls
    if isinstance(order, Move | Fire | Attack):
        for _ in range(1 + len(controls.mode.to_act)):
            hands.keys("n")
            if controls.selected == order.ship:
                break
        hands.keys(*[Key.Key_Backspace] * len(hands.route.split()) if isinstance(order, Move) and hands.route else ())
        for step in order.steps if isinstance(order, Move) else ():
            half = step.startswith("H")
            hands.keys(STEP_KEYS[step[1] if half else step.split()[0]], **{"modifiers": SHIFT} if half else {})
        for _ in () if isinstance(order, Move) else controls.mode.targets:
            if controls.mode.aim.id != order.target:
                hands.keys(Key.Key_Right)
        hands.keys(Key.Key_Return)
        if not controls.offering:
            assert hands.last == str(order)
            return
    hands.keys(next(each.choice.keys[0] for each in hands.boxes.chooser.buttons if each.choice.order == order).lower())
    assert hands.last == str(order)


@pytest.mark.parametrize(
    ("rules", "grid", "options", "give"),
    [(*each, by_mouse) for each in BATTLES] + [(*BATTLES[1], by_keys), (*BATTLES[4], by_keys)],
)
def test_a_battle_is_played_to_its_result(qtbot, rules, grid, options, give):
    game = Game.of(scenario_from(random_document(5, rules, grid, options) | {"turns": 4}, "test"), seed=3)
    hands, random, kinds = Hands(qtbot, game, size=(1000, 640)), Random(1), set()
    while game.state.decision:
        assert hands.prompt and hands.screen.top_bar.headline
        if game.state.decision.kind not in kinds:
            hands.screen.repaint()
        kinds.add(game.state.decision.kind)
        before = len(game.record.entries)
        give(hands, wanted(game.state, random))
        assert len(game.record.entries) == before + 1
    assert {"move", "fire"} <= kinds
    assert hands.screen.result.isVisible()
    assert hands.board.position is game.state.position
