"""Each rule set as a recipe of phases and parts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve, frozen

from navalgame.core.machine import PhaseRecipe
from navalgame.core.position import Phase
from navalgame.core.rules import Blows, Guns, Ratings, Rules
from navalgame.mechanics.blows import GradedWeapons, OpposedRams
from navalgame.mechanics.close_range import close_range_phase
from navalgame.mechanics.damage import Flotation, Markers
from navalgame.mechanics.end_phase import end_phase
from navalgame.mechanics.gunnery import gunnery_phase
from navalgame.mechanics.guns import GradedBatteries, OpposedDice, SalvoDice
from navalgame.mechanics.initiative import initiative_phase
from navalgame.mechanics.movement import movement_phase
from navalgame.rulesets import options
from navalgame.rulesets.options import Option

Chosen = Mapping[str, Any]  # a checked value for each of a rule set's options

_RECIPES: dict[Phase, PhaseRecipe] = {
    "gunnery": gunnery_phase,
    "initiative": initiative_phase,
    "movement": movement_phase,
    "close-range": close_range_phase,
    "end": end_phase,
}


@frozen
class RuleSet:
    id: str
    name: str
    period: str
    usual_grid: str
    summary: str
    ratings: Ratings
    sections: tuple[str, ...]  # of the rulebook, that it always uses
    options: tuple[Option, ...]
    _recipe: Callable[[Chosen], Rules]
    usual_size: tuple[int, int] = (20, 12)  # of a new map

    def chosen(self, house_rules: Chosen) -> Chosen:
        """The value of every option, given those that a scenario sets."""
        return {option.key: house_rules.get(option.key, option.default) for option in self.options}

    def rules(self, house_rules: Chosen) -> Rules:
        return self._recipe(self.chosen(house_rules))


def _phases(*phases: Phase) -> dict[Phase, PhaseRecipe]:
    return {phase: _RECIPES[phase] for phase in phases}


def _flotation(chosen: Chosen, ratings: Ratings, guns: Guns, rams: Blows, top_speed: int | None = None) -> Rules:
    close_range: tuple[Phase, ...] = ("close-range",) if chosen["ramming"] == "close-range" else ()
    return Rules(
        phases=_phases("gunnery", "initiative", "movement", *close_range, "end"),
        ratings=ratings,
        guns=guns,
        blows=rams,
        hulls=Flotation(),
        initiative=chosen["initiative"],
        move_by_ship=chosen["movement"] == "by-ship",
        rams_in_movement=not close_range,
        turn_cost=chosen["turn_cost"],
        top_speed=top_speed,
        glancing=chosen["glancing"],
    )


def _riverine(chosen: Chosen) -> Rules:
    rams = OpposedRams("4.4", explodes=False, multiplier=2)
    return _flotation(chosen, "riverine", SalvoDice(chosen["range_bands"]), rams)


def _ironclad(chosen: Chosen, longest_range: int = 9, top_speed: int | None = None) -> Rules:
    rams = OpposedRams("5.5", explodes=True, multiplier=1)
    return _flotation(chosen, "ironclad", OpposedDice(longest_range, chosen["criticals"]), rams, top_speed)


def _marker(chosen: Chosen) -> Rules:
    return Rules(
        phases=_phases("initiative", "movement", "close-range", "gunnery", "end"),
        ratings="marker",
        guns=GradedBatteries(),
        blows=GradedWeapons(),
        hulls=Markers(),
        initiative=chosen["initiative"],
        move_by_ship=chosen["movement"] == "by-ship",
        corner_facing=chosen["corner_facing"],
        glancing=chosen["glancing"],
    )


_FLOTATION_OPTIONS = (
    options.initiative("winner-first"),
    options.MOVEMENT,
    options.TURN_COST,
    options.RAMMING,
    evolve(options.GLANCING, needs=("ramming", "close-range")),
)

RIVERINE = RuleSet(
    id="riverine",
    name="River War",
    period="1861–65",
    usual_grid="hex",
    summary="Flotation points, salvo dice and saving dice",
    ratings="riverine",
    sections=("1", "2", "3", "4", "5.5", "8", "9"),
    options=(*_FLOTATION_OPTIONS, options.KNOTS_PER_CELL, options.TONS_PER_POINT, options.RANGE_BANDS),
    recipe=_riverine,
)
IRONCLAD = RuleSet(
    id="ironclad",
    name="Ironclads",
    period="1861–80",
    usual_grid="hex",
    summary="Opposed exploding dice, critical hits and ramming",
    ratings="ironclad",
    sections=("1", "2", "3", "4.3", "5", "8", "9"),
    options=(*_FLOTATION_OPTIONS, options.CRITICALS),
    recipe=_ironclad,
)
IRONCLAD_3X3 = evolve(
    IRONCLAD,
    id="ironclad-3x3",
    name="Ironclads, 3 × 3",
    usual_grid="square",
    usual_size=(3, 3),
    summary="The Ironclads game on nine squares",
    recipe=partial(_ironclad, longest_range=2, top_speed=2),  # 5.6
)
STEAM_RAM = RuleSet(
    id="steam-ram",
    name="Ram and Spar",
    period="1860–90",
    usual_grid="square",
    summary="A Close Range phase: respond, ignore or evade",
    ratings="marker",
    sections=("1", "2", "3", "6", "7", "8", "9"),
    options=(options.initiative("winner-last"), options.MOVEMENT, options.GLANCING, options.CORNER_FACING),
    recipe=_marker,
)
DREADNOUGHT = evolve(
    STEAM_RAM,
    id="dreadnought",
    name="Dreadnoughts",
    period="1890–1918",
    summary="Long and short moves, corner facing, graded guns and armour",
)
