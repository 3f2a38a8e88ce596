"""Everything that the computer works out once for a scenario, and keeps."""

from __future__ import annotations

from functools import lru_cache, partial

from attrs import evolve

from navalgame.computer.courses import Destinations, OpenWater, berths_of
from navalgame.computer.health import Health, Stakes, outlook
from navalgame.computer.matchups import Firepower, Matchup
from navalgame.computer.memo import Memo
from navalgame.computer.waters import ORIGIN, Waters
from navalgame.computer.ways import Goal, Pilotage, Way
from navalgame.core.machine import State
from navalgame.core.position import Position, ShipState
from navalgame.core.scenario import Scenario, Ship
from navalgame.grid.cells import COMPASS
from navalgame.mechanics.helm import Helm
from navalgame.rulesets import unstarted

FULL_FUTURE = 4  # with this many turns left, the end of the battle is not yet felt
_FIGHTING = 0.8  # the worth of all the ships' weapons, against that of their values
_SAMPLED = 4  # enemies against which a ship's strength is judged


class ShipKind:
    """Sister ships of one side, in one condition, on odd turns or on even."""

    def __init__(self, tables: Tables, state: State, ship: ShipState) -> None:
        self.state = state
        self.ship = ship
        self.speed = state.speed(ship)
        self.free_speed = 0 if ship.status == "breaking-off" else self.speed  # that it can use to seek a fight
        self.reach = max(1, state.rules.guns.longest_range(ship.ship))
        self.berths = tables.berths(state, ship)  # by spot plus heading
        self.against: Memo[ShipKind, Matchup] = Memo(partial(tables.matchup, self))


class Tables:
    def __init__(self, scenario: Scenario) -> None:
        self.waters = Waters(scenario.chart)
        start = unstarted(scenario)
        self._states = [start.at(Position({}, start.position.first, turn)) for turn in (2, 1)]  # on an empty sea
        eldest: dict[Ship, Ship] = {}
        self._eldest = {ship.id: eldest.setdefault(_ratings(ship), ship) for ship in scenario.ships}
        self._alternating = any(ship.speed[0] != ship.speed[1] for ship in scenario.ships)
        self._kinds: dict[object, ShipKind] = {}
        self._healths: dict[object, Health] = {}
        self._berths: dict[object, Memo[int, Destinations]] = {}
        self._batteries: dict[object, Firepower] = {}
        self._open_water: dict[object, OpenWater] = {}
        cells = scenario.chart.width * scenario.chart.height
        self.ways: Memo[tuple[Goal, Pilotage], Way] = Memo(lambda key: Way(self.waters, *key), 8 + 600_000 // cells)
        self.unit = sum(ship.value for ship in scenario.ships) / len(scenario.ships) or 1.0  # an average ship's value
        self._fighting = self._fighting_worths(start)

    def kind(self, ship: ShipState, turn: int) -> ShipKind:
        eldest = self._eldest[ship.ship.id]
        parity = turn % 2 if self._alternating else 1
        damage = ship.status, ship.aground, ship.black, ship.funnel_hits, ship.steering_hit, ship.lost_guns
        key = eldest.id, parity, ship.spent, damage
        kind = self._kinds.get(key)
        if kind is None:
            plain = ship._replace(ship=eldest, damage=0, moved=False, fired=False, waiting=(), on_fire=False)
            kind = self._kinds[key] = ShipKind(self, self._states[parity], plain)
        return kind

    def stakes(self, ship: Ship, turns_left: int) -> Stakes:
        bound_out = self._states[0].scenario.side(ship.side).exit is not None and ship.speed != (0, 0)
        fighting = self._fighting[self._eldest[ship.id].id]
        return Stakes(ship.value, fighting, bound_out, min(turns_left, FULL_FUTURE) / FULL_FUTURE)

    def health(self, ship: ShipState, turns_left: int) -> Health:
        key = self._eldest[ship.ship.id].id, ship.damage, min(turns_left, FULL_FUTURE)
        health = self._healths.get(key)
        if health is None:
            stakes = self.stakes(ship.ship, turns_left)
            health = self._healths[key] = Health(outlook(self._states[0].rules, ship, stakes))
        return health

    def berths(self, state: State, ship: ShipState) -> Memo[int, Destinations]:
        def work_out(key: int) -> Destinations:
            placed = ship._replace(at=self.waters.cells[key & ~7], facing=COMPASS[key & 7])
            return berths_of(self.waters, Helm(state, placed))

        key = state.speed(ship), ship.steering_hit, ship.ship.deep_draught, ship.side, ship.status
        return self._berths.setdefault(key, Memo(work_out, 100_000 // (1 + key[0]) ** 3))

    def matchup(self, kind: ShipKind, target: ShipKind) -> Matchup:
        key = kind.free_speed, kind.ship.steering_hit
        if key not in self._open_water:
            rated = evolve(kind.ship.ship, speed=(kind.free_speed,) * 2)
            ship = ShipState(rated, ORIGIN, "N", steering_hit=kind.ship.steering_hit)
            self._open_water[key] = OpenWater(self.waters, kind.state, ship)
        batteries = self._battery(kind.ship, target.ship), self._battery(target.ship, kind.ship)
        return Matchup(self.waters, kind.state, (kind.ship, target.ship), batteries, self._open_water[key])

    def _battery(self, ship: ShipState, target: ShipState) -> Firepower:
        key = ship.id, ship.black, ship.lost_guns, target.id
        if key not in self._batteries:
            self._batteries[key] = Firepower(self.waters, self._states[0], ship, target)
        return self._batteries[key]

    def _fighting_worths(self, start: State) -> dict[str, float]:
        """Shares out the worth of all the weapons, by how hard each ship hits and how long it lasts."""
        ships = start.position.ships
        strengths = {}
        for ship in {eldest.id: ships[eldest.id] for eldest in self._eldest.values()}.values():
            enemies = start.position.enemies(ship.side)
            sample = enemies[:: -(-len(enemies) // _SAMPLED) or 1]
            matchups = [self.kind(ship, 1).against[self.kind(enemy, 1)] for enemy in sample]
            damage = [
                m.best_shot.mean * min(1, m.reach / 4) + (m.best_blow.hit.mean / 3 if m.best_blow else 0)
                for m in matchups
            ]
            strengths[ship.id] = (sum(damage) / (len(damage) or 1) * ship.ship.hull) ** 0.5
        total = sum(strengths[eldest.id] for eldest in self._eldest.values()) or 1.0
        return {key: _FIGHTING * self.unit * len(ships) * strength / total for key, strength in strengths.items()}


def _ratings(ship: Ship) -> Ship:
    """What sisters have in common."""
    return evolve(ship, id="", name="", short_name="", at=ORIGIN, facing="N", damage=0, aground=False)


@lru_cache(maxsize=2)
def tables_of(scenario: Scenario) -> Tables:
    return Tables(scenario)
