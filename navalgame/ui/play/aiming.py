"""The stations for Gunnery and Close Range: pick a ship, then a target."""

from collections import defaultdict

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from navalgame.core.orders import Attack, Fire, IllegalOrder, Order
from navalgame.core.position import ShipState
from navalgame.drawing.geometry import centre
from navalgame.drawing.strokes import line, placed, use
from navalgame.grid.cells import Cell
from navalgame.mechanics import blows, close_range, gunnery
from navalgame.mechanics.play import ships_to_act
from navalgame.ui.board.marking import ring, scale_of, thread
from navalgame.ui.board.parts import Pointer
from navalgame.ui.play.controls import ENTER, Controls, InputMode
from navalgame.ui.play.plan_art import SightTags, dice_words, paint_targets
from navalgame.words.counting import joined
from navalgame.words.ratings import WEAPON_NAMES

_CYCLE = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}


class Aiming(InputMode):
    """What the two phases share."""

    def __init__(self, bridge: Controls) -> None:
        super().__init__(bridge)
        self.to_act = ships_to_act(self.state)
        self.targets: dict[str, str] = {}  # for the selected ship: a word or two on each, by id
        self.aim: ShipState | None = None  # the enemy pointed at, be it a target or not
        self._tags: SightTags | None = None
        self._dragging = False

    def targets_of(self, ship: ShipState) -> dict[str, str]:
        raise NotImplementedError

    def why_not(self, ship: ShipState, enemy: ShipState) -> IllegalOrder:
        raise NotImplementedError

    def engage(self, ship: ShipState, enemy: ShipState) -> None:
        raise NotImplementedError

    def order_at(self, ship: ShipState, enemy: ShipState) -> Fire | Attack:
        raise NotImplementedError

    def first_pick(self) -> str | None:
        return self.to_act[0].id

    def take_up(self) -> None:
        ship = self.bridge.ship
        self.targets = self.targets_of(ship) if ship and self.commanding else {}
        self.aim = self.preview = None
        tags = [(self.state.position.ships[target].at, words) for target, words in self.targets.items()]
        self._tags = SightTags(self.board, ship.at, tags) if ship else None
        if self.targets and self.bridge.by_keyboard:
            self._point_at(self.state.position.ships[next(iter(self.targets))])

    def suggest(self, order: Order) -> None:
        if isinstance(order, Fire | Attack):
            self.board.break_off()
            self.bridge.by_keyboard = True
            self.bridge.select(order.ship)
            self._point_at(self.state.position.ships[order.target])
            self.board.reveal(self.concerned())
        else:
            self.bridge.select(None)  # lest Enter should give the order that the hint is against

    def concerned(self) -> list[Cell]:
        return super().concerned() + ([self.aim.at] if self.aim else [])

    def _own(self, ship: ShipState | None) -> bool:
        return ship is not None and ship.side == self.to_act[0].side

    def _point_at(self, enemy: ShipState | None) -> None:
        ship = self.bridge.ship
        enemy = enemy if self._own(ship) and not self._own(enemy) else None
        if enemy is not self.aim:
            self.aim = enemy
            self.preview = self.order_at(ship, enemy) if ship and enemy and enemy.id in self.targets else None
            self.bridge.refresh()

    def press(self, pointer: Pointer) -> bool:
        ship = self.state.position.ship_at(pointer.cell)
        if ship is None or ship not in self.to_act:
            return False
        self.bridge.by_keyboard = False
        self.bridge.select(ship.id)
        return True

    def drag(self, pointer: Pointer) -> None:
        self._dragging = True
        self.hover(pointer)
        self.board.update()

    def release(self, pointer: Pointer) -> None:
        self._dragging = False
        if self.aim:
            self._commit(self.aim)
        self.board.update()

    def cancel(self) -> None:
        self._dragging = False
        self._point_at(None)

    def hover(self, pointer: Pointer) -> None:
        super().hover(pointer)
        if not self.bridge.offering:
            self._point_at(self.state.position.ship_at(pointer.cell))
            if self.preview:
                self.board.setCursor(Qt.CursorShape.CrossCursor)

    def leave(self) -> None:
        if not self.bridge.offering and not self.bridge.by_keyboard:
            self._point_at(None)

    def click(self, pointer: Pointer) -> None:
        self.bridge.by_keyboard = False
        other = self.state.position.ship_at(pointer.cell)
        if other and self.commanding and not self._own(other):
            if not self.board.click_spent:
                self.bridge.withdraw_offer()
                self._point_at(other)
                self._commit(other)
            return
        super().click(pointer)

    def _commit(self, enemy: ShipState) -> None:
        ship = self.bridge.ship
        assert ship is not None
        if enemy.id in self.targets:
            self.engage(ship, enemy)
        else:
            self.bridge.refused.emit(self.why_not(ship, enemy))

    def key(self, event: QKeyEvent) -> bool:
        key = Qt.Key(event.key())
        if key not in (*_CYCLE, *ENTER):
            return super().key(event)
        if key in ENTER and event.isAutoRepeat():
            return True
        self.bridge.by_keyboard = True
        if not self.commanding:
            self.bridge.select_next(1, self.to_act)
        elif key in ENTER and self.aim:
            self._commit(self.aim)
        else:
            ids = list(self.targets)
            place = ids.index(self.aim.id) + _CYCLE[key] if self.aim and self.aim.id in ids else 0
            self._point_at(self.state.position.ships[ids[place % len(ids)]])
            self.board.reveal(self.concerned())
        return True

    def _prompt(self, verb: str, when_aimed: str) -> str:
        ship = self.bridge.ship
        if ship is None or not self._own(ship):
            return f"Click a ringed ship to {verb} with, or press N. Space ends the phase."
        if self.aim and not self.preview:
            return f"{self.why_not(ship, self.aim).named}."
        if not self.commanding:
            return f"{ship.ship.name} cannot {verb} now. Point at an enemy to see why, or press N for the next ship."
        if self.aim:
            how = "Enter" if self.bridge.by_keyboard else "Drop" if self._dragging else "Click"
            return f"{how}: {ship.ship.name} {when_aimed} {self.aim.ship.name}."
        return (
            f"Click a marked enemy for {ship.ship.name} to {verb}, or pick another ringed ship. Space ends the phase."
        )

    def paint_under(self, painter: QPainter) -> None:
        super().paint_under(painter)
        ship, board = self.bridge.ship, self.board
        if ship is None:
            return
        grid, colours = board.grid, board.theme.chart
        start = centre(grid, ship.at)
        for target in (self.state.position.ships[each] for each in self.targets):
            aimed = target is self.aim
            thread(painter, [start, centre(grid, target.at)], colours.danger if aimed else colours.foam, 2, not aimed)
        cells = [self.state.position.ships[each].at for each in self.targets]
        paint_targets(painter, board, cells, self.aim.at if self.aim and self.preview else None)
        if self.aim and not self.preview:
            self._paint_no_shot(painter, ship, self.aim)
        elif self._dragging and not self.aim and board.pointer:
            thread(painter, [start, board.pointer.point], board.theme.accent, 2)

    def _paint_no_shot(self, painter: QPainter, ship: ShipState, enemy: ShipState) -> None:
        """The line as far as whatever blocks it."""
        board = self.board
        sight = QLineF(centre(board.grid, ship.at), centre(board.grid, enemy.at))
        thread(painter, [sight.p1(), sight.p2()], board.theme.muted, 1.5, dashed=True)
        if (blocker := gunnery.sight_blocker(self.state, ship, enemy.at)) is not None:
            ring(painter, board.grid, blocker, board.theme.chart.danger, 2, dashed=True)
            at = centre(board.grid, blocker)
            with placed(painter, at.x(), at.y()):
                use(painter, None, board.theme.chart.danger, 3 / scale_of(painter))
                line(painter, -34, -34, 34, 34)
                line(painter, -34, 34, 34, -34)

    def paint_over(self, painter: QPainter) -> None:
        if self._tags:
            self._tags.paint(painter)


