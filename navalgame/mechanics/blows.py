"""How rams and other close-range weapons become dice (rules 4.4, 5.5 and 7.4)."""

from attrs import evolve, frozen

from navalgame.core.machine import State
from navalgame.core.position import ShipState
from navalgame.core.strikes import Pool, Strike, Volley
from navalgame.grid.arcs import BEAM, Arcs
from navalgame.mechanics.guns import graded_volley, nonzero


@frozen
class OpposedRams:
    """Any ship may ram: size against size, and the excess goes back to the rammer."""

    rule: str
    explodes: bool
    multiplier: int  # of damage to the rammed ship
    guns_respond: bool = True

    def weapons(self, ship: ShipState) -> tuple[str, ...]:
        return "ram", "ram-slow"

    def volley(self, ship: ShipState, target: ShipState, weapon: str, arcs_of_target: Arcs) -> Volley:
        at_speed = weapon == "ram" and ship.entered >= 2
        terms = nonzero(
            ("size", ship.ship.size),
            ("ram-bow", int(ship.ship.ram)),
            ("beam", int(bool(arcs_of_target & BEAM))),
            ("speed", int(at_speed)),
        )
        save = Pool((("size", target.ship.size),), explodes=self.explodes)
        return Volley(Pool(terms, explodes=self.explodes), save, multiplier=self.multiplier, recoil=1 + at_speed)


@frozen
class GradedWeapons:
    """Each weapon strikes as a battery firing at an adjacent target."""

    rule: str = "7.4"
    guns_respond: bool = False

    def weapons(self, ship: ShipState) -> tuple[str, ...]:
        return tuple([weapon.kind for weapon in ship.ship.close])

    def volley(self, ship: ShipState, target: ShipState, weapon: str, arcs_of_target: Arcs) -> Volley:
        rating = next(carried for carried in ship.ship.close if carried.kind == weapon)
        return graded_volley(ship, target, rating.dice, rating.grade, hits_on=4)


def blow(state: State, ship: ShipState, target: ShipState, weapon: str, glancing: bool = False) -> Strike:
    """The dice of a ram or close-range weapon. It does not ask whether the attack is allowed."""
    arcs = state.scenario.chart.arcs(target.at, target.facing, ship.at)
    volley = state.rules.blows.volley(ship, target, weapon, arcs)
    return Strike(ship.id, target.id, weapon, 1, (evolve(volley, glance=state.rules.glancing) if glancing else volley,))
