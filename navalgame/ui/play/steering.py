"""The station for Movement: drag and drop, click then click, or steer with the arrow keys."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication

from navalgame.core.orders import RAM, IllegalOrder, Move, Order
from navalgame.core.position import ShipState
from navalgame.drawing.geometry import CELL, angle, centre, nearest_facing
from navalgame.drawing.strokes import polar
from navalgame.grid.cells import Cell, Facing
from navalgame.queries.acting import ships_to_act, why_cannot_move
from navalgame.queries.move_plan import MovePlan, Route
from navalgame.ui.board.inspection import Reach
from navalgame.ui.board.parts import CounterPose, Pointer
from navalgame.ui.play import plan_art
from navalgame.ui.play.controls import ENTER, Controls, InputMode
from navalgame.ui.play.ghost import Ghost

_CENTRE, _PIP = 25.0, 14.0  # radii in chart units: within which no facing is chosen, and of a facing's arrow
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_STEP_KEYS = {Qt.Key.Key_Up: "F", Qt.Key.Key_Down: "B", Qt.Key.Key_Left: "L", Qt.Key.Key_Right: "R"}
_GHOST, _LEFT_BEHIND = 0.92, 0.4  # opacities


class Steering(InputMode):
    def __init__(self, bridge: Controls) -> None:
        super().__init__(bridge)
        self.to_act = ships_to_act(self.state)
        self.plot: MovePlan | None = None
        self.route: Route | None = None  # in hand
        self.reach: Reach | None = None
        self._ghost = Ghost(self.board)
        self._course: plan_art.TrackArt | None = None
        self._enemies: list[ShipState] = []
        self._cell: Cell | None = None  # pointed at; None while the keys steer
        self._choices: dict[Facing, Route] = {}
        self._centred = False  # the pointer has been to the middle of its cell
        self._wheeled: Facing | None = None
        self._pressed_at: QPointF | None = None
        self._dragging = self._picked_before = False

    def first_pick(self) -> str | None:
        return self.to_act[0].id if self.bridge.by_keyboard else None

    def take_up(self) -> None:
        ship = self.bridge.ship
        self._put_down()
        self.plot = MovePlan(self.state, ship) if ship and self.commanding else None
        self._survey()
        if self.plot and self.bridge.by_keyboard and not self.plot.helm.may_hold():
            self.hold_route(min(self.plot.routes, key=lambda route: route.preference))  # her way home (rule 4.3)

    def suggest(self, order: Order) -> None:
        if isinstance(order, Move):
            self.board.break_off()
            self.bridge.select(order.ship)
            self.steer(order.steps)

    def stand_down(self) -> None:
        self._put_down()
        self._ghost.discard()
        self.board.faint_labels = frozenset()

    def own_overlays(self) -> set[str]:
        return {"reach"} if self.plot else set()

    def placed(self) -> ShipState | None:
        return self.plot.placed(self.route) if self.plot and self.route and not self.route.leaves else None

    def concerned(self) -> list[Cell]:
        target = self._enemy()
        return super().concerned() + (self._course.cells if self._course else []) + ([target.at] if target else [])

    def _survey(self) -> None:
        self.reach = Reach(self.board.grid, [r for r in self.plot.routes if not r.leaves]) if self.plot else None
        self._enemies = self.plot.enemies_in_reach() if self.plot else []
        self._cell, self._choices = None, {}
        in_reach = self.reach.safe.cells | self.reach.risky.cells if self.reach else ()
        self.board.faint_labels = self.board.fleet.labels_over([centre(self.board.grid, cell) for cell in in_reach])

    def _enemy(self) -> ShipState | None:
        """That the route in hand is to strike."""
        if self.route and self.route.rams:
            return self.state.position.ships[self.route.rams]
        other = self.state.position.ship_at(self._cell) if self._cell and self.route else None
        return other if other in self._enemies else None

    def _pose(self, cell: Cell, facing: Facing, opacity: float) -> CounterPose:
        return CounterPose(centre(self.board.grid, cell), angle(self.board.grid, facing), opacity)

    def _put_down(self) -> None:
        if self.plot:
            self.board.poses.pop(self.plot.ship.id, None)
        self.route = self.preview = self._course = self._cell = self._pressed_at = None
        self._dragging, self._choices = False, {}
        self._ghost.put(None)

    def hold_route(self, route: Route | None) -> None:
        """Shows it as the move in hand."""
        plot = self.plot
        assert plot is not None
        if route != self.route:
            self.route = route
            self._course = plan_art.TrackArt(self.board, plot, route) if route else None
            self.preview = Move(plot.ship.id, route.steps) if route and route.rams else None
            if "arcs" in self.bridge.overlays:
                self.bridge.show_overlays()
        if route:
            self._ghost.glide_to(self._pose(route.at, route.facing, _GHOST))
        elif not self._dragging:
            self._ghost.put(None)
        if route or self._dragging:
            self.board.poses[plot.ship.id] = self._pose(plot.ship.at, plot.ship.facing, _LEFT_BEHIND)
        else:
            self.board.poses.pop(plot.ship.id, None)
        self.bridge.refresh()

    def _follow(self, pointer: Pointer) -> None:
        """Takes in hand the route to the cell pointed at, with the facing pointed at."""
        plot = self.plot
        assert plot is not None
        cell = self._cell_meant(pointer)
        if moved_on := cell != self._cell:
            self._cell, self._choices, self._centred, self._wheeled = cell, plot.choices(cell), False, None
        facing = self._facing_meant(pointer, cell) if self._choices else None
        route = self._choices[facing] if facing and self._choices[facing].steps else None
        if route != self.route or moved_on:
            self.hold_route(route)
        if self._dragging and route is None:
            self._ghost.put(CounterPose(pointer.point, angle(self.board.grid, plot.ship.facing), 0.6))

    def _cell_meant(self, pointer: Pointer) -> Cell:
        """Anywhere near a way off the map means that way."""
        assert self.plot is not None
        if pointer.cell in self.state.scenario.chart:
            return pointer.cell
        grid = self.board.grid
        gaps = {route.at: centre(grid, route.at) - pointer.point for route in self.plot.routes if route.leaves}
        near = {cell: length for cell, gap in gaps.items() if (length := math.hypot(gap.x(), gap.y())) < 1.6 * CELL}
        return min(near, key=near.__getitem__, default=pointer.cell)

    def _facing_meant(self, pointer: Pointer, cell: Cell) -> Facing | None:
        """An arrow's, if the pointer is on it; or any way that it has been drawn out from the middle of the cell."""
        assert self.plot is not None
        grid, ship = self.board.grid, self.plot.ship
        usual = None if cell == ship.at and not self.plot.via else next(iter(self._choices))
        out = pointer.point - centre(grid, cell)
        if self._wheeled or cell not in self.state.scenario.chart:
            return self._wheeled or usual
        if math.hypot(out.x(), out.y()) < _CENTRE:
            self._centred = True
            return usual
        if cell != ship.at and cell in self.state.position.ships_by_cell:
            return nearest_facing(grid, -out, self._choices)  # it comes from the side pointed at
        facing = nearest_facing(grid, out, self._choices)
        off = out - QPointF(*polar(plan_art.PIP_DISTANCE, angle(grid, facing)))
        return facing if math.hypot(off.x(), off.y()) < (2.2 * _PIP if self._centred else _PIP) else usual

    def press(self, pointer: Pointer) -> bool:
        ship = self.state.position.ship_at(pointer.cell)
        if ship is None or ship not in self.to_act:
            return False
        self.bridge.by_keyboard = False
        self._picked_before = ship.id == self.bridge.selected and not self.bridge.offering
        if not self._picked_before:
            self.bridge.select(ship.id)
        self._pressed_at = pointer.pixel
        self.board.setCursor(Qt.CursorShape.ClosedHandCursor)
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._pressed_at is None:
            return
        if (
            not self._dragging
            and (pointer.pixel - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._dragging, self._cell = True, None
        if self._dragging:
            self._follow(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._pressed_at is None:
            return
        self.drag(pointer)
        dragged, self._pressed_at = self._dragging, None
        self.board.setCursor(Qt.CursorShape.ArrowCursor)
        if not dragged and self._picked_before and not self.board.click_spent:
            self._follow(pointer)
            if self.route:
                self.commit()
        elif dragged and self.route:
            self._dragging = False
            self.commit()
        elif dragged:
            assert self.plot is not None and self._cell is not None
            refusal = None if self._cell == self.plot.ship.at else self.plot.why_not(self._cell)
            self.cancel()
            if refusal:
                self.bridge.refused.emit(refusal)

    def cancel(self) -> None:
        """The counter snaps back."""
        if self.plot:
            held = self._ghost.pose
            self.bridge.select(self.plot.ship.id)
            self._ghost.put(held)
            self._ghost.snap_back(self._pose(self.plot.ship.at, self.plot.ship.facing, 0.6))
        self.board.unsetCursor()

    def hover(self, pointer: Pointer) -> None:
        super().hover(pointer)
        if self.state.position.ship_at(pointer.cell) in self.to_act:
            self.board.setCursor(Qt.CursorShape.OpenHandCursor)
        if self.plot and not self.bridge.offering and not self._keyed:
            self._follow(pointer)

    @property
    def _keyed(self) -> bool:
        """A route made with the keys, or hinted, is not lost to a nudge of the mouse."""
        return self.route is not None and self._cell is None

    def leave(self) -> None:
        if self.plot and not self.bridge.offering and not self._keyed:
            self._cell, self._choices = None, {}
            self.hold_route(None)

    def click(self, pointer: Pointer) -> None:
        self.bridge.by_keyboard = False
        other = self.state.position.ship_at(pointer.cell)
        if self.plot is None or (other and other not in self._enemies):
            super().click(pointer)
            if other and other.side == self.to_act[0].side and (refusal := why_cannot_move(self.state, other)):
                self.bridge.refused.emit(refusal)
        elif self.bridge.offering:
            self.cancel()
        elif pointer.modifiers & _SHIFT:
            self._toggle_waypoint(pointer)
        elif not self.board.click_spent:
            self._follow(pointer)
            if self.route:
                self.commit()
            else:
                self.bridge.refused.emit(self.plot.why_not(pointer.cell))

    def context(self, pointer: Pointer) -> None:
        if self._dragging:
            self._toggle_waypoint(pointer)
        elif self._pressed_at is None:
            super().context(pointer)

    def _toggle_waypoint(self, pointer: Pointer) -> None:
        assert self.plot is not None
        try:
            self.plot.toggle_waypoint(pointer.cell)
        except IllegalOrder as refusal:
            self.bridge.refused.emit(refusal)
        else:
            self._survey()
            self._follow(pointer)

    def wheel(self, pointer: Pointer, notches: float) -> bool:
        if not (self._dragging or pointer.modifiers & _SHIFT) or not self._choices or self.bridge.offering:
            return False
        self._turn(-1 if notches > 0 else 1, pointer)
        return True

    def _turn(self, clockwise: int, pointer: Pointer) -> None:
        assert self.plot is not None
        facings = sorted(self._choices, key=lambda facing: angle(self.board.grid, facing))
        now = (self.route or self.plot.ship).facing
        self._wheeled = facings[(facings.index(now) + clockwise) % len(facings) if now in facings else 0]
        self._follow(pointer)

    def commit(self) -> None:
        """Gives the move in hand, or offers it if it ends in a ram."""
        assert self.plot is not None
        if self.route and self.route.rams:
            self.bridge.offer(self.plot.rams(self.route))
        else:
            self.bridge.ordered.emit(Move(self.plot.ship.id, self.route.steps if self.route else ()))

    def steps_for(self, step: str) -> tuple[str, ...]:
        """A whole move of one step, or of none; a half turn where only that is open."""
        half = (f"H{step}",)
        if self.plot and step in ("L", "R") and not self.plot.allows((step,)) and self.plot.allows(half):
            return half
        return (step,) if step else ()

    def key(self, event: QKeyEvent) -> bool:
        key, plot, pointer = Qt.Key(event.key()), self.plot, self.board.pointer
        if plot and pointer and self._cell and key == Qt.Key.Key_W:
            self._toggle_waypoint(pointer)
        elif self._dragging:
            if pointer and self._choices and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
                self._turn(1 if key == Qt.Key.Key_Right else -1, pointer)
        elif key in _STEP_KEYS or key in ENTER:
            self.bridge.by_keyboard = True
            if plot is None:
                self.bridge.select_next(1, self.to_act)
            elif key in ENTER:
                if not event.isAutoRepeat():
                    self.commit()
            else:
                self._step(plot, _STEP_KEYS[key], half=bool(event.modifiers() & _SHIFT))
        elif plot and key == Qt.Key.Key_Backspace:
            self.steer(self.route.steps[:-1] if self.route else ())
        elif plot and key == Qt.Key.Key_Escape and (self._keyed or plot.via):
            self.cancel()
        else:
            return super().key(event)
        return True

    def _step(self, plot: MovePlan, step: str, half: bool) -> None:
        so_far = self.route if self.route and self._keyed else plot.helm.hold
        onward = [route.steps[-1] for route in plot.helm.onward(so_far)]
        if step in "LR" and (half or (step not in onward and f"H{step}" in onward)):
            step = f"H{step}"
        elif step == "F" and RAM in onward:
            step = RAM
        takes_back = {"B": ("F", RAM), "F": ("B",), "L": ("R", "HR"), "R": ("L", "HL"), "HL": ("HR",), "HR": ("HL",)}
        if so_far.steps and so_far.steps[-1] in takes_back.get(step, ()):
            self.steer(so_far.steps[:-1])
        else:
            self.steer((*so_far.steps, step))

    def steer(self, steps: tuple[str, ...]) -> None:
        """Takes these steps in hand, or says why they cannot be taken."""
        assert self.plot is not None
        try:
            *_, route = self.plot.helm.stages(steps)
        except IllegalOrder as refusal:
            self.bridge.refused.emit(refusal)
            return
        self._cell, self._choices = None, {}
        self.hold_route(route if steps else None)
        self.board.reveal([route.at])

    def prompt(self) -> str:
        plot, ship = self.plot, self.bridge.ship
        if plot is None or ship is None:
            return "Drag a ringed ship to move her, or press N to steer by keys. Space ends the phase."
        if self.route:
            words = plot.words(self.route, self._enemy())
            if self._keyed:
                return f"Enter: {words}. Backspace takes back a step."
            more = "Right-click" if self._dragging else "Shift-click"
            arrows = " Point at an arrow to turn." * (len(self._choices) > 1 and not self._enemy())
            return f"{'Drop' if self._dragging else 'Click'}: {words}.{arrows} {more} for a waypoint."
        if self._dragging and self._cell and self._cell != ship.at:
            return f"{plot.why_not(self._cell).named}."
        if not plot.helm.may_hold():
            return f"{ship.ship.name} is breaking off and must head home: drag her to a lit cell or an arrow."
        if self.bridge.by_keyboard:
            return f"Steer {ship.ship.name} with ↑ ← → ↓, then Enter. Enter alone holds. N picks the next ship."
        strike = ", or a marked enemy" * bool(self._enemies)
        return f"{ship.ship.name}, speed {plot.helm.speed}: drag her to a lit cell or click one{strike}. Esc lets go."

    def paint_under(self, painter: QPainter) -> None:
        board, plot = self.board, self.plot
        if plot and self.reach:
            self.reach.paint(painter, board.theme, bare=bool(self.bridge.overlays - {"reach"}))
            plan_art.paint_exits(painter, board, plot.routes)
            if self._ghost.pose and self.route and not self.route.leaves:
                plan_art.paint_arcs(painter, board, plot.ship, self._ghost.pose)
            target = self._enemy()
            plan_art.paint_targets(painter, board, [enemy.at for enemy in self._enemies], target and target.at)
            if self._course:
                self._course.paint_under(painter)
        super().paint_under(painter)

    def paint_over(self, painter: QPainter) -> None:
        board, plot = self.board, self.plot
        if plot is None:
            return
        plan_art.paint_waypoints(painter, board, plot.via)
        if self._ghost.pose:
            board.stamp(painter, plot.ship, self._ghost.pose)
        if self._cell and self._cell in self.state.scenario.chart and not self._enemy():
            facings = [facing for facing, route in self._choices.items() if route.steps]
            plan_art.paint_pips(painter, board, self._cell, facings, self.route.facing if self.route else None)
        if self._course:
            self._course.paint_over(painter)
