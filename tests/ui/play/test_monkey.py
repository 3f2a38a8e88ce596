"""Random clicks, drags and keys, during animations too. NAVALGAME_MONKEY=20 makes the run 20 times as long."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractButton, QApplication

from navalgame.core.record import after
from navalgame.files.autosave import autosaves
from navalgame.files.scenario_reader import scenario_from
from navalgame.game import Game
from navalgame.grid.cells import Cell
from tests.battles import random_document
from tests.ui.play.hands import CTRL, LEFT, PLAIN, RIGHT, SHIFT, Hands, Key

STEPS = 120 * int(os.environ.get("NAVALGAME_MONKEY", 1))
KEYS = [*"nradswoigftblcp,.[]+-0123456e", Key.Key_Space, Key.Key_Escape, Key.Key_Backspace]
KEYS += [Key.Key_Up, Key.Key_Left, Key.Key_Right, Key.Key_Down, Key.Key_Return] * 4


@pytest.mark.parametrize(
    ("seed", "rules", "grid", "options"),
    [
        (5, "riverine", "hex", {}),
        (6, "ironclad", "square", {"ramming": "close-range", "initiative": "winner-chooses", "movement": "by-ship"}),
        (7, "dreadnought", "square", {}),
        (8, "steam-ram", "hex-pointy", {}),
    ],
)
def test_the_screen_stays_true_to_the_game(qtbot, seed, rules, grid, options):
    game = Game.unbegun(scenario_from(random_document(seed, rules, grid, options) | {"turns": 60}, "test"))
    game.saved.seed = seed
    game = Game(game.saved)
    hands, random = Hands(qtbot, game, speed=1.0, size=(900, 640)), Random(seed)
    screen, session, preferences = hands.screen, hands.screen.session, hands.host.preferences
    screen.opponent, screen.shows_result = lambda game: random.choice(game.legal()), False

    def point():
        near = random.choice(list(game.state.position.ships.values())).at
        cell = (
            near if random.random() < 0.5 else Cell(near.col + random.randint(-2, 2), near.row + random.randint(-2, 2))
        )
        hands.point_at(hands.pixel(cell) + QPointF(random.gauss(0, 12), random.gauss(0, 12)))

    def toggle(button):
        (hands.release if hands.held & button else hands.press)(button, random.choice([PLAIN] * 5 + [SHIFT]))

    def push():
        buttons = [each for each in screen.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()]
        hands.push(random.choice([each for each in buttons if each.accessibleName() != "Hint"]))

    def cover():
        screen.hide()
        screen.show()
        screen.activateWindow()

    side = random.choice(game.scenario.sides).id
    deeds = {
        point: 30,
        lambda: toggle(LEFT): 25,
        lambda: toggle(RIGHT): 3,
        lambda: hands.keys(random.choice(KEYS), modifiers=random.choice([PLAIN] * 9 + [SHIFT])): 25,
        lambda: hands.keys(random.choice("zzy"), modifiers=CTRL): 3,
        lambda: hands.wheel(random.choice([1, -1])): 2,
        lambda: screen.animator.advance(400): 6,
        push: 8,
        lambda: session.set_level(side, random.choice([None, None, "ensign"])): 1,
        lambda: session.set_own_dice(random.random() < 0.3): 1,
        lambda: setattr(preferences, "animation_speed", random.choice([0.0, 1.0, 4.0])): 0.5,
        cover: 0.4,
    }
    point()
    for _ in range(STEPS):
        random.choices(list(deeds), list(deeds.values()))[0]()
        QApplication.processEvents()
        assert hands.prompt
        assert session.at_rest or screen.animator.playing or hands.boxes.dice.isVisible()
        if session.at_rest:
            assert hands.board.position is game.state.position and screen.bridge.state is game.state
            assert not session.places
        if session.persons_turn:
            assert screen.bridge.station.to_act or hands.boxes.chooser.isVisible()
    events = [event for entry in game.record.entries for event in entry.events]
    assert after(game.record.position_after(0), events) == game.state.position
    assert Game.load(autosaves()[0].path).position() == game.position()
