"""The End phase (rule 2.4): fires, groundings, surrenders and the check for victory."""

from attrs import frozen

from navalgame.core.events import BattleEnded, FireWentOut, Purpose, Refloated, Surrendered
from navalgame.core.machine import Agenda, Progress, State, Step, Umpire
from navalgame.mechanics.damage import take_effect, write_down


@frozen
class TendShips(Step):
    def run(self, umpire: Umpire) -> Agenda:
        criticals, hazards = umpire.rules.criticals, umpire.rules.hazards
        for ship in umpire.position.on_map:
            if ship.on_fire:
                if umpire.roll(1, Purpose("fire", ship.side, ship.id, criticals.fire_goes_out)).score:
                    umpire.emit(FireWentOut(ship.id))
                else:
                    write_down(umpire, ship.id, criticals.fire_damage, "fire")
                    take_effect(umpire, (ship.id,))
            aground = umpire.position.ships[ship.id].aground  # a ship that has burnt and sunk is not
            if aground and umpire.roll(1, Purpose("refloat", ship.side, ship.id, hazards.comes_free)).score:
                umpire.emit(Refloated(ship.id))
        return ()


@frozen
class TakePrizes(Step):
    """All the ships that strike do so at the same moment (rule 10.5)."""

    def run(self, umpire: Umpire) -> Agenda:
        ships = umpire.position.on_map
        for ship in ships:
            if umpire.rules.surrender.strikes(umpire.scenario.chart, ship, ships):
                umpire.emit(Surrendered(ship.id))
        return ()


@frozen
class CheckVictory(Step):
    def run(self, umpire: Umpire) -> Agenda:
        victory = umpire.rules.victory
        if why := victory.ending(umpire.scenario, umpire.position):
            umpire.emit(BattleEnded(victory.result(umpire.scenario, umpire.position, why)))
        return ()


def end_phase(state: State, progress: Progress | None) -> Agenda:
    return TendShips(), TakePrizes(), CheckVictory()
