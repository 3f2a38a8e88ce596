"""A worked example: two of a battle's ships, set down on open water, and the odds of one attack."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, Literal

from attrs import evolve, frozen

from navalgame.core.machine import State
from navalgame.core.modifier import NOT, PASSING_WORDS, Angle, Modifier
from navalgame.core.orders import IllegalOrder
from navalgame.core.parts.blows import BOW_WEAPONS
from navalgame.core.parts.modifiers import Modifiers
from navalgame.core.position import Position, ShipState
from navalgame.core.rules import Rules
from navalgame.core.scenario import Scenario, Ship
from navalgame.core.strikes import Pool, Strike
from navalgame.files import limits
from navalgame.files.modifiers import why_idle
from navalgame.grid.arcs import ARC_NAMES, BEAM, BOW, PORT, Arcs
from navalgame.grid.cells import Cell
from navalgame.grid.chart import Chart, Pose, chart_of
from navalgame.grid.layouts import Grid
from navalgame.grid.terrain import Terrain
from navalgame.mechanics.blows import blow, why_weapon_fails
from navalgame.mechanics.gunnery import shot, why_no_shot
from navalgame.mechanics.odds import Odds, strike_odds
from navalgame.rulesets import rules_of
from navalgame.words.modifiers import ROLL_WORDS, condition_words

Role = Literal["attacker", "target"]
ROLES: tuple[Role, ...] = "attacker", "target"
_MIDDLE = Cell(limits.RANGE, limits.RANGE)


@frozen
class Example:
    attacker: str  # a ship's id
    target: str
    weapon: str = "guns"
    range: int = 2  # this and `arc` count only for guns
    arc: Arcs = PORT  # of the attacker, in which the target lies
    aspect: Angle = "beam"
    turn: int = 1
    attacker_moved: int = 2
    target_moved: int = 2
    attacker_is: frozenset[str] = frozenset()  # passing words, and traits that she is lent
    target_is: frozenset[str] = frozenset()


@frozen
class Worked:
    state: State
    attacker: ShipState
    target: ShipState
    weapon: str
    strike: Strike | None
    odds: Odds
    refusal: IllegalOrder | None  # why there is no strike

    def why_not_applied(self, modifier: Modifier) -> str | None:
        """Says why one of the battle's modifiers leaves this attack alone, or gives None if it applies."""
        if why := why_idle(modifier):
            return why
        if modifier.roll.startswith("guns") != (self.weapon == "guns"):
            return f"it is for the roll {ROLL_WORDS[modifier.roll]}"
        bare, clauses = Modifier(modifier.name, modifier.roll), condition_words(modifier)
        failed = [key for key in clauses if not self._holds(evolve(bare, **{key: getattr(modifier, key)}))]
        if failed:
            return "it counts only when " + " and ".join(clauses[key] for key in failed)
        if self.strike is None:
            return None if self.weapon == "guns" and self._takes_last_die(modifier) else "no attack can be made"
        if modifier.roll.endswith("save") and not any(volley.save.modifiers for volley in self.strike.volleys):
            return "this armour has no roll against this weapon"
        return None

    def _holds(self, modifier: Modifier) -> bool:
        state = evolve(self.state, rules=evolve(self.state.rules, modifiers=Modifiers((modifier,))))
        if self.weapon != "guns" and self.strike:
            volley = blow(state, self.attacker, self.target, self.weapon).volleys[0]
            if modifier.roll == "close" or state.rules.guns.allows(volley.save):
                return bool(volley.hit.modifiers or volley.save.modifiers)
        situation = state.situation(self.attacker, self.target, self._range, self.weapon != "guns")
        return bool(state.rules.modifiers.applied(Pool(()), modifier.roll, situation, self.weapon).modifiers)

    def _takes_last_die(self, modifier: Modifier) -> bool:
        situation = self.state.situation(self.attacker, self.target, self._range)
        return modifier.roll == "guns" and bool(self.state.rules.guns.volleys(situation))

    @property
    def _range(self) -> int:
        return max(1, self.state.scenario.chart.distance(self.attacker.at, self.target.at))


def worked(scenario: Scenario, example: Example) -> Worked:
    """The attack is judged by the same code as in play. A close-range attack is taken as not evaded."""
    rules, grid, weapon = rules_of(scenario), scenario.chart.grid, example.weapon
    distance, arc = (example.range, example.arc) if weapon == "guns" else (1, BOW)
    own, other = _poses(grid, distance, arc, example.aspect)
    if rules.shares_cells and weapon in BOW_WEAPONS:
        own = other[0], own[1]
    ships = {ship.id: ship for ship in scenario.ships}
    attacker = _set_down(rules, ships[example.attacker], own, example.attacker_moved, example.attacker_is)
    target = _set_down(rules, ships[example.target], other, example.target_moved, example.target_is)
    position = Position({attacker.id: attacker, target.id: target}, attacker.side, example.turn)
    state = State(evolve(scenario, chart=_open_water(grid)), rules, position)
    if weapon == "guns":
        strike = shot(state, attacker, target)
        refusal = None if strike else why_no_shot(state, attacker, target)
    else:
        refusal = why_weapon_fails(state, attacker, target, weapon)
        strike = None if refusal else blow(state, attacker, target, weapon)
    odds = strike_odds(position.ships, strike) if strike else {}
    return Worked(state, attacker, target, weapon, strike, odds, refusal)


def weapons_of(scenario: Scenario, ship: Ship) -> tuple[str, ...]:
    return "guns", *rules_of(scenario).blows.weapons(ship)


