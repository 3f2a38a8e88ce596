"""The End phase (rule 2.4): fires, groundings and the check for victory."""

from attrs import frozen

from navalgame.core.events import BattleEnded, FireWentOut, Purpose, Refloated
from navalgame.core.machine import Agenda, Progress, State, Step, Umpire
from navalgame.core.strikes import scoring_from
from navalgame.mechanics.damage import take_effect, write_down
from navalgame.mechanics.victory import ending, result

FIRE_GOES_OUT = scoring_from(4)
COMES_FREE = scoring_from(5)


@frozen
class TendShips(Step):
    def run(self, umpire: Umpire) -> Agenda:
        for ship in umpire.position.occupied.values():
            if ship.on_fire:
                if umpire.roll(1, Purpose("fire", ship.side, ship.id, FIRE_GOES_OUT)).score:
                    umpire.emit(FireWentOut(ship.id))
                else:
                    write_down(umpire, ship.id, 1, "fire")
                    take_effect(umpire, (ship.id,))
            aground = umpire.position.ships[ship.id].aground  # a ship that has burnt and sunk is not
            if aground and umpire.roll(1, Purpose("refloat", ship.side, ship.id, COMES_FREE)).score:
                umpire.emit(Refloated(ship.id))
        return ()


@frozen
class CheckVictory(Step):
    def run(self, umpire: Umpire) -> Agenda:
        if why := ending(umpire.scenario, umpire.position):
            umpire.emit(BattleEnded(result(umpire.scenario, umpire.position, why)))
        return ()


def end_phase(state: State, progress: Progress | None) -> Agenda:
    return TendShips(), CheckVictory()