class Gunnery(Aiming):
    def targets_of(self, ship: ShipState) -> dict[str, str]:
        strikes = sorted(gunnery.shots(self.state, ship), key=lambda strike: strike.range)
        return {strike.target: dice_words(strike) for strike in strikes}

    def why_not(self, ship: ShipState, enemy: ShipState) -> IllegalOrder:
        return gunnery.why_cannot_fire(self.state, ship) or gunnery.why_no_shot(self.state, ship, enemy)

    def order_at(self, ship: ShipState, enemy: ShipState) -> Fire:
        return Fire(ship.id, enemy.id)

    def engage(self, ship: ShipState, enemy: ShipState) -> None:
        self.bridge.ordered.emit(self.order_at(ship, enemy))

    def prompt(self) -> str:
        return self._prompt("fire", "fires at")


class CloseRange(Aiming):
    def overlays(self) -> set[str]:
        return set() if self.commanding else super().overlays()

    def _attacks(self, ship: ShipState, enemy: ShipState) -> list[Attack]:
        return [attack for attack in close_range.attacks(self.state, ship) if attack.target == enemy.id]

    def targets_of(self, ship: ShipState) -> dict[str, str]:
        weapons = defaultdict[str, list[str]](list)
        for attack in close_range.attacks(self.state, ship):
            weapons[attack.target] += [WEAPON_NAMES[attack.weapon]] * (attack.weapon != "ram-slow")
        return {target: joined(names, "or") for target, names in weapons.items()}

    def why_not(self, ship: ShipState, enemy: ShipState) -> IllegalOrder:
        weapons = self.state.rules.blows.weapons(ship.ship)
        refusal = close_range.why_cannot_attack(ship)
        refusal = refusal or (blows.why_weapon_fails(self.state, ship, enemy, weapons[0]) if weapons else None)
        return refusal or IllegalOrder("{} has no close-range weapon", "7.1", ship.ship)

    def order_at(self, ship: ShipState, enemy: ShipState) -> Attack:
        return self._attacks(ship, enemy)[0]

    def engage(self, ship: ShipState, enemy: ShipState) -> None:
        self.bridge.offer(self._attacks(ship, enemy))

    def prompt(self) -> str:
        return self._prompt("attack", "chooses a weapon against")