def first_example(scenario: Scenario) -> Example:
    """Pits the first side's best-gunned ship against the enemy's."""
    rated = rules_of(scenario).guns.rated_dice
    fleets = ([ship for ship in scenario.ships if ship.side == side.id] for side in scenario.sides)
    one, other = (max(fleet, key=lambda ship: (not ship.fort, rated(*ship.guns))) for fleet in fleets)
    attacker, target = (one, other) if one.guns or not other.guns else (other, one)
    return aimed(scenario, Example(attacker.id, target.id))


def aimed(scenario: Scenario, example: Example) -> Example:
    """Gives the attacker a weapon that she carries, and turns her so that as many guns bear as may be."""

    def dice(tried: Example) -> int:
        strike = worked(scenario, tried).strike
        return sum(volley.hit.dice for volley in strike.volleys) if strike else 0

    ship = next(ship for ship in scenario.ships if ship.id == example.attacker)
    weapons = weapons_of(scenario, ship)
    if example.weapon not in weapons or (example.weapon == "guns" and not ship.guns):
        example = evolve(example, weapon=weapons[0 if ship.guns or len(weapons) == 1 else 1])
    return max((evolve(example, arc=arc) for arc in (example.arc, *ARC_NAMES)), key=dice)


def example_for(scenario: Scenario, example: Example, modifier: Modifier) -> Example | None:
    """Gives a case much like this one in which the modifier applies, with other ships if need be, if there is any."""
    if why_idle(modifier):
        return None
    changes: dict[str, Any] = {"aspect": modifier.aspect or example.aspect}
    changes["turn"] = min(limits.TURNS, max(1, _nearest(example.turn, modifier.turns)))
    changes["range"] = min(limits.RANGE, max(1, _nearest(example.range, modifier.range)))
    for role in ROLES:
        asked, moved = set(getattr(modifier, role)), f"{role}_moved"
        true = {word for word in asked | getattr(example, f"{role}_is") if NOT + word not in asked}
        changes[f"{role}_is"] = frozenset(word for word in true if word != "fort" and not word.startswith(NOT))
        changes[moved] = min(limits.SPEED, _nearest(getattr(example, moved), getattr(modifier, moved)))
    for tried in _pairings(scenario, evolve(example, **changes), modifier):
        for case in (tried, aimed(scenario, tried)):
            if worked(scenario, case).why_not_applied(modifier) is None:
                return case
    return None


def _pairings(scenario: Scenario, example: Example, modifier: Modifier) -> Iterator[Example]:
    """Gives the ships and weapons worth trying, those of the example first."""

    def candidates(chosen: str, words: tuple[str, ...]) -> list[Ship]:
        ships = [s for s in scenario.ships if (f"{NOT}fort" if s.fort else "fort") not in words]
        return sorted(ships, key=lambda ship: ship.id != chosen)

    targets = candidates(example.target, modifier.target)
    for ship in candidates(example.attacker, modifier.attacker):
        guns, *close = weapons_of(scenario, ship)
        close = [each for each in close if not modifier.weapon or each.removesuffix("-slow") in modifier.weapon]
        weapons = [guns] if modifier.roll.startswith("guns") else sorted(close, key=lambda w: w != example.weapon)
        for target in [each for each in targets if each.side != ship.side][:1]:
            yield from (evolve(example, attacker=ship.id, target=target.id, weapon=weapon) for weapon in weapons)


def _nearest(number: int, span: tuple[int, int] | None) -> int:
    return min(max(number, span[0]), span[1]) if span else number


def _set_down(rules: Rules, ship: Ship, pose: Pose, moved: int, words: frozenset[str]) -> ShipState:
    """She is unhurt, unless she is to be unfit."""
    lent = sorted(words - {*PASSING_WORDS, *ship.traits})
    damage = min(rules.hulls.unfit_at(ship), ship.hull - 1) if "unfit" in words else 0
    state = ShipState(evolve(ship, traits=(*ship.traits, *lent)), *pose, damage, on_fire="on-fire" in words)
    status, black = rules.hulls.condition(state)
    state = state._replace(status=status, black=black)
    return state if ship.fort else state._replace(aground="aground" in words, entered=moved, going_ahead=moved > 0)


@lru_cache(maxsize=4)
def _open_water(grid: Grid) -> Chart:
    side = 2 * limits.RANGE + 1
    return chart_of(grid.name, (Terrain.DEEP.value * side,) * side)


@lru_cache(maxsize=256)
def _poses(grid: Grid, distance: int, arc: Arcs, aspect: Angle) -> tuple[Pose, Pose]:
    """Sets the target as nearly due east as may be, and inside the arc rather than on its boundary."""
    wanted = BEAM if aspect == "beam" else BOW

    def flaws(poses: tuple[Pose, Pose]) -> tuple[object, ...]:
        (_, facing), (cell, heading) = poses
        bears, seen = grid.arcs(_MIDDLE, facing, cell), grid.arcs(cell, heading, _MIDDLE)
        wrong_aspect = bool(seen & BEAM) != (aspect == "beam")
        return wrong_aspect, not bears & arc, bears != arc, bool(seen & ~wanted), abs(grid.offset(_MIDDLE, cell)[1])

    cells = _open_water(grid).cells_within(_MIDDLE, distance)
    ring = [cell for cell in cells if cell.col >= _MIDDLE.col and grid.distance(_MIDDLE, cell) == distance]
    return min(product(product([_MIDDLE], grid.facings), product(ring, grid.facings)), key=flaws)
