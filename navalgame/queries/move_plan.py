"""A move as it is being plotted: the routes open to a ship, and the one in hand. The helm decides what is legal."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from navalgame.core.machine import State
from navalgame.core.orders import RAM, RAM_SLOW, IllegalOrder, Move
from navalgame.core.position import ShipState
from navalgame.core.strikes import Strike
from navalgame.grid.cells import Cell, Facing
from navalgame.grid.terrain import NAVIGABLE, TERRAIN_NAMES, Terrain
from navalgame.mechanics.blows import blow
from navalgame.mechanics.close_range import attacks
from navalgame.mechanics.gunnery import shots
from navalgame.mechanics.helm import Helm, Route, at_end_of
from navalgame.mechanics.movement import ram_strike
from navalgame.words.counting import counted, joined
from navalgame.words.dice import percent
from navalgame.words.ratings import WEAPON_NAMES

__all__ = ["MovePlan", "Route"]


class MovePlan:
    def __init__(self, state: State, ship: ShipState) -> None:
        self.state, self.ship = state, ship
        self.helm = Helm(state, ship)
        self.via: list[Cell] = []
        self._shots: dict[Route, list[Strike]] = {}
        self._chart = state.scenario.chart
        self._survey()

    def _survey(self) -> None:
        self.routes = self.helm.reach(self.via)
        self._ending_at: defaultdict[Cell, list[Route]] = defaultdict(list)
        self._ramming: defaultdict[str, list[Route]] = defaultdict(list)  # by target, with the full blow
        for route in self.routes:
            if not route.rams:
                self._ending_at[route.at].append(route)
            elif route.steps[-1] == RAM:
                self._ramming[route.rams].append(route)
        self._closing: dict[str, list[Route]] = {}

    def toggle_waypoint(self, cell: Cell) -> None:
        """Raises IllegalOrder if no route passes through the cell after the waypoints already set."""
        if cell in self.via:
            self.via.remove(cell)
        elif cell == self.ship.at or cell not in self._chart or not self.helm.reach([*self.via, cell]):
            raise self.why_not(cell)
        else:
            self.via.append(cell)
        self._survey()

    def choices(self, cell: Cell) -> dict[Facing, Route]:
        """The best route for each final facing, the best of all first. On an enemy, the routes that strike it."""
        other = self.state.position.ship_at(cell)
        if other and other.side != self.ship.side:
            routes = self._closing_with(other)
        else:
            routes = sorted(self._ending_at.get(cell, ()), key=lambda route: route.preference)
        best: dict[Facing, Route] = {}
        for route in routes:
            best.setdefault(route.facing, route)
        return best

    def _closing_with(self, enemy: ShipState) -> list[Route]:
        """The safest first, and of those the heaviest blow."""
        if enemy.id not in self._closing:
            routes = self._approaches(enemy)
            weights = {route: sum(v.hit.dice for b in self.blows(route, enemy) for v in b.volleys) for route in routes}
            self._closing[enemy.id] = sorted(
                (route for route in routes if weights[route]),
                key=lambda route: (route.preference[:2], -weights[route], len(route.steps)),
            )
        return self._closing[enemy.id]

    def _approaches(self, enemy: ShipState) -> list[Route]:
        """That ram it, or end beside it with a Close Range phase to come."""
        if "close-range" not in self.state.rules.phases:
            return self._ramming.get(enemy.id, [])
        return [route for cell in self._chart.grid.neighbours(enemy.at) for route in self._ending_at.get(cell, ())]

    def blows(self, route: Route, enemy: ShipState) -> list[Strike]:
        """The ram that ends the route, or the attacks that it would open in the Close Range phase."""
        if route.rams:
            return [ram_strike(self.state, self.ship, route)]
        if route.leaves:
            return []
        placed = at_end_of(route, self.ship)
        weapons = [attack.weapon for attack in attacks(self.state, placed) if attack.target == enemy.id]
        return [blow(self.state, placed, enemy, weapon) for weapon in weapons]

    def placed(self, route: Route) -> ShipState:
        """Gives the ship as she would lie after a route that stays on the map."""
        return at_end_of(route, self.ship)

    def rams(self, route: Route) -> list[Move]:
        """The route's ram, and the slower blow if it is on offer."""
        run_in = route.steps[:-1]
        return [Move(self.ship.id, steps) for steps in ((*run_in, RAM), (*run_in, RAM_SLOW)) if self.allows(steps)]

    def allows(self, steps: Iterable[str]) -> bool:
        try:
            self.helm.route(tuple(steps))
        except IllegalOrder:
            return False
        return True

    def enemies_in_reach(self) -> list[ShipState]:
        enemies = self.state.position.enemies(self.ship.side)
        return [enemy for enemy in enemies if any(self.blows(route, enemy) for route in self._approaches(enemy))]

    def shots_from(self, route: Route) -> list[Strike]:
        """The nearest first."""
        if route not in self._shots:
            found = () if route.leaves else shots(self.state, at_end_of(route, self.ship))
            self._shots[route] = sorted(found, key=lambda strike: strike.range)
        return self._shots[route]

    def track(self, route: Route) -> list[Cell]:
        """The cells that it passes through, from the ship's own."""
        stages = list(self.helm.stages(route.steps))
        return [self.ship.at, *(after.at for before, after in pairwise(stages) if after.at != before.at)]

    def hazards(self, route: Route) -> list[tuple[Cell, str]]:
        stages = pairwise(self.helm.stages(route.steps))
        return [
            (after.at, "mine" if after.mines > before.mines else "aground")
            for before, after in stages
            if after.mines + after.shoals > before.mines + before.shoals
        ]

    def words(self, route: Route, enemy: ShipState | None = None) -> str:
        """Such as "steam 3 hexes to F4, facing NE · 33% to run aground · bears on Monitor"."""
        ships, cells = self.state.position.ships, counted(route.entered, self._chart.grid.cell_word)
        if route.leaves:
            does = "leave by the exit edge" if route.leaves == "exited" else "withdraw, giving the enemy half her value"
        elif route.rams:
            does = f"steam {cells} and ram {ships[route.rams].ship.label}"
        elif route.entered:
            does = f"steam {cells} to {route.at}, facing {route.facing}"
        elif "B" in route.steps:
            does = f"go astern to {route.at}"
        else:
            does = f"pivot to face {route.facing}" if route.steps else "hold"
        parts = [does]
        if enemy and not route.rams:
            weapons = [WEAPON_NAMES[each.weapon] for each in self.blows(route, enemy) if each.weapon != "ram-slow"]
            parts.append(f"{joined(weapons, 'or')} ready for the Close Range phase")
        clear, risks = 1.0, {"aground": 0.0, "mine": 0.0}
        for _, hazard in self.hazards(route):
            risks[hazard] += clear * (
                risk := self.state.rules.hazards.risk(Terrain.MINES if hazard == "mine" else Terrain.SHALLOWS)
            )
            clear *= 1 - risk
        fates = {"aground": "run aground", "mine": "strike a mine"}
        parts += [f"{percent(chance)} to {fates[hazard]}" for hazard, chance in risks.items() if chance]
        if targets := [ships[strike.target].ship.label for strike in self.shots_from(route)]:
            parts.append(f"bears on {joined(targets) if len(targets) < 3 else counted(len(targets), 'ship')}")
        return " · ".join(parts)

    def why_not(self, cell: Cell) -> IllegalOrder:
        """Why there are no `choices` for the cell."""
        ship, chart, speed = self.ship, self._chart, self.helm.speed
        other = self.state.position.ship_at(cell)
        if other and other.side != ship.side:
            return self._why_no_ram(other)
        distance, subjects = chart.distance(ship.at, cell), [ship.ship]
        if cell not in chart:
            side = self.state.scenario.side(ship.side)
            edges = sorted({side.home, side.exit or side.home})
            if set(edges) & set(chart.edges_crossed(cell)):
                return IllegalOrder(f"{{}} cannot steam off the map there at speed {speed}", "3.2", ship.ship)
            return IllegalOrder(f"{{}} may leave the map only by the {joined(edges, 'or')} edge", "3.2", ship.ship)
        if other and other.id != ship.id:
            reason, rule = "{} is there", "3.1"
            subjects.append(other.ship)
        elif chart.terrain(cell) not in NAVIGABLE:
            reason, rule = f"no ship can enter {TERRAIN_NAMES[chart.terrain(cell)].replace('obs', 'an obs')}", "1.2"
        elif distance > speed:
            reason, rule = f"it is {counted(distance, chart.grid.cell_word)} away, and her speed is {speed}", "3.1"
        elif self.via:
            reason, rule = f"not by way of {joined([str(each) for each in self.via])}", "3.1"
        elif cell == ship.at and ship.status != "breaking-off":
            reason, rule = "she is there already", "3.1"
        elif ship.status == "breaking-off":
            reason, rule = "she is breaking off, and must take the shortest safe way home", "4.3"
        elif ship.steering_hit:
            reason, rule = "her steering is damaged, so she cannot turn", "5.4"
        elif self.state.rules.turn_cost:
            reason, rule = f"she must enter a cell before each turn, and each turn uses 1 of her speed of {speed}", "8"
        else:
            reason, rule = f"no clear track leads there at speed {speed}, entering a cell before each turn", "3.1"
        return IllegalOrder(f"{{}} cannot reach {cell}: {reason}", rule, *subjects)

    def _why_no_ram(self, enemy: ShipState) -> IllegalOrder:
        ship, rules = self.ship, self.state.rules
        if enemy.ship.fort:
            reason, rule = "a fort cannot be attacked at close range", "1.6"
        elif ship.status != "fit":
            reason, rule = f"she is {ship.status.replace('-', ' ')}", rules.hulls.rule
        elif not any(ship.shots_left(weapon) != 0 for weapon in rules.blows.weapons(ship.ship)):
            reason, rule = "she has no ram or other close-range weapon to use", "7.1"
        else:
            reason = f"at speed {self.helm.speed} she cannot steam into the next cell and face that ship"
            rule = "5.5" if rules.rams_in_movement else "7.1"
        return IllegalOrder(f"{{}} cannot strike {{}}: {reason}", rule, ship.ship, enemy.ship)
